import { costFrontier, isCheaper, wellCovered } from "../../analysis/frontier.ts";
import {
  aboveMinimum,
  documentsForMargin,
  documentsForMinimum,
  type Finding,
  withinMargin,
} from "../../analysis/good-enough.ts";
import { type Estimate, estimateMean, summarise, Z_95 } from "../../analysis/interval.ts";
import { sharedGap } from "../../analysis/paired.ts";
import { rankOrder, rankRanges } from "../../analysis/rank-ranges.ts";
import type { Candidate } from "./candidate.ts";

/** What is good enough. Where both are set, both must hold. */
export interface Criteria {
  /** At most this far below the best. */
  margin: number | null;
  minScore: number | null;
}

export interface Projection {
  /** Null if unknown. The range is that of the mean cost, and needs two documents. */
  costUsd: number | null;
  lowUsd: number | null;
  highUsd: number | null;
  /** With one request at a time. */
  seconds: number | null;
}

export interface RecommendedOption
  extends Estimate,
    Pick<Candidate, "id" | "kind" | "contenders" | "costPerItemUsd" | "secondsPerItem"> {
  /** How far it trails the best on shared items. */
  behindBest: number | null;
  goodEnough: Finding;
  /** Where that is unclear: the documents in all that would show it, if its scores stay as they are. */
  documentsNeeded: number | null;
  /** No other option is both cheaper and better. */
  onFrontier: boolean;
  collection: Projection | null;
}

/** Options are named by their ids. */
export interface Choice {
  /** Best first. */
  options: RecommendedOption[];
  best: string | null;
  /** Those that the best is not shown to beat. */
  rivals: string[];
  /** Those of the rivals that have too few items to tell. */
  untested: string[];
  /** The cheapest of known cost that is shown to be good enough. */
  cheapest: string | null;
  /** The cheapest below that which looks good enough, though the data cannot tell yet. */
  promising: string | null;
}

/** `candidates` are judged by their `scores`. `collectionItems` is what costs are projected to. */
export function choose(
  candidates: Candidate[],
  documents: Int32Array,
  criteria: Criteria,
  collectionItems?: number,
): Choice {
  const scored = candidates.filter(({ scores }) => !scores.every(Number.isNaN));
  // Of equal scores, the cheaper is the better choice.
  scored.sort(byCost);
  const ranked = rankOrder(
    scored.map(({ scores }) => scores),
    documents,
  ).map((index) => scored[index] as Candidate);
  const [best] = ranked;
  if (!best) return { options: [], best: null, rivals: [], untested: [], cheapest: null, promising: null };

  const options = ranked.map((candidate): RecommendedOption => {
    const { id, kind, contenders, scores, costPerItemUsd, secondsPerItem } = candidate;
    const gap = sharedGap(best.scores, scores);
    return {
      id,
      kind,
      contenders,
      ...estimateMean(scores, documents),
      costPerItemUsd,
      secondsPerItem,
      behindBest: Number.isNaN(gap) ? null : gap,
      ...judged(scores, best.scores, documents, criteria),
      onFrontier: false,
      collection: collectionItems === undefined ? null : projected(candidate, documents, collectionItems),
    };
  });
  for (const option of costFrontier(options)) option.onFrontier = true;

  const isPriced = ({ costPerItemUsd }: RecommendedOption): boolean => costPerItemUsd !== null;
  const [cheapest] = options.filter((one) => isPriced(one) && one.goodEnough === "shown").sort(byCost);
  const covered = wellCovered(options);
  const [promising] = covered
    .filter((one) => one.documentsNeeded !== null && isCheaper(one.costPerItemUsd, cheapest?.costPerItemUsd))
    .sort(byCost);
  const [range] = rankRanges(
    ranked.map(({ scores }) => scores),
    documents,
  );
  const rivals = options.filter((_, place) => place > 0 && !range?.beats.includes(place));
  return {
    options,
    best: best.id,
    rivals: rivals.map(({ id }) => id),
    untested: rivals.filter((one) => !covered.includes(one)).map(({ id }) => id),
    cheapest: cheapest?.id ?? null,
    promising: promising?.id ?? null,
  };
}

function byCost(a: Pick<Candidate, "costPerItemUsd">, b: Pick<Candidate, "costPerItemUsd">): number {
  return (
    Number(isCheaper(b.costPerItemUsd, a.costPerItemUsd)) -
    Number(isCheaper(a.costPerItemUsd, b.costPerItemUsd))
  );
}

function judged(
  scores: Float64Array,
  best: Float64Array,
  documents: Int32Array,
  { margin, minScore }: Criteria,
): Pick<RecommendedOption, "goodEnough" | "documentsNeeded"> {
  const tests: [Finding, number | null][] = [];
  if (margin !== null) {
    tests.push([
      withinMargin(scores, best, documents, margin),
      documentsForMargin(scores, best, documents, margin),
    ]);
  }
  if (minScore !== null)
    tests.push([aboveMinimum(scores, documents, minScore), documentsForMinimum(scores, documents, minScore)]);
  if (tests.some(([finding]) => finding === "shown-not"))
    return { goodEnough: "shown-not", documentsNeeded: null };
  const open = tests.filter(([finding]) => finding === "unclear").map(([, needed]) => needed);
  if (open.length === 0) return { goodEnough: "shown", documentsNeeded: null };
  const documentsNeeded = open.every((needed) => needed !== null) ? Math.max(...open) : null;
  return { goodEnough: "unclear", documentsNeeded };
}

function projected(
  { costs, costPerItemUsd, secondsPerItem }: Candidate,
  documents: Int32Array,
  items: number,
): Projection {
  const costUsd = costPerItemUsd === null ? null : costPerItemUsd * items;
  const doubt = Z_95 * summarise(costs, documents).standardError * items;
  const hasRange = costUsd !== null && doubt > costUsd * 1e-6;
  return {
    costUsd,
    lowUsd: hasRange ? Math.max(0, costUsd - doubt) : null,
    highUsd: hasRange ? costUsd + doubt : null,
    seconds: secondsPerItem === null ? null : secondsPerItem * items,
  };
}
