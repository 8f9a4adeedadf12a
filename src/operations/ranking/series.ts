import { average } from "../../analysis/spread.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { groupBy } from "../../support/collections.ts";
import { costPerItem, perItem, type ScoredEntry } from "../results/scored-entry.ts";
import { secondsOf } from "../results/tally.ts";

/** What is kept of an entry once its answers are let go: a figure for each item, or NaN. */
export interface Series {
  entry: Entry;
  scores: Float64Array;
  costs: Float64Array;
  seconds: Float64Array;
  /** The scores of each repeat alone. */
  repeats: Float64Array[];
}

export interface BoardSeries {
  board: Board;
  series: Series[];
}

export function seriesOf(board: Board, { entry, attempts, scores }: ScoredEntry): Series {
  const repeats = [...groupBy(attempts, ({ repeat }) => repeat).values()];
  return {
    entry,
    scores,
    costs: costPerItem(board, attempts),
    seconds: perItem(board, attempts, (attempt) => attempt.outcome.result && secondsOf(attempt)),
    repeats:
      repeats.length > 1 ? repeats.map((own) => perItem(board, own, ({ score }) => score?.score)) : [scores],
  };
}

export function hasScores({ scores }: { scores: Float64Array }): boolean {
  return !scores.every(Number.isNaN);
}

/** For each item, the mean of the rows that have a figure for it. */
export function meanByItem(rows: Float64Array[], items: number): Float64Array {
  return Float64Array.from(
    { length: items },
    (_, item) => average(rows.map((row) => row[item] as number)).mean,
  );
}

/** The mean of the known figures; null if there is none. */
export function knownMean(values: ArrayLike<number>): number | null {
  const { count, mean } = average(values);
  return count > 0 ? mean : null;
}
