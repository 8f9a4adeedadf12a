import type { Size } from "../benchmark/item.ts";
import { sum } from "../support/collections.ts";
import { claudeVersion, geminiVersion, gptVersion, isOSeries } from "./families.ts";
import type { Model, Settings } from "./model.ts";
import { claudeCap } from "./providers/anthropic.ts";

export interface TokenEstimate {
  likely: number;
  /** For budgets: an upper bound, as far as one can be known. */
  most: number;
}

type Detail = Settings["detail"];

/** Roles, image markers and a provider's own instructions about the schema. */
const OVERHEAD = { likely: 10, most: 600 };
const GEMINI_TOKENS = { low: 280, medium: 560, high: 1120, auto: 1120, original: 2240 };

const longEdge = ({ width, height }: Size): number => Math.max(width, height);
const shortEdge = ({ width, height }: Size): number => Math.min(width, height);
const squares = ({ width, height }: Size, side: number): number =>
  Math.ceil(width / side) * Math.ceil(height / side);
const exactly = (tokens: number): TokenEstimate => ({ likely: tokens, most: tokens * 1.1 });

function shrunk({ width, height }: Size, factor: number): Size {
  const scale = Math.min(1, factor);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

function patches(size: Size, side: number, maxEdge: number, most: number): number {
  return Math.min(most, squares(shrunk(size, maxEdge / longEdge(size)), side));
}

function openAiTiles(name: string, version: number, size: Size, detail: Detail): number {
  const [base, perTile] = /4o-mini/.test(name)
    ? [2833, 5667]
    : version >= 5
      ? [70, 140]
      : version
        ? [85, 170]
        : [75, 150];
  if (detail === "low") return base;
  return base + perTile * squares(shrunk(size, Math.min(2048 / longEdge(size), 768 / shortEdge(size))), 512);
}

function openAiPatches(version: number, size: Size, detail: Detail = "auto"): number {
  if (version < 5.4) return patches(size, 32, 2048, 6144);
  const isOriginal = detail === "original" || (detail === "auto" && version >= 5.5);
  if (!isOriginal) return patches(size, 32, 2048, 2500);
  return version >= 5.6 ? Math.min(30_000, squares(size, 32)) : patches(size, 32, 6000, 10_000);
}

function openAiTokens(name: string, version: number, size: Size, detail: Detail): number {
  const isSmall = /-(mini|nano)/.test(name) && !/4o-mini/.test(name);
  if (version < 5.2 && !isSmall) return openAiTiles(name, version, size, detail);
  const factors: [RegExp, number][] = [
    [/4\.1-nano/, 2.46],
    [/o4-mini/, 1.72],
    [/4\.1-mini/, 1.62],
    [/5-nano/, 1.5],
  ];
  return openAiPatches(version, size, detail) * (factors.find(([pattern]) => pattern.test(name))?.[1] ?? 1.2);
}

function imageTokens({ provider, name }: Model, size: Size, detail: Detail): TokenEstimate {
  const [gpt, claude, gemini] = [gptVersion(name), claudeVersion(name), geminiVersion(name)];
  if (gpt !== undefined || isOSeries(name)) return exactly(openAiTokens(name, gpt ?? 0, size, detail));
  if (claude !== undefined)
    return exactly(claude >= 4.7 ? patches(size, 28, 2576, 4784) : patches(size, 28, 1568, 1568));
  if (gemini !== undefined && gemini >= 3) return exactly(GEMINI_TOKENS[detail ?? "auto"]);
  if (gemini !== undefined) return { likely: 2048, most: 258 * Math.max(16, squares(size, 768) + 1) };
  if (provider === "mistral" && !name.includes("pixtral")) return exactly(patches(size, 28, 1540, 3025) + 55);
  if (provider === "cohere") {
    const fitted = shrunk(size, Math.min(2048 / longEdge(size), 1536 / shortEdge(size)));
    return exactly(detail === "low" ? 256 : 256 * (squares(fitted, 512) + 1));
  }
  // Open models mostly read 28-pixel patches up to a limit that the server sets; some tile even a small image.
  return { likely: patches(size, 28, 2048, 2500), most: Math.max(4200, Math.min(16_384, squares(size, 28))) };
}

/** `text` is all of it: system prompt, prompt and schema. */
export function estimateInputTokens(
  model: Model,
  { text, images, detail }: { text: string; images: Size[]; detail?: Detail },
): TokenEstimate {
  if (model.kind === "ocr") return { likely: 0, most: 0 };
  // No tokeniser makes more than one token of a byte.
  const bytes = Buffer.byteLength(text);
  const parts = [
    OVERHEAD,
    { likely: bytes / 4, most: bytes },
    ...images.map((size) => imageTokens(model, size, detail)),
  ];
  return {
    likely: Math.ceil(sum(parts.map(({ likely }) => likely))),
    most: Math.ceil(sum(parts.map(({ most }) => most))),
  };
}

/** The most tokens that a reply can have, reasoning included; undefined where no limit is known. */
export function outputCap(model: Model, settings: Settings): number | undefined {
  const { name } = model;
  if (model.kind === "ocr") return 0;
  if (model.provider === "anthropic") return claudeCap(name, settings);
  if (settings.maxOutputTokens !== undefined) return settings.maxOutputTokens;
  const [gpt, claude, gemini] = [gptVersion(name), claudeVersion(name), geminiVersion(name)];
  if (isOSeries(name)) return 100_000;
  if (/gpt-5-pro/.test(name)) return 272_000;
  if (gpt !== undefined) return gpt >= 5 ? 128_000 : gpt > 4 ? 32_768 : 16_384;
  if (claude !== undefined) return claude >= 4.6 ? 128_000 : 64_000;
  if (gemini === undefined) return undefined;
  return gemini >= 4 && model.provider === "google" ? 32_768 : gemini >= 2.5 ? 65_536 : 8192;
}
