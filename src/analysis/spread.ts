export interface Spread {
  count: number;
  mean: number;
  /** The sample standard deviation; null for a single value. */
  deviation: number | null;
  min: number;
  median: number;
  p90: number;
  p95: number;
  p99: number;
  max: number;
}

/** How many values are not NaN, and their mean (NaN if there are none). */
export function average(values: ArrayLike<number>): { count: number; mean: number } {
  let count = 0;
  let total = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    if (Number.isNaN(value)) continue;
    total += value;
    count++;
  }
  return { count, mean: total / count };
}

/** The sample standard deviation of the values that are not NaN; null below two. */
export function standardDeviation(values: ArrayLike<number>): number | null {
  const { count, mean } = average(values);
  if (count < 2) return null;
  const squares = Array.from(values, (value) => (value - mean) ** 2);
  return Math.sqrt((average(squares).mean * count) / (count - 1));
}

/** Describes the values that are not NaN. Percentiles interpolate, as in R, NumPy and spreadsheets. */
export function spreadOf(values: ArrayLike<number>): Spread | null {
  const { count, mean } = average(values);
  if (count === 0) return null;
  // Typed arrays sort NaN last.
  const sorted = Float64Array.from(values).sort();
  const percentile = (share: number): number => {
    const place = share * (count - 1);
    const below = sorted[Math.floor(place)] as number;
    return below + (place % 1) * ((sorted[Math.ceil(place)] as number) - below);
  };
  return {
    count,
    mean,
    deviation: standardDeviation(values),
    min: percentile(0),
    median: percentile(0.5),
    p90: percentile(0.9),
    p95: percentile(0.95),
    p99: percentile(0.99),
    max: percentile(1),
  };
}
