import { sum } from "../../../support/collections.ts";
import { seededRandom, shuffled } from "../../../support/random.ts";

const MOST_FOLDS = 10;

/** The items in parts, so that members can be chosen on some and scored on the others. */
export interface Folds {
  count: number;
  /** For each item. The pages of one document are in one fold: they would give each other away. */
  of: Int32Array;
}

/** `documents` numbers each item's source from 0. Only those that are `isAnswered` count towards the folds. */
export function foldsOf(documents: Int32Array, isAnswered: (index: number) => boolean): Folds {
  const answered = new Set(documents.filter((_, index) => isAnswered(index)));
  const count = Math.min(MOST_FOLDS, answered.size);
  const dealt = new Map(shuffled([...answered], seededRandom(1)).map((one, at) => [one, at % count]));
  return { count, of: documents.map((document) => dealt.get(document) ?? 0) };
}

/** A figure added up fold by fold. */
export class FoldMeans {
  readonly #sums: Float64Array;
  readonly #counts: Float64Array;

  constructor(folds: number) {
    this.#sums = new Float64Array(folds);
    this.#counts = new Float64Array(folds);
  }

  add(fold: number, value: number): void {
    this.#sums[fold] = (this.#sums[fold] ?? 0) + value;
    this.#counts[fold] = (this.#counts[fold] ?? 0) + 1;
  }

  /** The mean outside one fold; over all items if there is no such fold. */
  without(fold: number): number {
    const outside = (values: Float64Array): number => sum(values) - (values[fold] ?? 0);
    const count = outside(this.#counts);
    return count === 0 ? Number.NEGATIVE_INFINITY : outside(this.#sums) / count;
  }
}
