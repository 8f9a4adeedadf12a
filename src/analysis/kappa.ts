import { sum } from "../support/collections.ts";
import { type Estimate, estimateMean } from "./interval.ts";

export interface Kappa {
  agreement: Estimate;
  /** Null where both raters always say the same one thing, so that chance explains it all. */
  kappa: number | null;
  low: number | null;
  high: number | null;
}

/**
 * Cohen's kappa for two raters' yes-or-no verdicts. Its interval is that of their agreement, rescaled with
 * chance agreement taken as known: unlike a bootstrap's, it keeps a width when they never disagree.
 */
export function cohensKappa(pairs: [boolean, boolean][], documents: ArrayLike<number>): Kappa {
  const agreement = estimateMean(
    pairs.map(([a, b]) => Number(a === b)),
    documents,
  );
  const share = (rater: 0 | 1): number => sum(pairs.map((pair) => Number(pair[rater]))) / pairs.length;
  const chance = share(0) * share(1) + (1 - share(0)) * (1 - share(1));
  const rescaled = (observed: number | null): number | null =>
    observed === null || chance === 1 ? null : Math.max(-1, (observed - chance) / (1 - chance));
  return {
    agreement,
    kappa: rescaled(agreement.score),
    low: rescaled(agreement.low),
    high: rescaled(agreement.high),
  };
}
