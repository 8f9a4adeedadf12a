import type { Fields, Values } from "../fields/field.ts";
import { isUnlabelled, memberNamed } from "../fields/loose-values.ts";
import { type Reading, readValue } from "../fields/read-value.ts";
import type { ItemContext } from "../fields/scalar-type.ts";
import { type Shape, shapeOf } from "../fields/shape.ts";
import type { Json } from "../support/json.ts";
import { anls } from "./anls.ts";
import { type Comparison, compareField, type ExplainedCell } from "./compare-field.ts";
import type { FieldScore, ItemScore } from "./item-score.ts";

export type { CellClass, ExplainedCell, RowPairing } from "./compare-field.ts";

/** A judge's verdicts on the answers to one item, by `verdictKey`. They reach the scorer as `context.verdicts`. */
export type Verdicts = Map<string, boolean>;

export function verdictKey(field: string, answer: Json): string {
  return JSON.stringify([field, answer]);
}

interface Labelled {
  name: string;
  shape: Shape;
  value: Json;
  reading: Reading;
}

/** An item's truth, parsed once for all contenders. */
export interface PreparedTruth {
  /** The labelled, scored fields. With none, the item is unlabelled and should not be scored. */
  readonly labelled: readonly Labelled[];
  readonly context: ItemContext | undefined;
}

export interface Scorer {
  prepare(truth: Values, context?: ItemContext): PreparedTruth;
  /** `undefined` stands for a refusal or an unparseable reply, which scores 0. */
  score(truth: PreparedTruth, answer: Values | undefined): ItemScore;
  /** The cells that `score` adds up. */
  explain(truth: PreparedTruth, answer: Values | undefined): ExplainedCell[];
}

export function createScorer(fields: Fields, options: { anls?: boolean } = {}): Scorer {
  const names = Object.keys(fields);
  const scored = Object.entries(fields).filter(([, field]) => field.score !== false);
  const given = (answer: Values | undefined, name: string): Json =>
    (answer && memberNamed(answer, name, names)) ?? null;

  function compare(
    field: Labelled,
    truth: PreparedTruth,
    answer: Values | undefined,
    explain: boolean,
  ): Comparison {
    const value = given(answer, field.name);
    const verdicts = truth.context?.verdicts as Verdicts | undefined;
    const context =
      field.shape.field.type === "judged"
        ? { isAccepted: verdicts?.get(verdictKey(field.name, value)) }
        : truth.context;
    const reading = readValue(field.shape, value, { isTruth: false, context });
    return compareField(field.shape, field.reading, reading, context, explain ? field.name : undefined);
  }

  function anlsOf({ labelled }: PreparedTruth, answer: Values): number {
    return anls(
      Object.fromEntries(labelled.map(({ name, value }) => [name, value])),
      Object.fromEntries(labelled.map(({ name }) => [name, given(answer, name)])),
    );
  }

  return {
    prepare(truth, context) {
      const labelled = scored.flatMap(([name, field]) => {
        const value = Object.hasOwn(truth, name) ? truth[name] : undefined;
        if (value === undefined || isUnlabelled(value)) return [];
        const shape = shapeOf(field);
        return [{ name, shape, value, reading: readValue(shape, value, { isTruth: true, context }) }];
      });
      return { labelled, context };
    },

    score(truth, answer) {
      const results: [string, FieldScore][] = [];
      let [earned, possible] = [0, 0];
      for (const field of truth.labelled) {
        const { result } = compare(field, truth, answer, false);
        results.push([field.name, result]);
        if (result.score === null) continue;
        const weight = field.shape.field.weight ?? 1;
        earned += weight * result.score;
        possible += weight;
      }
      const mean = possible > 0 ? earned / possible : 1;
      const item: ItemScore = { score: answer ? mean : 0, fields: Object.fromEntries(results) };
      if (options.anls) item.metrics = { anls: answer ? anlsOf(truth, answer) : 0 };
      return item;
    },

    explain: (truth, answer) =>
      truth.labelled.flatMap((field) => compare(field, truth, answer, true).explained),
  };
}
