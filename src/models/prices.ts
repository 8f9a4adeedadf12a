import { createRequire } from "node:module";
import type * as PriceLibrary from "@pydantic/genai-prices";
import type { Usage } from "../answers/reply.ts";
import type { PriceOverride } from "../benchmark/project-file.ts";
import { obtain } from "../support/collections.ts";
import type { JsonObject } from "../support/json.ts";
import { builtInProvider } from "./catalogue.ts";
import { bareName } from "./families.ts";
import type { Model } from "./model.ts";
import { present } from "./wire.ts";

export interface Cost {
  /** Null when the price or the usage is unknown. */
  usd: number | null;
  /** The rates used and where they come from. */
  rate?: JsonObject;
}

export interface Prices {
  costOf(model: Model, usage: Usage | undefined, when: { at: Date; batch?: boolean }): Cost;
  knows(model: Model): boolean;
}

/** In USD per million tokens, or per page. The library's rates may rise with the length of the prompt. */
type Rates<Rate = number> = Partial<Record<"input" | "output" | "cachedInput" | "cacheWrite" | "page", Rate>>;
type Tariff = Rates<number | PriceLibrary.TieredPrices> & { source: "project" | "list" | "local" };

const FREE: Tariff = { source: "local", input: 0, output: 0 };
/** Listed prices change with the day or, off-peak, on the half hour. */
const PERIOD_MS = 1_800_000;
const load = createRequire(import.meta.url);

/** `gemini/x` and `google/x` are one model. */
function canonical(id: string): string {
  return id.replace(/^[^/]+/, (provider) => builtInProvider(provider)?.id ?? provider);
}

function overridden(override: PriceOverride | undefined, at: Date): Tariff | undefined {
  const day = at.toISOString().slice(0, 10);
  const begun = [override ?? []].flat().filter(({ date = "" }) => date <= day);
  const latest = begun.sort((a, b) => (a.date ?? "").localeCompare(b.date ?? "")).at(-1);
  return latest && { ...latest, source: "project" };
}

function standard(model: Model, at: Date): Tariff | undefined {
  if (model.workers !== undefined) return FREE;
  const billing = builtInProvider(model.provider)?.billing;
  // Ollama passes models tagged "cloud" on to a paid service.
  if (billing === "free") return /[:-]cloud$/.test(model.name) ? undefined : FREE;
  if (billing !== "listed") return undefined;
  const { calcPrice }: typeof PriceLibrary = load("@pydantic/genai-prices");
  const name = bareName(model.name);
  const found = calcPrice({}, name, { providerId: model.provider, timestamp: at });
  // The library matches some names by their start, which would price a new "-lite" as its larger sibling.
  const size = /-(lite|mini|nano|pro)\b/g;
  if (!found || name.match(size)?.some((word) => !found.model.id.includes(word))) return undefined;
  const price = found.model_price;
  const perThousandPages = price.input_document_kpages;
  if (typeof perThousandPages === "number") return { source: "list", page: perThousandPages / 1000 };
  const { input_mtok: input, output_mtok: output, cache_read_mtok, cache_write_mtok } = price;
  if (input === undefined || output === undefined) return undefined;
  return { source: "list", input, output, cachedInput: cache_read_mtok, cacheWrite: cache_write_mtok };
}

function ratesFor(tariff: Tariff, inputTokens: number, share: number): Rates {
  const flat = (rate: Tariff["input"]): number | undefined => {
    if (typeof rate !== "object") return rate === undefined ? undefined : rate * share;
    return (rate.tiers.findLast(({ start }) => inputTokens > start)?.price ?? rate.base) * share;
  };
  return present({
    input: flat(tariff.input),
    output: flat(tariff.output),
    cachedInput: flat(tariff.cachedInput),
    cacheWrite: flat(tariff.cacheWrite),
    page: flat(tariff.page),
  });
}

function charge(rates: Rates, usage: Usage): number | null {
  const { input = 0, output = 0, cachedInput = input, cacheWrite = input, page = 0 } = rates;
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, pages } = usage;
  const isUncounted = (rate: number, amount: number | undefined): boolean => rate > 0 && amount === undefined;
  if (isUncounted(input, inputTokens) || isUncounted(output, outputTokens) || isUncounted(page, pages))
    return null;
  const fresh = Math.max(0, (inputTokens ?? 0) - cacheReadTokens - cacheWriteTokens);
  const forInput = fresh * input + cacheReadTokens * cachedInput + cacheWriteTokens * cacheWrite;
  return (forInput + (outputTokens ?? 0) * output) / 1e6 + (pages ?? 0) * page;
}

/** Prices from the project's own figures, what a provider says it charged, or the list, in that order. */
export function loadPrices(overrides: Record<string, PriceOverride>): Prices {
  const own = new Map(Object.entries(overrides).map(([id, override]) => [canonical(id), override]));
  const tariffs = new Map<string, Tariff | null>();
  const tariffOf = (model: Model, at: Date): Tariff | null =>
    obtain(
      tariffs,
      `${Math.floor(at.getTime() / PERIOD_MS)} ${model.id}`,
      () => overridden(own.get(canonical(model.id)), at) ?? standard(model, at) ?? null,
    );

  return {
    knows: (model) => tariffOf(model, new Date()) !== null,
    costOf(model, usage = {}, { at, batch }) {
      const tariff = tariffOf(model, at);
      // A charge with no counts cannot be priced again at the project's rates.
      const isRepriced = tariff?.source === "project" && (usage.inputTokens ?? usage.pages) !== undefined;
      if (usage.chargedUsd !== undefined && !isRepriced)
        return { usd: usage.chargedUsd, rate: { source: "provider" } };
      if (tariff === null) return { usd: null };
      const rates = ratesFor(tariff, usage.inputTokens ?? 0, batch ? 0.5 : 1);
      const usd = charge(rates, usage);
      return usd === null
        ? { usd }
        : { usd, rate: { source: tariff.source, ...rates, ...(batch && { batch }) } };
    },
  };
}
