import { readDate } from "../dates/read-date.ts";
import type { Field } from "../field.ts";
import { compareReadings, type ScalarDefinition } from "../scalar-type.ts";
import { foldFor } from "../text/fold.ts";

type Order = Field["dateOrder"];

function readerFor(field: Field): (text: string, order: Order) => string[] {
  const fold = foldFor({ ...field, ignore: [] });
  return (text, order) => readDate(fold(text), order);
}

/** The order of day and month that a date in figures, such as 16/02/1926, gives away. */
function orderShownBy(text: string): Order {
  const [, first, second] = /(?<![\d./-])(\d\d?) ?[./-] ?(\d\d?) ?[./-] ?\d/.exec(text) ?? [];
  if (Number(first) > 12 && Number(first) <= 31 && Number(second) <= 12) return "dmy";
  return Number(second) > 12 && Number(first) <= 12 ? "mdy" : undefined;
}

export const date: ScalarDefinition = {
  options: ["dateOrder"],
  expected: () =>
    "a date. Write it like 1926-02-16, 1926-02 or 1926, or list it under empty if it stands for nothing",
  comparer(field) {
    const read = readerFor(field);
    return compareReadings((text) => read(text, field.dateOrder));
  },
  settler(field, column) {
    const read = readerFor(field);
    const shownBy = (texts: string[]): Order => {
      const [order, contrary] = new Set(texts.flatMap((text) => orderShownBy(text) ?? []));
      return contrary ? undefined : order;
    };
    // Dates with dots are day first, unless others with dots show the opposite.
    const isDotted = (text: string): boolean => /\d\. ?\d/.test(text);
    const texts = column.map(({ text }) => text);
    const [ofAll, ofDotted] = [shownBy(texts), shownBy(texts.filter(isDotted))];
    return ({ text }) => {
      const [reading = text, other] = read(text, field.dateOrder ?? (isDotted(text) ? ofDotted : ofAll));
      if (other === undefined)
        return { value: read(reading, field.dateOrder).join() === reading ? reading : text };
      return {
        value: text,
        problem: `"${text}" may mean ${reading} or ${other}, and the other dates do not show which. Give the field dateOrder: dmy (day first) or dateOrder: mdy (month first).`,
      };
    };
  },
};
