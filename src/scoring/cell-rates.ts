import { sum } from "../support/collections.ts";
import type { CellCounts, TextErrors } from "./item-score.ts";

/** Each is null where there is nothing to divide by. */
export interface CellRates {
  /** Right and rightly empty cells, of all cells. */
  accuracy: number | null;
  /** Right cells, of those that the answer filled. */
  precision: number | null;
  /** Right cells, of those that the truth fills. */
  recall: number | null;
  f1: number | null;
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

export function noCells(): CellCounts {
  return { right: 0, wrong: 0, missed: 0, invented: 0, rightlyEmpty: 0 };
}

export function noTextErrors(): TextErrors {
  return { characterEdits: 0, characters: 0, wordEdits: 0, words: 0 };
}

export function sumCells(all: Iterable<CellCounts>): CellCounts {
  const total = noCells();
  const classes = Object.keys(total) as (keyof CellCounts)[];
  for (const counts of all) for (const name of classes) total[name] += counts[name];
  return total;
}

/** A wrong cell counts against both precision and recall; a rightly empty one enters neither. */
export function cellRates({ right, wrong, missed, invented, rightlyEmpty }: CellCounts): CellRates {
  return {
    accuracy: ratio(right + rightlyEmpty, right + wrong + missed + invented + rightlyEmpty),
    precision: ratio(right, right + wrong + invented),
    recall: ratio(right, right + wrong + missed),
    f1: ratio(2 * right, 2 * (right + wrong) + missed + invented),
  };
}

/** F1 of all cells together, given each field's counts. */
export function microF1(byField: Iterable<CellCounts>): number | null {
  return cellRates(sumCells(byField)).f1;
}

/** The mean F1 of the fields that have one. */
export function macroF1(byField: Iterable<CellCounts>): number | null {
  const scores = [...byField].flatMap((counts) => cellRates(counts).f1 ?? []);
  return ratio(sum(scores), scores.length);
}
