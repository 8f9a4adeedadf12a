import { sum } from "../support/collections.ts";
import { type Estimate, estimateMean, Z_95 } from "./interval.ts";
import { ROUNDING } from "./sign-flip.ts";
import { average } from "./spread.ts";

export interface BenchmarkResults {
  name: string;
  documents: ArrayLike<number>;
  /** Each id at most once. */
  contenders: readonly {
    id: string;
    scores: ArrayLike<number>;
    /** Of one pass over the benchmark; null if unknown. */
    costUsd: number | null;
    secondsPerItem: number | null;
  }[];
}

export interface OverallStanding {
  id: string;
  /** Null, and listed last, unless it ran more than half of the benchmarks. Equal scores share a rank. */
  rank: number | null;
  /** The mean over all counted benchmarks, with those it did not run estimated. */
  score: number | null;
  low: number | null;
  high: number | null;
  /** The counted benchmarks in which it has a score for at least half of the items. */
  benchmarks: string[];
  /**
   * RISE's figures, the means of cost / score and of time / score over all counted benchmarks. Null unless
   * known for more than half of them, and after a score of 0.
   */
  costPerPoint: number | null;
  secondsPerPoint: number | null;
  /** Those of the two in which some benchmark's figure is estimated. */
  estimated: ("costPerPoint" | "secondsPerPoint")[];
}

export interface Overall {
  /** Those counted: a benchmark that only one of several contenders ran compares nothing. */
  benchmarks: string[];
  standings: OverallStanding[];
}

interface Result {
  score: number;
  estimate: Estimate;
  costUsd: number | null;
  secondsPerItem: number | null;
}

/** Ranks across benchmarks, which weigh the same, so that skipping a hard one gains nothing. */
export function rankOverall(benchmarks: readonly BenchmarkResults[]): Overall {
  const ids = [...new Set(benchmarks.flatMap(({ contenders }) => contenders.map(({ id }) => id)))];
  const counted = benchmarks
    .map((benchmark) => ({ name: benchmark.name, results: resultsOf(benchmark) }))
    .filter(({ results }) => results.size >= Math.min(2, Math.max(1, ids.length)));
  const rows = ids.map((id) => counted.map(({ results }) => results.get(id)));
  const table = rows.map((row) => row.map((result) => result?.score ?? Number.NaN));
  const { filled, misfit } = fillGaps(table);
  const widest = rows.reduce((a, b) => (b.filter(Boolean).length > a.filter(Boolean).length ? b : a), []);
  const costs = meansPerPoint(rows, "costUsd");
  const times = meansPerPoint(rows, "secondsPerItem");

  const standings = rows.map((row, index): OverallStanding => {
    const names = counted.filter((_, column) => row[column]).map(({ name }) => name);
    const isComparable = row.some((result, column) => result && widest[column]);
    const [cost, time] = [costs[index], times[index]];
    return {
      id: ids[index] as string,
      rank: names.length > counted.length / 2 ? 1 : null,
      ...(isComparable
        ? combine(row, filled[index] as number[], misfit)
        : { score: null, low: null, high: null }),
      benchmarks: names,
      costPerPoint: cost?.mean ?? null,
      secondsPerPoint: time?.mean ?? null,
      estimated: [
        ...(cost?.isEstimated ? (["costPerPoint"] as const) : []),
        ...(time?.isEstimated ? (["secondsPerPoint"] as const) : []),
      ],
    };
  });
  const tier = ({ rank, benchmarks }: OverallStanding): number => (rank ? counted.length : benchmarks.length);
  standings.sort((a, b) => tier(b) - tier(a) || (b.score ?? -1) - (a.score ?? -1));
  standings.forEach((standing, place) => {
    const above = standings[place - 1];
    if (!above || standing.rank === null) return;
    standing.rank = (above.score ?? 0) - (standing.score ?? 0) <= ROUNDING ? above.rank : place + 1;
  });
  return { benchmarks: counted.map(({ name }) => name), standings };
}

/** Cost or time for one point of score; null if unknown, or at a score of 0. */
export function perPoint(amount: number | null, score: number | null): number | null {
  return amount === null || !score ? null : amount / score;
}

/** A gap is estimated like a score, but as a ratio, so that skipping a dear benchmark gains nothing. */
function meansPerPoint(
  rows: (Result | undefined)[][],
  figure: "costUsd" | "secondsPerItem",
): ({ mean: number; isEstimated: boolean } | undefined)[] {
  const table = rows.map((row) =>
    row.map((result) => (result && perPoint(result[figure], result.score)) ?? Number.NaN),
  );
  const logarithms = table.map((row) => row.map((value) => (value > 0 ? Math.log(value) : Number.NaN)));
  const { filled } = fillGaps(logarithms, (value) => value);
  return table.map((row, index) => {
    const known = average(row);
    if (known.count <= row.length / 2 || rows[index]?.some((result) => result?.score === 0)) return undefined;
    const guess = (column: number): number => known.mean && Math.exp(filled[index]?.[column] as number);
    // A benchmark without anybody's figure stays NaN, and is left out for all alike.
    const { mean } = average(row.map((value, column) => (Number.isNaN(value) ? guess(column) : value)));
    return { mean, isEstimated: known.count < row.length };
  });
}

function resultsOf({ contenders, documents }: BenchmarkResults): Map<string, Result> {
  const estimates = contenders.map(({ scores }) => estimateMean(scores, documents));
  const most = Math.max(1, ...estimates.map(({ items }) => items));
  const { filled } = fillGaps(contenders.map(({ scores }) => scores));
  const results = new Map<string, Result>();
  contenders.forEach(({ id, costUsd, secondsPerItem }, index) => {
    const estimate = estimates[index] as Estimate;
    if (estimate.items < most / 2) return;
    results.set(id, { score: average(filled[index] as number[]).mean, estimate, costUsd, secondsPerItem });
  });
  return results;
}

/** Adds the benchmarks' own uncertainty, and that of the estimated ones, in squares. */
function combine(
  row: (Result | undefined)[],
  scores: number[],
  misfit: number,
): Pick<Estimate, "score" | "low" | "high"> {
  const score = average(scores).mean;
  if (!row.some((result) => result && result.estimate.low !== null)) return { score, low: null, high: null };
  const skipped = scores.filter((_, column) => !row[column]);
  // All estimates share the error in the contender's level, hence the second term.
  const guess =
    Z_95 * misfit * Math.sqrt(skipped.length + skipped.length ** 2 / (row.length - skipped.length));
  const extent = (end: "low" | "high", limit: number): number => {
    const own = row.map((result) =>
      result ? (result.estimate[end] ?? limit) - (result.estimate.score ?? 0) : 0,
    );
    const room = sum(skipped.map((value) => Math.abs(limit - value)));
    return Math.hypot(...own, skipped.length > 0 ? Math.min(guess, room) : 0) / row.length;
  };
  return { score, low: Math.max(0, score - extent("low", 0)), high: Math.min(1, score + extent("high", 1)) };
}

/**
 * Replaces each NaN by the row's level plus the column's ease, fitted to the known cells by least
 * squares. `misfit` is how far known cells stray from that fit, and infinite if too few can tell.
 */
function fillGaps(
  table: readonly ArrayLike<number>[],
  bounded = (value: number): number => Math.min(1, Math.max(0, value)),
): { filled: number[][]; misfit: number } {
  const rows = table.map((row) => Array.from(row));
  if (!rows.some((row) => row.some(Number.isNaN))) return { filled: rows, misfit: 0 };
  let levels = rows.map((row) => average(row).mean);
  let eases: number[] = [];
  for (let round = 0, moved = true; moved && round < 500; round++) {
    const before = levels;
    eases = (rows[0] as number[]).map(
      (_, column) =>
        average(rows.map((row, index) => (row[column] as number) - (before[index] as number))).mean,
    );
    levels = rows.map((row) => average(row.map((value, column) => value - (eases[column] as number))).mean);
    moved = levels.some((level, index) => Math.abs(level - (before[index] as number)) > 1e-7);
  }
  const fitted = (index: number, column: number): number =>
    (levels[index] as number) + (eases[column] as number);
  const squares = average(
    rows.flatMap((row, index) => row.map((value, at) => (value - fitted(index, at)) ** 2)),
  );
  const freedom = squares.count - average(levels).count - average(eases).count + 1;
  return {
    filled: rows.map((row, index) =>
      row.map((value, at) => (Number.isNaN(value) ? bounded(fitted(index, at)) : value)),
    ),
    misfit:
      freedom < 5 ? Number.POSITIVE_INFINITY : Math.sqrt((squares.mean * squares.count) / (freedom - 2)),
  };
}
