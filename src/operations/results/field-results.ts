import { type Estimate, estimateMean, estimateRatio } from "../../analysis/interval.ts";
import type { Board } from "../../run/board.ts";
import { type CellRates, cellRates, macroF1, microF1, sumCells } from "../../scoring/cell-rates.ts";
import type { CellCounts, FieldScore } from "../../scoring/item-score.ts";
import type { Attempt } from "./attempts.ts";
import { fieldOf, isVoid, perItem } from "./scored-entry.ts";

/** A figure with its 95% interval. */
export interface Figure {
  value: number | null;
  low: number | null;
  high: number | null;
}

export interface FieldResult extends Omit<CellRates, "accuracy"> {
  /** The mean over the items where the field is filled on either side. */
  score: Figure;
  /** The share of cells that are right or rightly empty. A reply without values has none. */
  accuracy: Figure;
  /** Over all repeats. */
  cells: CellCounts;
  /** For transcriptions, pooled over items. */
  cer?: Figure;
  wer?: Figure;
}

export interface FieldResults {
  fields: Record<string, FieldResult>;
  microF1: number | null;
  macroF1: number | null;
}

export const figureOf = ({ score, low, high }: Estimate): Figure => ({ value: score, low, high });

export function fieldResults(board: Board, attempts: Attempt[], documents: Int32Array): FieldResults {
  const results = Object.keys(board.fields).flatMap((name): [string, FieldResult][] => {
    const scored = attempts.flatMap((attempt) => fieldOf(attempt, name) ?? []);
    if (scored.length === 0) return [];
    type Count = (field: FieldScore, attempt: Attempt) => number | null | undefined;
    const each = (count: Count): Float64Array =>
      perItem(board, attempts, (attempt) => {
        const field = fieldOf(attempt, name);
        return field && count(field, attempt);
      });
    const ratio = (part: Count, whole: Count): Figure =>
      figureOf(estimateRatio(each(part), each(whole), documents));
    const cells = sumCells(scored.map((field) => field.cells));
    const result: FieldResult = {
      ...cellRates(cells),
      score: figureOf(
        estimateMean(
          each(({ score }) => score),
          documents,
        ),
      ),
      accuracy: ratio(
        ({ cells: { right, rightlyEmpty } }, attempt) => (isVoid(attempt) ? 0 : right + rightlyEmpty),
        ({ cells: { right, wrong, missed, invented, rightlyEmpty } }) =>
          right + wrong + missed + invented + rightlyEmpty,
      ),
      cells,
    };
    if (scored.some(({ text }) => text)) {
      result.cer = ratio(
        ({ text }) => text?.characterEdits,
        ({ text }) => text?.characters,
      );
      result.wer = ratio(
        ({ text }) => text?.wordEdits,
        ({ text }) => text?.words,
      );
    }
    return [[name, result]];
  });
  const counts = results.map(([, { cells }]) => cells);
  return { fields: Object.fromEntries(results), microF1: microF1(counts), macroF1: macroF1(counts) };
}
