import { documentsToNarrow, estimateMean, summarise } from "./interval.ts";
import { comparePaired, differences } from "./paired.ts";
import { ROUNDING } from "./sign-flip.ts";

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

/** The documents in all that would show `aboveMinimum` if scores stay as they are; null if no number would. */
export function documentsForMinimum(
  scores: ArrayLike<number>,
  documents: ArrayLike<number>,
  minimum: number,
  floor = 0,
): number | null {
  const summary = summarise(scores, documents);
  const { mean } = summary;
  return mean - minimum > ROUNDING ? documentsToNarrow(summary, mean - floor, mean - minimum) : null;
}

/** The same for `withinMargin`. */
export function documentsForMargin(
  scores: ArrayLike<number>,
  best: ArrayLike<number>,
  documents: ArrayLike<number>,
  margin: number,
): number | null {
  return documentsForMinimum(differences(scores, best), documents, -margin, -1);
}

/** What an interval says about a value being at least `threshold`. */
export function reaches(
  { low, high }: { low: number | null; high: number | null },
  threshold: number,
): Finding {
  if (low !== null && low >= threshold) return "shown";
  return high !== null && high < threshold ? "shown-not" : "unclear";
}
