import { isObject, type Json, type JsonObject } from "../../../support/json.ts";

/** What a scorer is told of one answer. */
export interface AnswerToScore {
  item: string;
  /** The labelled fields only. */
  truth: JsonObject;
  /** Every declared field: null where the model gave nothing. */
  answer: JsonObject;
  /** The model's raw reply. */
  reply: string;
  variables: Record<string, string>;
  /** The paths of the item's files. */
  documents: string[];
}

/** What a scorer says of an answer or a run. */
export interface Marks {
  /** From 0 to 1, higher being better. */
  score: number;
  /** Any further figures. */
  metrics?: Record<string, number>;
}

/** What a scorer is told of one contender's pass over the items. */
export interface RunToScore {
  items: (Pick<AnswerToScore, "item" | "truth" | "answer"> & Required<Marks>)[];
}

/** One line to a scorer, which answers each with a line that repeats its `id`. */
export type Question =
  ({ kind: "item" } & AnswerToScore) | ({ kind: "run" } & RunToScore) | { kind: "exports" };

function shown(value: Json | undefined): string {
  return JSON.stringify(value)?.slice(0, 80) ?? "nothing";
}

/** What is wrong with the marks in a scorer's line, if anything. For a run, metrics alone will do. */
export function faultInMarks({ score, metrics }: JsonObject, kind: Question["kind"]): string | undefined {
  const isScore = typeof score === "number" && score >= 0 && score <= 1;
  const isNeeded = kind === "item" || (kind === "run" && metrics === undefined);
  if (!isScore && (isNeeded || score !== undefined))
    return `gave ${shown(score)} as the score, which must be a number from 0 to 1`;
  if (metrics !== undefined && !isObject(metrics))
    return `gave ${shown(metrics)} as the metrics, which must be numbers by name, as in { "errors": 2 }`;
  const [name, value] = Object.entries(metrics ?? {}).find(([, figure]) => !Number.isFinite(figure)) ?? [];
  return name === undefined
    ? undefined
    : `gave ${shown(value)} as the metric "${name}", which must be a number`;
}
