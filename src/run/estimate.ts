import { estimateMean } from "../analysis/interval.ts";
import type { Answer } from "../answers/answer.ts";
import type { Usage } from "../answers/reply.ts";
import type { Media } from "../media/media.ts";
import { thinksUnasked } from "../models/families.ts";
import type { Model } from "../models/model.ts";
import type { Prices } from "../models/prices.ts";
import { estimateInputTokens } from "../models/token-estimate.ts";
import { sum } from "../support/collections.ts";
import { declaredSize } from "./declared-size.ts";
import type { Asker, Demand } from "./plan.ts";
import { type Call, imagesIn, isImage } from "./request.ts";

/** Stands for a page's OCR text until it has been read. */
const TYPICAL_PAGE = "word ".repeat(500);
/** What a reasoning model may think before it answers, until its own replies tell. */
const REASONING_TOKENS = {
  none: 0,
  minimal: 500,
  low: 1000,
  medium: 4000,
  high: 12_000,
  xhigh: 24_000,
  max: 32_000,
};

export interface CostRange {
  /** Null where a price is unknown. */
  lowUsd: number | null;
  highUsd: number | null;
}

export interface DemandEstimate extends CostRange {
  benchmark: string;
  contender: string;
  model: string;
  requests: number;
  /** Fewer than `requests` for a cascade's last member, if stored answers show how often it is needed. */
  likelyRequests: number;
  /** How many stored answers the range rests on. */
  basedOn: number;
  batch: boolean;
}

export interface RunEstimate {
  requests: number;
  /** Requests to models of unknown price. The range leaves them out. */
  unpricedRequests: number;
  lowUsd: number;
  highUsd: number;
  parts: DemandEstimate[];
}

export interface Estimator<A extends Asker = Asker> {
  media: Media;
  prices: Prices;
  /** Whether a model is asked through its batch service. */
  isBatched?(model: Model): boolean;
  /** The length in tokens of a right answer to this demand. */
  replyTokens(demand: Demand<A>): number;
}

export function inputTokensOf(call: Call, media: Media): { likely: number; most: number } {
  const { model, settings, transform } = call.via;
  if (model.kind === "ocr") return { likely: 0, most: 0 };
  const content = call.content();
  const texts = content.parts.map((part) => {
    if ("page" in part) return isImage(part.page) ? "" : media.text(part.page);
    return part.text ?? TYPICAL_PAGE;
  });
  return estimateInputTokens(model, {
    text: [content.system, ...texts, JSON.stringify(content.schema)].join("\n"),
    images: imagesIn(content).map((page) => declaredSize(page, transform)),
    detail: settings.detail,
  });
}

const mean = (values: number[]): number => sum(values) / values.length;

/** The range in which the mean over a demand's requests should fall, given the values seen. */
function rangeOfMean(seen: number[], demand: Demand): [number, number] {
  const { requests, bulk } = demand;
  // A trial on single pages says little about the long documents that follow it.
  const growth = bulk.due / requests / (bulk.seen / demand.seen.length);
  const centre = mean(seen);
  const variance = sum(seen.map((value) => (value - centre) ** 2)) / Math.max(1, seen.length - 1);
  const margin = Math.max(
    2 * Math.sqrt(variance * (1 / seen.length + 1 / requests)),
    centre * Math.max(0.05, 0.5 / seen.length),
  );
  return [Math.max(0, centre - margin) * Math.min(1, growth), (centre + margin) * Math.max(1, growth)];
}

function usageRange(demand: Demand, { media, replyTokens }: Estimator): [Usage, Usage] {
  const { via, calls, seen } = demand;
  if (via.model.kind === "ocr") return [{ pages: 1 }, { pages: 1 }];
  const counted = (figure: "inputTokens" | "outputTokens"): number[] =>
    seen.flatMap((answer: Answer) => answer[figure] ?? []);
  const [inputs, outputs] = [counted("inputTokens"), counted("outputTokens")];
  const input = mean(calls.map((call) => inputTokensOf(call, media).likely));
  const reply = replyTokens(demand);
  const thinking =
    REASONING_TOKENS[via.settings.effort ?? (thinksUnasked(via.model.name) ? "medium" : "low")];
  const [leastIn, mostIn] = inputs.length > 0 ? rangeOfMean(inputs, demand) : [input * 0.7, input * 1.3];
  const [leastOut, mostOut] =
    outputs.length > 0 ? rangeOfMean(outputs, demand) : [reply * 0.7, reply * 2 + thinking];
  const cap = via.settings.maxOutputTokens ?? Infinity;
  return [
    { inputTokens: Math.floor(leastIn), outputTokens: Math.floor(Math.min(cap, leastOut)) },
    { inputTokens: Math.ceil(mostIn), outputTokens: Math.ceil(Math.min(cap, mostOut)) },
  ];
}

/** The fewest requests to reckon with, and the likely number. The most is always all of them. */
function neededOf({ requests, unsure, wentOn }: Demand): { fewest: number; likely: number } {
  if (unsure === 0) return { fewest: requests, likely: requests };
  const { score, low } = estimateMean(wentOn.map(Number), [...wentOn.keys()]);
  const at = (share: number): number => requests - unsure * (1 - share);
  return { fewest: at(low ?? 0), likely: Math.round(at(score ?? 1)) };
}

function costRange(demand: Demand, estimator: Estimator): CostRange {
  const { prices, isBatched } = estimator;
  const { model } = demand.via;
  if (!prices.knows(model)) return { lowUsd: null, highUsd: null };
  const [lowUsd = null, highUsd = null] = usageRange(demand, estimator).map((usage, end) => {
    const { usd } = prices.costOf(model, usage, { at: new Date(), batch: isBatched?.(model) });
    return usd === null ? null : usd * (end === 0 ? neededOf(demand).fewest : demand.requests);
  });
  return { lowUsd, highUsd };
}

export function estimateRun<A extends Asker>(demands: Demand<A>[], estimator: Estimator<A>): RunEstimate {
  const parts = demands.map((demand) => ({
    benchmark: demand.entry.benchmark.name,
    contender: demand.entry.id,
    model: demand.via.model.id,
    requests: demand.requests,
    likelyRequests: neededOf(demand).likely,
    basedOn: demand.seen.length,
    batch: estimator.isBatched?.(demand.via.model) ?? false,
    ...costRange(demand, estimator),
  }));
  return {
    requests: sum(parts.map(({ requests }) => requests)),
    unpricedRequests: sum(parts.map(({ requests, highUsd }) => (highUsd === null ? requests : 0))),
    lowUsd: sum(parts.map(({ lowUsd }) => lowUsd ?? 0)),
    highUsd: sum(parts.map(({ highUsd }) => highUsd ?? 0)),
    parts,
  };
}
