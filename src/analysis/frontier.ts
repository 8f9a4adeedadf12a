import { ROUNDING } from "./sign-flip.ts";

export interface CostedScore {
  score: number | null;
  /** Per item, in money or time; null if unknown. */
  cost: number | null;
}

/** The options that no other beats on both cost and score, cheapest first. An unknown cost is never on it. */
export function frontier<T extends CostedScore>(options: readonly T[]): T[] {
  const known = options
    .filter((option): option is T & { score: number; cost: number } =>
      [option.score, option.cost].every(Number.isFinite),
    )
    .sort((a, b) => a.cost - b.cost || b.score - a.score);
  const kept: typeof known = [];
  for (const option of known) {
    const last = kept.at(-1);
    const gain = last ? option.score - last.score : 1;
    if (gain > ROUNDING || (gain >= -ROUNDING && option.cost === last?.cost)) kept.push(option);
  }
  return kept;
}

/** Whether `cost` is known and below `other`. An unknown cost counts as dearer than any known one. */
export function isCheaper(cost: number | null | undefined, other: number | null | undefined): boolean {
  return (cost ?? Number.POSITIVE_INFINITY) < (other ?? Number.POSITIVE_INFINITY);
}

/** Those with at least half as many items as the fullest: fewer say too little to set beside the others. */
export function wellCovered<T extends { items: number }>(results: readonly T[]): T[] {
  const most = Math.max(1, ...results.map(({ items }) => items));
  return results.filter(({ items }) => items >= most / 2);
}

/** The `frontier` of the well covered results, by cost per item. */
export function costFrontier<
  T extends { items: number; score: number | null; costPerItemUsd: number | null },
>(results: readonly T[]): T[] {
  const points = wellCovered(results).map((result) => ({
    result,
    score: result.score,
    cost: result.costPerItemUsd,
  }));
  return frontier(points).map(({ result }) => result);
}
