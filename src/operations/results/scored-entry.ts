import type { Ledger } from "../../answers/answer.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { obtain } from "../../support/collections.ts";
import { type Attempt, attemptsOf } from "./attempts.ts";
import type { RunScore, Scoring } from "./scoring.ts";

export interface ScoredEntry {
  entry: Entry;
  attempts: Attempt[];
  /** For each item of the board, the mean of its repeats; NaN where it has no score. */
  scores: Float64Array;
  run: RunScore | undefined;
}

/** Reads and scores one entry's stored answers. Large boards are gone through one entry at a time. */
export async function scoreEntry(
  board: Board,
  entry: Entry,
  ledger: Ledger,
  scoring: Scoring,
): Promise<ScoredEntry> {
  const attempts = attemptsOf(board, entry, ledger);
  for (const attempt of attempts) attempt.reading = attempt.outcome.result?.read();
  const run = await scoring(attempts, entry);
  return { entry, attempts, scores: perItem(board, attempts, ({ score }) => score?.score), run };
}

/** Averages a figure over each item's repeats; NaN where none of them has it. */
export function perItem(
  board: Board,
  attempts: Attempt[],
  figureOf: (attempt: Attempt) => number | null | undefined,
): Float64Array {
  const sums = new Float64Array(board.items.length);
  const counts = new Uint32Array(board.items.length);
  for (const attempt of attempts) {
    const figure = figureOf(attempt);
    if (figure === null || figure === undefined) continue;
    const { index } = attempt;
    sums[index] = (sums[index] ?? 0) + figure;
    counts[index] = (counts[index] ?? 0) + 1;
  }
  return sums.map((sum, index) => sum / (counts[index] ?? 0));
}

/** Numbers each item's source document, which intervals cluster by. */
export function documentsOf({ items }: Board): Int32Array {
  const numbers = new Map<string, number>();
  return Int32Array.from(items, ({ document }) => obtain(numbers, document, () => numbers.size));
}
