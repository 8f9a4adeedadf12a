import { join } from "node:path";
import { FENCE } from "../../../answers/find-json.ts";
import type { Reading } from "../../../answers/read-reply.ts";
import type { Values } from "../../../fields/field.ts";
import { KEPT, readInputs } from "../../../formats/stanford/inputs.ts";
import { groundTruthAt } from "../../../formats/stanford/known-fields.ts";
import { exactAccuracy, hasExactRule } from "../../../formats/stanford/published/exact.ts";
import { gradedField, gradedScore } from "../../../formats/stanford/published/graded.ts";
import type { Board } from "../../../run/board.ts";
import type { ItemScore } from "../../../scoring/item-score.ts";
import { isObject, type Json, type JsonObject } from "../../../support/json.ts";
import type { Workspace } from "../../workspace.ts";
import type { Scoring } from "../scoring.ts";

/** A reply that needs more mending than that is a failed call to Stanford's scripts, and is not counted. */
function isParsed({ outcome, repairs }: Reading): boolean {
  return outcome === "read" && repairs.every((repair) => repair === FENCE);
}

/** The graded rules where the benchmark has a scoring block, and otherwise the exact rule of its name. */
export async function createScoring({ project }: Workspace, board: Board): Promise<Scoring> {
  const name = board.benchmark.config.published?.replace(/^stanford\//, "") ?? "";
  const { benchmarks } = readInputs(join(project.root, KEPT));
  const graded = Object.values(benchmarks.find((one) => one.name === name)?.ground_truth ?? {});

  function scoreOf(values: Values, record: JsonObject): ItemScore | undefined {
    const given = (field: string): Json => (Object.hasOwn(values, field) ? (values[field] ?? null) : null);
    const fields = graded.flatMap(({ gt_field, output_field, type, weight }) => {
      const truth = groundTruthAt(record, gt_field);
      return truth === undefined ? [] : [{ score: gradedField(type, given(output_field), truth), weight }];
    });
    const truth = hasExactRule(name) ? groundTruthAt(record, name) : undefined;
    const exact = truth === undefined ? undefined : { accuracy: exactAccuracy(name, given(name), truth) };
    const score = fields.length > 0 ? gradedScore(name, fields) : exact?.accuracy;
    return score === undefined ? undefined : { score, fields: {}, metrics: exact };
  }

  return async (attempts) => {
    for (const attempt of attempts) {
      const { reading, item } = attempt;
      const record = board.truth.raw(item.id);
      if (reading?.values && isParsed(reading) && isObject(record))
        attempt.score = scoreOf(reading.values, record);
    }
    return undefined;
  };
}
