import { groupBy } from "../../support/collections.ts";
import { listed } from "../../support/words.ts";
import type { Field } from "../field.ts";
import { compareReadings, type ScalarDefinition } from "../scalar-type.ts";
import { clean, foldFor, textKey } from "../text/fold.ts";

/** Finds the permitted value that a text spells, by the strictest comparison that singles one out. */
function readerFor(field: Field): (text: string) => string[] {
  const fold = foldFor(field, ["case"]);
  const spellings = [
    clean,
    textKey,
    (text: string) => textKey(fold(text)),
    (text: string) => textKey(fold(text)).replace(/(?<=\p{L})[-_](?=\p{L})|^["(]|[").]{1,3}$/gu, ""),
  ];
  const tables = spellings.map((spell) => ({ spell, values: groupBy(new Set(field.values), spell) }));
  const find = (text: string): string[] => {
    for (const { spell, values } of tables) {
      const found = values.get(spell(text));
      if (found?.length === 1) return found;
    }
    return [];
  };
  // `equate` may also declare two permitted values to be the same.
  const equated = foldFor(field);
  return (text) => find(text).map((value) => find(equated(value))[0] ?? value);
}

export const enumeration: ScalarDefinition = {
  options: ["values", "ignore"],
  expected: (field) =>
    `one of ${listed(field.values ?? [], 12)}. Correct it, or add it to the field's values`,
  schema: (field) => ({ type: "string", enum: field.values ?? [] }),
  comparer: (field) => compareReadings(readerFor(field)),
  settler(field) {
    const read = readerFor(field);
    return ({ text }) => ({ value: read(text)[0] ?? text });
  },
};
