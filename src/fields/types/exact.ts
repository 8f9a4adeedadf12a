import type { ScalarDefinition } from "../scalar-type.ts";
import { foldFor } from "../text/fold.ts";

export const exact: ScalarDefinition = {
  options: ["ignore"],
  comparer(field) {
    const fold = foldFor(field);
    return { read: (text) => ({ key: fold(text) }) };
  },
};
