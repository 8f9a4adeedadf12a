import type { Environment } from "../http.ts";
import type { Model } from "../model.ts";
import { MISTRAL_ADDRESS, MISTRAL_KEY } from "../providers/mistral.ts";
import { LLAMAPARSE_ADDRESS, LLAMAPARSE_KEY, llamaParse } from "./llamaparse.ts";
import { mistralOcr } from "./mistral-ocr.ts";
import { pdfText } from "./pdf-text.ts";
import { tesseract } from "./tesseract.ts";
import { TEXTRACT_ADDRESS, TEXTRACT_KEYS, textract } from "./textract.ts";

const ENGINES = new Map<string, (name: string, env: Environment) => Model | undefined>([
  ["tesseract", (name) => tesseract(name)],
  ["pdf", (name) => (name === "text" ? pdfText() : undefined)],
  ["mistral", (name, env) => (name.startsWith("mistral-ocr") ? mistralOcr(name, env) : undefined)],
  ["textract", textract],
  ["llamaparse", llamaParse],
]);

/** Mistral is among them, although most of its models are chat models. */
export const ocrProviders: string[] = [...ENGINES.keys()];
/** Each moves a service, and so its key and the scans, to another address. */
export const ocrKeysByAddress: Record<string, readonly string[]> = {
  [MISTRAL_ADDRESS]: [MISTRAL_KEY],
  [TEXTRACT_ADDRESS]: TEXTRACT_KEYS,
  [LLAMAPARSE_ADDRESS]: [LLAMAPARSE_KEY],
};

/** The OCR engine written as `provider/name`, or undefined if `id` names something else. */
export function ocrEngine(id: string, { env }: { env: Environment }): Model | undefined {
  const [provider = "", ...name] = id.split("/");
  return ENGINES.get(provider)?.(name.join("/"), env);
}
