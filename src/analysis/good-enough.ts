import { estimateMean } from "./interval.ts";
import { comparePaired } from "./paired.ts";

/** `unclear` means that the data cannot tell, which is not the same as good enough. */
export type Finding = "shown" | "unclear" | "shown-not";

/** Whether a contender scores at most `margin` below the best. Pass the same array for the best itself. */
export function withinMargin(
  scores: ArrayLike<number>,
  best: ArrayLike<number>,
  documents: ArrayLike<number>,
  margin: number,
): Finding {
  return scores === best ? "shown" : reaches(comparePaired(scores, best, documents), -margin);
}

export function aboveMinimum(
  scores: ArrayLike<number>,
  documents: ArrayLike<number>,
  minimum: number,
): Finding {
  return reaches(estimateMean(scores, documents), minimum);
}

/** What an interval says about a value being at least `threshold`. */
export function reaches(
  { low, high }: { low: number | null; high: number | null },
  threshold: number,
): Finding {
  if (low !== null && low >= threshold) return "shown";
  return high !== null && high < threshold ? "shown-not" : "unclear";
}
