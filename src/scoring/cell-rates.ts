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

function addUp<K extends string>(
  total: Record<K, number>,
  all: Iterable<Record<K, number>>,
): Record<K, number> {
  const keys = Object.keys(total) as K[];
  for (const counts of all) for (const key of keys) total[key] += counts[key];
  return total;
}

export function noCells(): CellCounts {
  return { right: 0, wrong: 0, missed: 0, invented: 0, rightlyEmpty: 0 };
}

export function noTextErrors(): TextErrors {
  return { characterEdits: 0, characters: 0, wordEdits: 0, words: 0 };
}

export function sumCells(all: Iterable<CellCounts>): CellCounts {
  return addUp(noCells(), all);
}

export function sumTextErrors(all: Iterable<TextErrors>): TextErrors {
  return addUp(noTextErrors(), all);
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

/** Pooled CER and WER, which may exceed 1. With no truth text they are 0 for no output, and otherwise null. */
export function errorRates(all: Iterable<TextErrors>): { cer: number | null; wer: number | null } {
  const counted = [...all];
  const total = sumTextErrors(counted);
  const rate = (edits: number, length: number): number | null =>
    edits === 0 && counted.length > 0 ? 0 : ratio(edits, length);
  return { cer: rate(total.characterEdits, total.characters), wer: rate(total.wordEdits, total.words) };
}
