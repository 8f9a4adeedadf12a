import type { Ledger } from "../../answers/answer.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import type { FieldScore } from "../../scoring/item-score.ts";
import { obtain } from "../../support/collections.ts";
import { withQuickCompiling } from "../../support/v8-flags.ts";
import { type Attempt, attemptsOf } from "./attempts.ts";
import type { RunScore, Scoring } from "./scoring.ts";
import { costOf } from "./tally.ts";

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
  return withQuickCompiling(board.entries.length * board.items.length, () =>
    scoreAttempts(board, entry, attemptsOf(board, entry, ledger), scoring, "run"),
  );
}

/** As `scoreEntry`, for some of an entry's answers. */
export async function scoreAttempts(
  board: Board,
  entry: Entry,
  attempts: Attempt[],
  scoring: Scoring,
  scope: "run" | "items" = "items",
): Promise<ScoredEntry> {
  for (const attempt of attempts) attempt.reading = attempt.outcome.result?.read();
  const run = await scoring(attempts, entry, scope);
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

export function fieldOf({ score }: Attempt, name: string): FieldScore | undefined {
  return score && Object.hasOwn(score.fields, name) ? score.fields[name] : undefined;
}

/** A refusal or an unreadable reply leaves every field empty, and earns nothing where that happens to be right. */
export function isVoid({ reading }: Attempt): boolean {
  return reading !== undefined && reading.values === undefined;
}

/**
 * Each scored field's item scores, for comparing contenders. A field rightly left empty counts as 1 here:
 * were it skipped, a contender that invents a value would have no rival on that item.
 */
export function perField(board: Board, attempts: Attempt[]): Map<string, Float64Array> {
  const scoresOf = (name: string): Float64Array =>
    perItem(board, attempts, (attempt) => {
      const field = fieldOf(attempt, name);
      return field && (field.score ?? Number(!isVoid(attempt)));
    });
  const scored = Object.keys(board.fields).filter((name) => attempts.some((one) => fieldOf(one, name)));
  return new Map(scored.map((name) => [name, scoresOf(name)]));
}

/** What one pass over each item cost; NaN where it got no reply, or the cost is unknown. */
export function costPerItem(board: Board, attempts: Attempt[]): Float64Array {
  return perItem(board, attempts, (attempt) => attempt.outcome.result && costOf(attempt));
}

/** Numbers each item's source document, which intervals cluster by. */
export function documentsOf({ items }: Board): Int32Array {
  const numbers = new Map<string, number>();
  return Int32Array.from(items, ({ document }) => obtain(numbers, document, () => numbers.size));
}
