import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";
import { LRUCache } from "lru-cache";

export interface Reading {
  base64: Uint8Array;
  /** Such as `deu+frk`. */
  languages: string;
  pageMode: number;
  thresholding: number;
}

interface Engine {
  Init(folder: null, languages: string, mode: number): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(orientation: number, angle: number): number;
  Recognize(monitor: null): number;
  GetUTF8Text(): string;
  Clear(): void;
  End(): void;
}

interface Core {
  FS: { writeFile(name: string, content: Uint8Array): void; unlink(name: string): void };
  TessBaseAPI: new () => Engine;
}

const LSTM_ONLY = 1;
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

export function read({ base64, languages, pageMode, thresholding }: Reading): string {
  const engine = engines.memo(languages);
  engine.SetVariable("tessedit_pageseg_mode", String(pageMode));
  engine.SetVariable("thresholding_method", String(thresholding));
  core.FS.writeFile("/input", Buffer.from(Buffer.from(base64).toString("latin1"), "base64"));
  try {
    if (engine.SetImageFile(1, 0) !== 0 || engine.Recognize(null) !== 0)
      throw new Error("the image was not accepted");
    return engine.GetUTF8Text().trim();
  } finally {
    engine.Clear();
  }
}
