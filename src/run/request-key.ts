import type { Transform } from "../media/image.ts";
import type { Model, Settings } from "../models/model.ts";
import { compareTexts, obtain } from "../support/collections.ts";
import { digest } from "../support/digest.ts";
import { isObject } from "../support/json.ts";
import type { Content } from "./request.ts";

// A request's key is these two digests and its repeat. Names, paths and re-encoded bytes are in neither.
// Any change here makes users pay for all their answers again, so a test pins the values.

export function withSortedKeys(_: string, value: unknown): unknown {
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareTexts(a, b)))
    : value;
}

/** `ocr` is the key of the OCR stage whose text the model is given. */
export function setupKey(model: Model, settings: Settings, transform: Transform, ocr?: string): string {
  return digest(
    JSON.stringify([model.endpoint, model.name, settings, transform, ocr ?? null], withSortedKeys),
  );
}

const schemaDigests = new WeakMap<object, string>();

export function inputKey({ system, parts, schema }: Content): string {
  const schemaDigest = schema ? obtain(schemaDigests, schema, () => digest(JSON.stringify(schema))) : null;
  const described = parts.map((part) => {
    // OCR text is keyed by its page, so that the key is known before the page is read.
    if ("ocrOf" in part) return ["ocr", part.ocrOf.file.hash, part.ocrOf.index];
    return "page" in part ? [part.page.file.hash, part.page.index] : part.text;
  });
  return digest(JSON.stringify([system ?? null, described, schemaDigest]));
}
