import type { Value } from "../python-json.ts";

/** Figures under RISE's own names. */
export type Metrics = Record<string, number>;

export interface ItemContext {
  item: string;
  /** Another file beside the truths, such as persons.json. */
  readFile(name: string): Value;
}

/** Gives null where RISE's scorer stops with an error. */
export type ScoreAnswer = (answer: Value) => Metrics | null;

export interface Scorer {
  /** Does once whatever derives from the truth alone. */
  forItem(truth: Value, context: ItemContext): ScoreAnswer;
  /** `items` are in code-point order of their ids. */
  run(items: Metrics[]): Record<string, number | string>;
  /** The run's metric by which RISE ranks, and an item's counterpart to it in 0..1. */
  ranking?: { metric: string; ascending?: boolean; ofItem(item: Metrics): number };
}

export function column(items: Metrics[], name: string): number[] {
  return items.map((item) => item[name] ?? 0);
}
