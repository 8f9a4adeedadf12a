import type { BenchmarkFile } from "../../benchmark/benchmark-file.ts";
import type { Reader } from "../../benchmark/contender.ts";
import type { Model } from "../../models/model.ts";
import type { Setup } from "../request.ts";
import { setupKey } from "../request-key.ts";

/** Gives the one `Model` of an id, so that all who ask it share its connections and its lane. */
export type Models = (id: string) => Model;

export function setupOf(
  models: Models,
  { model: id, temperature, effort, maxOutputTokens, detail, options, longEdge }: Reader,
  { dpi, grey }: Pick<BenchmarkFile, "dpi" | "grey"> = {},
  ocr?: Setup,
): Setup {
  const model = models(id);
  const settings = { temperature, effort, maxOutputTokens, detail, options };
  const transform = { longEdge, dpi, grey: grey || undefined };
  return { key: setupKey(model, settings, transform, ocr?.key), model, settings, transform };
}
