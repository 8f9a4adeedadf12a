import type { Field } from "../field.ts";
import { compareReadings, type ScalarDefinition } from "../scalar-type.ts";
import { foldFor } from "../text/fold.ts";

// With the words that spreadsheets in German, French, Italian, Spanish and Dutch write for TRUE and FALSE.
export const YES = new Set(
  "true t yes y 1 x ✓ ✔ ☑ ☒ ja j wahr oui vrai si sì sí vero verdadero waar".split(" "),
);
export const NO = new Set("false f no n 0 ☐ nein falsch non faux falso nee onwaar".split(" "));

function readerFor(field: Field): (text: string) => string[] {
  const fold = foldFor(field, ["case"]);
  const read = (text: string): string[] => {
    const word = text.replace(/^["'([]{1,3}|(?:\.0|["')\].!]{1,3})$/g, "");
    if (YES.has(word)) return ["true"];
    return NO.has(word) ? ["false"] : [];
  };
  return (text) => {
    const equated = read(fold(text));
    return equated.length > 0 ? equated : read(text.toLowerCase());
  };
}

export const boolean: ScalarDefinition = {
  options: [],
  expected: () => "yes or no. Write yes or no, or say what it means with equate",
  schema: () => ({ type: "boolean" }),
  comparer: (field) => compareReadings(readerFor(field)),
  settler(field) {
    const read = readerFor(field);
    return ({ text }) => ({ value: read(text)[0] === "true" });
  },
};
