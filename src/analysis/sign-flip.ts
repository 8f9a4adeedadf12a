/** Scores that differ by less than this differ only by rounding. */
export const ROUNDING = 1e-10;
const EXACT_DOCUMENTS = 20;
const ENUMERATED_OUTLIERS = 6;

/**
 * The share of all ways to flip the signs of per-document differences whose sum is at least as far
 * from zero as the observed one. Exact while at most 20 documents differ, approximated above.
 */
export function signFlipPValue(differences: readonly number[]): number {
  const sizes: number[] = [];
  let signed = 0;
  for (const difference of differences) {
    if (Math.abs(difference) <= ROUNDING) continue;
    sizes.push(Math.abs(difference));
    signed += difference;
  }
  const observed = Math.abs(signed);
  if (observed <= ROUNDING) return 1;
  const tail =
    sizes.length <= EXACT_DOCUMENTS ? exactTail(sizes, observed) : approximateTail(sizes, observed);
  return Math.min(1, 2 * tail);
}

/** Meets in the middle: two lists of 1,024 sums stand for a million flips. */
function exactTail(sizes: number[], observed: number): number {
  const left = ascendingSums(sizes.slice(0, sizes.length >> 1));
  const right = ascendingSums(sizes.slice(sizes.length >> 1));
  let hits = 0;
  let first = right.length;
  for (const partial of left) {
    while (first > 0 && partial + (right[first - 1] as number) >= observed - ROUNDING) first--;
    hits += right.length - first;
  }
  return hits / 2 ** sizes.length;
}

function ascendingSums(sizes: number[]): number[] {
  let sums = [0];
  for (const size of sizes) {
    const merged: number[] = [];
    let minus = 0;
    for (const sum of sums) {
      while (minus < sums.length && (sums[minus] as number) - size <= sum + size) {
        merged.push((sums[minus++] as number) - size);
      }
      merged.push(sum + size);
    }
    sums = merged;
  }
  return sums;
}

/** A few total failures among small differences make the sum lumpy, so their flips are enumerated. */
function approximateTail(sizes: number[], observed: number, enumerable = ENUMERATED_OUTLIERS): number {
  let total = 0;
  let squares = 0;
  let largest = 0;
  for (const size of sizes) {
    total += size;
    squares += size * size;
    largest = Math.max(largest, size);
  }
  const sweep = 2 ** -sizes.length;
  if (observed > total + ROUNDING) return 0;
  if (observed >= total - ROUNDING) return sweep;
  if (observed <= ROUNDING - total) return 1;
  if (enumerable > 0 && largest ** 2 > squares / 7) {
    const rest = sizes.toSpliced(sizes.indexOf(largest), 1);
    const given = (flip: number): number => approximateTail(rest, observed - flip, enumerable - 1);
    return (given(largest) + given(-largest)) / 2;
  }
  // Sums of right-or-wrong differences move in steps, so the tail starts half a step earlier.
  const step = commonStep(sizes);
  const target = observed - step;
  const beyond = Math.max(sweep, saddlepointTail(sizes, squares, Math.abs(target), step));
  return target >= 0 ? beyond : 1 - beyond;
}

/** Barndorff-Nielsen's r*, which unlike random flips stays accurate at the tiny levels that Holm needs. */
function saddlepointTail(sizes: number[], squares: number, target: number, step: number): number {
  if (target < 0.05 * Math.sqrt(squares)) return normalTail(target / Math.sqrt(squares));

  let tilt = target / squares;
  let curvature = squares;
  for (let round = 0; round < 100; round++) {
    let slope = 0;
    curvature = 0;
    for (const size of sizes) {
      const tanh = 1 - 2 / (Math.exp(2 * tilt * size) + 1);
      slope += size * tanh;
      curvature += size * size * (1 - tanh * tanh);
    }
    const move = (target - slope) / curvature;
    if (!(move > 1e-4 * tilt)) break;
    tilt += move;
  }
  let cumulant = 0;
  for (const size of sizes) cumulant += tilt * size + Math.log((1 + Math.exp(-2 * tilt * size)) / 2);
  const root = Math.sqrt(2 * (tilt * target - cumulant));
  const standardised = (step > 0 ? Math.sinh(tilt * step) / step : tilt) * Math.sqrt(curvature);
  const chernoffBound = Math.exp((-root * root) / 2);
  return Math.min(chernoffBound, normalTail(Math.max(0, root + Math.log(standardised / root) / root)));
}

/** The largest number of which all sizes are multiples, or 0. */
function commonStep(sizes: number[]): number {
  let step = 0;
  for (const size of sizes) {
    let rest = size;
    while (rest > 1e-7) [step, rest] = [rest, step % rest];
    if (step < 1e-4) return 0;
  }
  return step;
}

/** Börjesson and Sundberg's formula: within 0.3% of the true tail for every z ≥ 0. */
function normalTail(z: number): number {
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI) / (0.661 * z + 0.339 * Math.sqrt(z * z + 5.51));
}
