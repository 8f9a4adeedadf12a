import { leafMean, meanOfFuzzy } from "./leaf-mean.ts";
import { asEntries } from "./leaves.ts";
import type { Scorer } from "./scorer.ts";

export const bibliographicData: Scorer = {
  ...meanOfFuzzy,
  forItem(truth) {
    const score = leafMean(truth);
    return (answer) => score(asEntries(answer));
  },
};
