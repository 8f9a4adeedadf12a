import type { Json } from "../../support/json.ts";
import type { Field } from "../field.ts";
import { type NumberReading, readNumber } from "../read-number.ts";
import { compareReadings, type ScalarDefinition } from "../scalar-type.ts";
import { foldFor } from "../text/fold.ts";

function readerFor(field: Field): (text: string, value: Json) => NumberReading[] {
  const fold = foldFor({ ...field, ignore: [] });
  return (text, value) => (typeof value === "number" ? [{ value }] : readNumber(fold(text)));
}

/** Without the noise that a spreadsheet's arithmetic leaves in the last digits. */
function keyOf({ value }: NumberReading): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

export const number: ScalarDefinition = {
  options: [],
  expected: () => "one number. Correct it, or list it under empty if it stands for nothing",
  schema: () => ({ type: "number" }),
  comparer(field) {
    const read = readerFor(field);
    return compareReadings((text, value) => read(text, value).map(keyOf));
  },
  settler(field, column) {
    const read = readerFor(field);
    const clear = column.map(({ text, value }) => read(text, value)).filter(({ length }) => length === 1);
    const marks = new Set(clear.flatMap(([reading]) => reading?.mark ?? []));
    return ({ text, value }) => {
      const all = read(text, value);
      const [only, other] =
        all.length > 1 && marks.size === 1 ? all.filter(({ mark }) => mark && marks.has(mark)) : all;
      if (!only || !other) return { value: only?.value ?? value };
      const [small, large] = [only.value, other.value].sort((a, b) => Math.abs(a) - Math.abs(b));
      return {
        value,
        problem: `"${text}" may mean ${large} or ${small}, and the other values do not show which. Write ${large} or ${small?.toFixed(4)}.`,
      };
    };
  },
};
