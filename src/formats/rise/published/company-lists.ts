import { leafF1, pooledF1 } from "./leaf-f1.ts";
import { asEntries, isMetadata } from "./leaves.ts";
import type { Scorer } from "./scorer.ts";

export const companyLists: Scorer = {
  ...pooledF1,
  forItem(truth) {
    const score = leafF1(truth, {
      isIgnored: isMetadata,
      isEmpty: (value) => value === null || value === "" || value === "null",
    });
    return (answer) => score(asEntries(answer));
  },
};
