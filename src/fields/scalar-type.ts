import type { Json, JsonObject } from "../support/json.ts";
import type { Field } from "./field.ts";
import type { Passage } from "./text/passage.ts";

/** What a type may need to know about the item, beyond the two values that it compares. */
export type ItemContext = Readonly<Record<string, unknown>>;

/** What a value means. `key` is equal for values that mean the same, and "" for nothing. */
export interface Meaning {
  key: string;
}

/** A type's rules, set up with one field's options. */
export interface Comparer<M extends Meaning = Meaning> {
  /** `text` is the cleaned spelling of `value`. Undefined if it is not of this type. */
  read(text: string, value: Json, context?: ItemContext): M | undefined;
  /** In 0..1. Without it, equal keys give 1 and others 0. */
  similarity?(truth: M, answer: M, context?: ItemContext): number;
  /** A quick upper bound on a slow `similarity`, which spares most of the work of pairing rows. */
  atMost?(truth: M, answer: M): number;
  /** The similarity from which a cell counts as right, if less than 1. */
  rightFrom?: number;
  /** Whether it can be seen to be wrong without the truth. */
  isBroken?(meaning: M): boolean;
  /** Transcriptions: the text that error rates are counted on. */
  passage?(meaning: M): Passage;
}

export interface Settled {
  value: Json;
  problem?: string;
}

export interface ScalarDefinition {
  /** The options that fit, besides those of every field. */
  options: (keyof Field)[];
  /** Completes `"x" is not ...`, with the remedy. */
  expected?(field: Field): string;
  /** JSON Schema of a filled value; a string if absent. Nothing that only affects comparison belongs here. */
  schema?(field: Field): JsonObject;
  comparer(field: Field): Comparer;
  /** The spelling of a value given in several `parts`, if this type can be. */
  join?(parts: string[], value: Json[] | JsonObject): string | undefined;
  /** Given all the readable truth of a field, returns what makes each value of it clean. */
  settler?(field: Field, column: readonly Spelling[]): (spelling: Spelling) => Settled;
}

export interface Spelling {
  text: string;
  value: Json;
}

/** With a `threshold`, a similarity is all or nothing. */
export function applyThreshold(similarity: number, threshold: number | undefined): number {
  if (threshold === undefined) return similarity;
  // 1 - 2/10 must reach 0.8, whatever the rounding.
  return similarity >= threshold - 1e-9 ? 1 : 0;
}

/** A spelling that can be read in more than one way. The likeliest comes first. */
export interface Readings extends Meaning {
  readings: string[];
}

/** The rules of a type whose values are right if they can be read as the same thing. */
export function compareReadings(read: (text: string, value: Json) => string[]): Comparer<Readings> {
  return {
    read(text, value) {
      const readings = read(text, value);
      return readings[0] === undefined ? undefined : { key: readings[0], readings };
    },
    similarity(truth, answer) {
      if (truth.key === answer.key) return 1;
      if (truth.readings.length + answer.readings.length === 2) return 0;
      return truth.readings.some((reading) => answer.readings.includes(reading)) ? 1 : 0;
    },
  };
}
