import { leafMean, meanOfFuzzy } from "./leaf-mean.ts";
import type { Scorer } from "./scorer.ts";

export const blacklistCards: Scorer = {
  ...meanOfFuzzy,
  forItem: (truth) => leafMean(truth, (value) => (value === null || value === "null" ? "" : value)),
};
