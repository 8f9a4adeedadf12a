import { sum } from "../../../support/collections.ts";
import type { Value } from "../python-json.ts";
import { leaves, stepsOf, valueAt } from "./leaves.ts";
import { mean, rates, reaches, round } from "./primitives.ts";
import { column, type ScoreAnswer, type Scorer } from "./scorer.ts";

const THRESHOLD = 0.92;

interface Rules {
  isIgnored(path: string): boolean;
  isEmpty(value: Value): boolean;
}

/** Whatever stands before a dot in one of `paths`. A bracket does not count. */
function parentsOf(paths: string[]): Set<string> {
  const parents = new Set<string>();
  for (const path of paths) {
    for (let dot = path.indexOf("."); dot !== -1; dot = path.indexOf(".", dot + 1)) {
      parents.add(path.slice(0, dot));
    }
  }
  return parents;
}

/** F1 over the leaves of both sides, lists being compared by position. */
export function leafF1(truth: Value, { isIgnored, isEmpty }: Rules): ScoreAnswer {
  const cellAt = (path: string): { path: string; steps: string[]; expected: Value } => {
    const steps = stepsOf(path);
    return { path, steps, expected: valueAt(truth, steps) };
  };
  const truthPaths = leaves(truth);
  const scoredPaths = [...truthPaths].filter((path) => !isIgnored(path));
  const truthParents = parentsOf(scoredPaths);
  const truthCells = scoredPaths.filter((path) => !truthParents.has(path)).map(cellAt);

  return (answer) => {
    const added = [...leaves(answer, truth)].filter((path) => !truthPaths.has(path));
    const scoredAdded = added.filter((path) => !isIgnored(path));
    const addedParents = parentsOf(scoredAdded);
    const counts = { tp: 0, fp: 0, fn: 0 };
    const addedCells = scoredAdded.filter((path) => !truthParents.has(path)).map(cellAt);
    for (const { path, steps, expected } of truthCells.concat(addedCells)) {
      if (addedParents.size > 0 && addedParents.has(path)) continue;
      const given = valueAt(answer, steps);
      const [isGiven, isExpected] = [!isEmpty(given), !isEmpty(expected)];
      if (isGiven && isExpected && reaches(given, expected, THRESHOLD)) {
        counts.tp++;
      } else {
        if (isGiven) counts.fp++;
        if (isExpected) counts.fn++;
      }
    }
    const { precision, recall, f1 } = rates(counts);
    return {
      f1_score: round(f1, 2),
      precision,
      recall,
      true_positives: counts.tp,
      false_positives: counts.fp,
      false_negatives: counts.fn,
      total_fields: truthPaths.size + added.length,
    };
  };
}

export const pooledF1: Omit<Scorer, "forItem"> = {
  run(items) {
    const tp = sum(column(items, "true_positives"));
    const fp = sum(column(items, "false_positives"));
    const fn = sum(column(items, "false_negatives"));
    const { precision, recall, f1 } = rates({ tp, fp, fn });
    return {
      f1_micro: f1,
      f1_macro: mean(column(items, "f1_score")),
      micro_precision: precision,
      micro_recall: recall,
      total_instances: items.length,
      total_tp: tp,
      total_fp: fp,
      total_fn: fn,
    };
  },
  ranking: { metric: "f1_macro", ofItem: (item) => item.f1_score ?? 0 },
};
