import { documentsToNarrow, reach, type Summary, summarise, Z_95 } from "./interval.ts";
import { ROUNDING, signFlipPValue } from "./sign-flip.ts";

/** Of the first contender against the second. Only `better` and `worse` have an interval without 0. */
export type Verdict = "better" | "worse" | "unclear" | "identical" | "one-document" | "no-shared-items";

export interface Comparison {
  verdict: Verdict;
  /** The first contender's mean minus the second's, on shared items. */
  difference: number | null;
  low: number | null;
  high: number | null;
  pValue: number | null;
  /** An `unclear` lead that passes the test, but that failures too rare to have shown up yet could overturn. */
  fragile: boolean;
  /** Shared items on which the first scored higher, lower and the same. */
  wins: number;
  losses: number;
  ties: number;
  /** Shared items, and the documents they come from. */
  items: number;
  documents: number;
  /** Documents in all that would probably settle an unclear difference of this size; otherwise null. */
  documentsNeeded: number | null;
}

export const SIGNIFICANCE = 0.05;
/** With fewer documents even a clean sweep has p > 0.05. */
const FEWEST_DECISIVE_DOCUMENTS = 6;
const Z_POWER_80 = 0.8416212335729143;

/** Compares two contenders on the items that both have a score for. */
export function comparePaired(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  documents: ArrayLike<number>,
): Comparison {
  const gaps = differences(a, b);
  const summary = summarise(gaps, documents);
  let wins = 0;
  let losses = 0;
  for (const gap of gaps) {
    if (gap > ROUNDING) wins++;
    else if (gap < -ROUNDING) losses++;
  }
  const { items } = summary;
  const untested = {
    low: null,
    high: null,
    pValue: null,
    fragile: false,
    wins,
    losses,
    ties: items - wins - losses,
    items,
    documents: summary.documents,
    documentsNeeded: null,
  };
  if (items === 0) return { verdict: "no-shared-items", difference: null, ...untested };
  const difference = Math.abs(summary.mean) * items <= ROUNDING ? 0 : summary.mean;
  if (summary.documents < 2) return { verdict: "one-document", difference, ...untested };

  const pValue = signFlipPValue(summary.totals);
  const isSignificant = pValue <= SIGNIFICANCE;
  const tested = { difference, ...untested, ...intervalOf(summary, isSignificant), pValue };
  if (isSignificant && clearsZero(summary))
    return { verdict: difference > 0 ? "better" : "worse", ...tested };
  if (wins + losses === 0) return { verdict: "identical", ...tested };
  const documentsNeeded = difference === 0 ? null : stillNeeded(summary);
  return { verdict: "unclear", ...tested, fragile: isSignificant, documentsNeeded };
}

/** Whether a mean difference would survive the total failures that a sample of this size can miss. */
export function clearsZero(summary: Summary): boolean {
  const size = Math.abs(summary.mean);
  return size > reach(summary, 1 + size);
}

/** Where the test finds nothing, the interval is widened to reach zero. It is never narrowed. */
function intervalOf(summary: Summary, isSignificant: boolean): Pick<Comparison, "low" | "high"> {
  const size = Math.abs(summary.mean);
  const far = Math.min(1, size + reach(summary, 1 - size));
  const cautious = Math.max(-1, size - reach(summary, 1 + size));
  const near = isSignificant ? cautious : Math.min(cautious, 0);
  return summary.mean >= 0 ? { low: near, high: far } : { low: -far, high: 0 - near };
}

function stillNeeded(summary: Summary): number {
  const { mean, standardError, documents } = summary;
  return Math.max(
    documentsToDetect(mean, standardError * Math.sqrt(documents)),
    documentsToNarrow(summary, 1 + Math.abs(mean), Math.abs(mean)),
    FEWEST_DECISIVE_DOCUMENTS,
  );
}

/** Documents that give an 80% chance of showing `gap`, when differences have this standard deviation. */
export function documentsToDetect(gap: number, deviation: number): number {
  return Math.ceil((((Z_95 + Z_POWER_80) * deviation) / gap) ** 2);
}

/** Item by item; NaN where either has no score. */
export function differences(a: ArrayLike<number>, b: ArrayLike<number>): Float64Array {
  const gaps = new Float64Array(a.length);
  for (let item = 0; item < gaps.length; item++) gaps[item] = (a[item] as number) - (b[item] as number);
  return gaps;
}

/** The mean of a − b on shared items: exactly 0 for a tie, NaN if they share none. */
export function sharedGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  let items = 0;
  for (let item = 0; item < a.length; item++) {
    const gap = (a[item] as number) - (b[item] as number);
    if (Number.isNaN(gap)) continue;
    total += gap;
    items++;
  }
  return (Math.abs(total) <= ROUNDING ? 0 : total) / items;
}
