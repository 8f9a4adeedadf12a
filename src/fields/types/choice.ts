import { choiceIn, type Options, optionsFor } from "../choice/options.ts";
import type { ScalarDefinition } from "../scalar-type.ts";

export const choice: ScalarDefinition = {
  options: ["values"],
  join: (parts) => parts.join(", "),
  comparer: (field) => ({
    read(text, value, context) {
      const options = optionsFor(field, context?.options as Options | undefined);
      // The reader needs the line breaks that `text` has lost.
      return { key: choiceIn(typeof value === "string" ? value : text, options).letters.join(",") };
    },
  }),
};
