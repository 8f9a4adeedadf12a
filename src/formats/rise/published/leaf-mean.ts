import type { Value } from "../python-json.ts";
import { isMetadata, leaves, stepsOf, valueAt } from "./leaves.ts";
import { mean, similarity } from "./primitives.ts";
import { column, type ScoreAnswer, type Scorer } from "./scorer.ts";

/** The mean similarity over the truth's leaves. Whatever else the answer holds is free. */
export function leafMean(truth: Value, read: (value: Value) => Value = (value) => value): ScoreAnswer {
  const cells = [...leaves(truth)]
    .filter((path) => !isMetadata(path))
    .map(stepsOf)
    .map((steps) => ({ steps, expected: read(valueAt(truth, steps)) }));
  return (answer) => ({
    fuzzy: mean(cells.map(({ steps, expected }) => similarity(read(valueAt(answer, steps)), expected))),
  });
}

export const meanOfFuzzy: Omit<Scorer, "forItem"> = {
  run: (items) => ({ fuzzy: mean(column(items, "fuzzy")) }),
  ranking: { metric: "fuzzy", ofItem: (item) => item.fuzzy ?? 0 },
};
