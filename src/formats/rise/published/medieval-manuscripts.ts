import { arrayIn, byCodePoint, isDict, member, membersOf, type Value } from "../python-json.ts";
import { characterErrorRate, round, similarity, textForm, trim } from "./primitives.ts";
import type { Metrics, Scorer } from "./scorer.ts";
import { rankedByCer, textMeans, UNMATCHED } from "./text-means.ts";

/** A truth file maps folio labels to arrays of one folio. */
export function foliosIn(truth: Value): Value[] {
  return membersOf(truth)
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([, folios]) => arrayIn(folios)[0] ?? null);
}

function fieldsOf(folio: Value): string[] {
  const fields = ["folio", "text"];
  for (let n = 1; n <= 9 && member(folio, `addition${n}`) !== null; n++) fields.push(`addition${n}`);
  return fields;
}

function cell(folio: Value, field: string): Value {
  const value = member(folio, field) ?? "";
  return typeof value === "string" && trim(value) === "" ? "" : value;
}

function compareFolios(truth: Value, answer: Value): Metrics[] {
  return fieldsOf(truth).flatMap((field): Metrics[] => {
    if (!isDict(answer)) return [UNMATCHED];
    const [expected, given] = [cell(truth, field), cell(answer, field)];
    if (expected === "" && given === "") return field === "text" ? [{ fuzzy: 1, cer: 0 }] : [];
    return [
      {
        fuzzy: round(similarity(given, expected), 3),
        cer: round(characterErrorRate(textForm(expected) ?? "", textForm(given) ?? ""), 3),
      },
    ];
  });
}

export const medievalManuscripts: Scorer = {
  ...rankedByCer,
  forItem(truth) {
    const expected = foliosIn(truth);
    return (answer) => {
      const given = arrayIn(member(answer, "folios"));
      return textMeans(expected.flatMap((folio, index) => compareFolios(folio, given[index] ?? null)));
    };
  },
};
