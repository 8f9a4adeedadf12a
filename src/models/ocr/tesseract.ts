import type { Reply } from "../../answers/reply.ts";
import { WORKERS, workerPool } from "../../media/worker-pool.ts";
import { InputError, messageOf } from "../../support/problems.ts";
import { didYouMean } from "../../support/words.ts";
import type { Model, ModelRequest, Settings } from "../model.ts";
import type { PageText, Reading } from "./tesseract-worker.ts";

const LANGUAGES = ["eng", "deu", "frk"];
/** Page modes 0, 1 and 12 need orientation data that is not shipped, and 2 reads no text. */
const CHOICES = new Map([
  ["pageMode", [3, 4, 5, 6, 7, 8, 9, 10, 11, 13]],
  ["thresholding", [0, 1, 2]],
]);
/** Sauvola's method, which copes with stains and dark borders. */
const DEFAULT_THRESHOLDING = 2;
/** A larger page would not fit in WebAssembly's memory. */
const MAX_EDGE = 10_000;

/** One pool serves all languages, so that several contenders together use no more workers than there are cores. */
const pool = workerPool("models/ocr/tesseract-worker.js");
const users = new Set<Model>();

function obstacles({ options = {} }: Settings): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const choices = CHOICES.get(name);
    if (!choices)
      return `Tesseract has no option "${name}". It takes pageMode and thresholding.${didYouMean(name, CHOICES.keys())}`;
    if (choices.map(String).includes(String(value))) return [];
    return `Tesseract's ${name} cannot be ${JSON.stringify(value)}. Choose one of ${choices.join(", ")}.`;
  });
}

async function read(
  languages: string,
  { parts, settings }: ModelRequest,
  signal: AbortSignal,
): Promise<Reply> {
  const { options = {} } = settings;
  const thresholding = Number(options.thresholding ?? DEFAULT_THRESHOLDING);
  const declared = options.pageMode === undefined ? undefined : Number(options.pageMode);
  try {
    signal.throwIfAborted();
    const [image, ...others] = parts.flatMap((part) => ("image" in part ? part.image : []));
    if (!image || others.length > 0) throw new Error("it takes exactly one image");
    const reading: Reading = { base64: image.base64, languages, pageMode: declared, thresholding };
    const { text, pageMode } = await pool.run<PageText>("read", reading, signal);
    return { kind: "answered", text, usage: { pages: 1 }, sent: { pageMode, thresholding } };
  } catch (cause) {
    const message = `Tesseract did not read the page (${messageOf(cause)}).`;
    return { kind: "failed", failure: { cause: signal.aborted ? "timeout" : "rejected", message } };
  }
}

/** The embedded OCR engine. `name` is a language, or several joined by `+`. */
export function tesseract(name: string): Model {
  const languages = name.split("+");
  if (languages.some((language, at) => !LANGUAGES.includes(language) || languages.indexOf(language) < at))
    throw new InputError(
      `There is no model "tesseract/${name}". Choose tesseract/eng (English), tesseract/deu (German), ` +
        "tesseract/frk (Fraktur), or a combination such as tesseract/deu+frk.",
    );
  const model: Model = {
    id: `tesseract/${name}`,
    provider: "tesseract",
    name,
    endpoint: "tesseract.js 7",
    kind: "ocr",
    workers: WORKERS,
    maxImages: 1,
    imageLimits: () => ({ mediaTypes: ["image/jpeg", "image/png"], maxEdge: MAX_EDGE }),
    obstacles,
    ask(request, signal) {
      users.add(model);
      return read(name, request, signal);
    },
    async close() {
      if (users.delete(model) && users.size === 0) await pool.close();
    },
  };
  return model;
}
