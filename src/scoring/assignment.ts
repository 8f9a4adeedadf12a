import { munkres } from "munkres";

export type Pair = [row: number, column: number];
export type Benefit = (row: number, column: number) => number;

const NEGLIGIBLE = 1e-12;
const GUESSES = 4;

function indexOfLargest(values: Float64Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if ((values[at] ?? 0) > (values[best] ?? 0)) best = at;
  return best;
}

/**
 * The one-to-one pairs with the greatest summed benefit, without those that bring none. `atMost` is a
 * quick upper bound: a choice that is best even when all others get their bound needs no more `benefit`s.
 */
export function bestPairs(rows: number, columns: number, benefit: Benefit, atMost = benefit): Pair[] {
  if (rows === 0 || columns === 0) return [];
  if (rows > columns) {
    const turn =
      (of: Benefit): Benefit =>
      (row, column) =>
        of(column, row);
    const turned = bestPairs(columns, rows, turn(benefit), atMost === benefit ? undefined : turn(atMost));
    return turned.map(([column, row]) => [row, column]);
  }
  const known = new Uint8Array(rows * columns).fill(atMost === benefit ? 1 : 0);
  const all = new Float64Array(rows * columns);
  const table = Array.from({ length: rows }, (_, row) => all.subarray(row * columns, (row + 1) * columns));
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) all[row * columns + column] = atMost(row, column);

  /** Replaces a bound by the benefit itself, and says whether there was one to replace. */
  const learn = (row: number, column: number): boolean => {
    const at = row * columns + column;
    if (known[at] || all[at] === 0) return false;
    known[at] = 1;
    all[at] = benefit(row, column);
    return true;
  };
  let pairs = table.map((values, row): Pair => {
    let best = indexOfLargest(values);
    for (let guess = 0; guess < GUESSES && learn(row, best); guess++) best = indexOfLargest(values);
    const toBeat = learn(row, best) ? (values[best] ?? 0) : Number.POSITIVE_INFINITY;
    for (let column = 0; column < columns; column++) if ((values[column] ?? 0) >= toBeat) learn(row, column);
    return [row, indexOfLargest(values)];
  });
  const useful = ([row, column]: Pair): boolean => (all[row * columns + column] ?? 0) > NEGLIGIBLE;
  const wanted = pairs.filter(useful);
  if (new Set(wanted.map(([, column]) => column)).size === wanted.length) return wanted;

  for (let round = 1; ; round++) {
    pairs = munkres(table.map((values) => values.map((value) => -value)));
    const guessed = pairs.filter(([row, column]) => learn(row, column));
    if (guessed.length === 0) return pairs.filter(useful);
    // Solving again and again would cost more than the benefits that it saves.
    for (const row of round < GUESSES ? guessed.map(([row]) => row) : table.keys())
      for (let column = 0; column < columns; column++) learn(row, column);
  }
}

/** The pairs with the greatest summed benefit among those that keep both sides in order. */
export function bestPairsInOrder(rows: number, columns: number, benefit: Benefit, atMost = benefit): Pair[] {
  const [PAIR, SKIP_ROW, SKIP_COLUMN] = [0, 1, 2];
  const moves = new Uint8Array(rows * columns);
  let below = new Float64Array(columns + 1);
  for (let row = rows - 1; row >= 0; row--) {
    const totals = new Float64Array(columns + 1);
    for (let column = columns - 1; column >= 0; column--) {
      const [down, across, rest] = [below[column] ?? 0, totals[column + 1] ?? 0, below[column + 1] ?? 0];
      const skipping = Math.max(down, across);
      const gain = rest + atMost(row, column) >= skipping ? benefit(row, column) : 0;
      const pairs = gain > NEGLIGIBLE && rest + gain >= skipping;
      totals[column] = pairs ? rest + gain : skipping;
      moves[row * columns + column] = pairs ? PAIR : down >= across ? SKIP_ROW : SKIP_COLUMN;
    }
    below = totals;
  }
  const pairs: Pair[] = [];
  for (let row = 0, column = 0; row < rows && column < columns; ) {
    const move = moves[row * columns + column];
    if (move === PAIR) pairs.push([row, column]);
    if (move !== SKIP_COLUMN) row++;
    if (move !== SKIP_ROW) column++;
  }
  return pairs;
}
