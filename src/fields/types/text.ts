import type { ScalarDefinition } from "../scalar-type.ts";
import { dropSpaces, foldFor, plainText } from "../text/fold.ts";

export const text: ScalarDefinition = {
  options: ["ignore"],
  join: (parts) => parts.join(" "),
  comparer(field) {
    const fold = foldFor(field, ["case"]);
    return { read: (spelling) => ({ key: dropSpaces(plainText(fold(spelling))) }) };
  },
};
