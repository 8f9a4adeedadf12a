import { munkres } from "munkres";

export type Pair = [row: number, column: number];
export type Benefit = (row: number, column: number) => number;

const NEGLIGIBLE = 1e-12;
const GUESSES = 4;

/** The costs (negated benefits) of all pairs, which start as bounds and are worked out on demand. */
class CostTable {
  readonly costs: number[][] = [];
  readonly #known: Uint8Array;
  readonly #columns: number;
  readonly #benefit: Benefit;

  constructor(rows: number, columns: number, benefit: Benefit, atMost: Benefit) {
    this.#known = new Uint8Array(rows * columns).fill(atMost === benefit ? 1 : 0);
    this.#columns = columns;
    this.#benefit = benefit;
    for (let row = 0; row < rows; row++) {
      const costs: number[] = [];
      for (let column = 0; column < columns; column++) costs.push(-atMost(row, column));
      this.costs.push(costs);
    }
  }

  /** Replaces a bound by the cost itself, and says whether there was one to replace. */
  learn(row: number, column: number): boolean {
    const costs = this.costs[row];
    if (!costs || costs[column] === 0 || this.#known[row * this.#columns + column]) return false;
    this.#known[row * this.#columns + column] = 1;
    costs[column] = -this.#benefit(row, column);
    return true;
  }

  /** Learns the costs in a row that may be as low as `limit`. */
  learnRow(row: number, limit = 0): void {
    const costs = this.costs[row] ?? [];
    for (let column = 0; column < costs.length; column++)
      if ((costs[column] ?? 0) <= limit) this.learn(row, column);
  }

  /** The column that a row would choose if it had no rivals. */
  favourite(row: number): number {
    const costs = this.costs[row] ?? [];
    for (let guess = 1; ; guess++) {
      let best = 0;
      for (let at = 1; at < costs.length; at++) if ((costs[at] ?? 0) < (costs[best] ?? 0)) best = at;
      if (!this.learn(row, best)) return best;
      if (guess === GUESSES) this.learnRow(row, costs[best]);
    }
  }

  useful(pairs: Pair[]): Pair[] {
    return pairs.filter((pair) => (this.costs[pair[0]]?.[pair[1]] ?? 0) < -NEGLIGIBLE);
  }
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
    return turned.map((pair) => [pair[1], pair[0]]);
  }
  const table = new CostTable(rows, columns, benefit, atMost);
  const wanted = table.useful(table.costs.map((_, row) => [row, table.favourite(row)]));
  if (new Set(wanted.map((pair) => pair[1])).size === wanted.length) return wanted;

  for (let round = 1; ; round++) {
    const pairs = munkres(table.costs);
    const guessed = pairs.filter((pair) => table.learn(pair[0], pair[1]));
    if (guessed.length === 0) return table.useful(pairs);
    // Solving again and again would cost more than the benefits that it saves.
    for (const pair of round < GUESSES ? guessed : pairs) table.learnRow(pair[0]);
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
