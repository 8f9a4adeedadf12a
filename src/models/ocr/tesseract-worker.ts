import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";
import { LRUCache } from "lru-cache";

export interface Reading {
  base64: Uint8Array;
  /** Such as `deu+frk`. */
  languages: string;
  /** If absent, it is chosen for each page. */
  pageMode?: number;
  thresholding: number;
}

export interface PageText {
  text: string;
  pageMode: number;
  /** Letters and digits, discounted by the engine's doubt. */
  found: number;
}

interface Engine {
  Init(folder: null, languages: string, mode: number): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(orientation: number, angle: number): number;
  Recognize(monitor: null): number;
  GetUTF8Text(): string;
  MeanTextConf(): number;
  Clear(): void;
  End(): void;
}

interface Core {
  FS: { writeFile(name: string, content: Uint8Array): void; unlink(name: string): void };
  TessBaseAPI: new () => Engine;
}

const LSTM_ONLY = 1;
const [FIND_COLUMNS, ONE_BLOCK] = [3, 6];
const FULL_PAGE = 1000;
const CLEARLY_MORE = 1.05;
const require = createRequire(import.meta.url);
const ignore = (): void => {};

// The core is used without tesseract.js's own worker, which prints, cannot be aborted and holds one language.
const buildForThisProcessor = require("tesseract.js/src/worker-script/node/getCore.js");
const createCore = await buildForThisProcessor(LSTM_ONLY, undefined, { progress: ignore });
const core: Core = await createCore({ print: ignore, printErr: ignore });

const engines = new LRUCache<string, Engine>({
  max: 4,
  dispose: (engine) => engine.End(),
  memoMethod: start,
});

function start(languages: string): Engine {
  const files = languages.split("+").map((language) => {
    const file = `${language}.traineddata`;
    const packed = readFileSync(require.resolve(`@tesseract.js-data/${language}/4.0.0_best_int/${file}.gz`));
    core.FS.writeFile(file, gunzipSync(packed));
    return file;
  });
  const engine = new core.TessBaseAPI();
  if (engine.Init(null, languages, LSTM_ONLY) !== 0)
    throw new Error(`the data for ${languages} did not load`);
  for (const file of files) core.FS.unlink(file);
  return engine;
}

function recognise(engine: Engine, pageMode: number): PageText {
  engine.SetVariable("tessedit_pageseg_mode", String(pageMode));
  try {
    if (engine.SetImageFile(1, 0) !== 0 || engine.Recognize(null) !== 0)
      throw new Error("the image was not accepted");
    const text = engine.GetUTF8Text().trim();
    const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
    return { text, pageMode, found: (letters * engine.MeanTextConf()) / 100 };
  } finally {
    engine.Clear();
  }
}

export function read({ base64, languages, pageMode, thresholding }: Reading): PageText {
  const engine = engines.memo(languages);
  engine.SetVariable("thresholding_method", String(thresholding));
  core.FS.writeFile("/input", Buffer.from(Buffer.from(base64).toString("latin1"), "base64"));
  const first = recognise(engine, pageMode ?? FIND_COLUMNS);
  if (pageMode !== undefined || first.found >= FULL_PAGE) return first;
  // The search for columns takes faint print for a picture and drops it; reading one block mixes columns up.
  const second = recognise(engine, ONE_BLOCK);
  return second.found > first.found * CLEARLY_MORE ? second : first;
}
