import fc from "fast-check";
import jstat from "jstat";
import { expect, test } from "vitest";
import { aboveMinimum, withinMargin } from "../../src/analysis/good-enough.ts";
import { summarise } from "../../src/analysis/interval.ts";
import { comparePaired, documentsToDetect } from "../../src/analysis/paired.ts";
import { signFlipPValue } from "../../src/analysis/sign-flip.ts";
import { seededRandom } from "../../src/support/random.ts";
import { coverage, rareZeros, separate, times } from "./simulation.mjs";

const steady = (score, count) => times(count, () => score);
const compare = (a, b) => comparePaired(a, b, separate(a.length));

test("six small wins and ties pass a t test but not the sign-flip test", () => {
  const gaps = [0.05, 0, 0.1, 0.1, 0.05, 0.15];
  const { mean, standardError } = summarise(gaps, separate(6));
  const reach = jstat.studentt.inv(0.975, 5) * standardError;
  expect(standardError).toBeCloseTo(0.02141, 5);
  expect([mean - reach, mean + reach]).toEqual([expect.closeTo(0.02, 4), expect.closeTo(0.13, 4)]);
  expect(2 * jstat.studentt.cdf(-mean / standardError, 5)).toBeCloseTo(0.0172, 4);
  expect(compare(gaps, steady(0, 6))).toMatchObject({
    verdict: "unclear",
    pValue: 0.0625,
    wins: 5,
    losses: 0,
    ties: 1,
    documentsNeeded: 53,
  });
});

test("right-or-wrong scores get McNemar's exact test, however many agree", () => {
  const a = [...steady(1, 8), 0, ...steady(1, 40)];
  const b = [...steady(0, 8), 1, ...steady(1, 40)];
  expect(compare(a, b)).toMatchObject({ pValue: expect.closeTo(0.0391, 4), wins: 8, losses: 1 });
  expect(compare([...a, ...a], [...b, ...b]).verdict).toBe("better");
  expect(compare([...b, ...b], [...a, ...a]).verdict).toBe("worse");
});

test("a gap of 0.05 with deviation 0.15 needs 71 documents", () => {
  expect(documentsToDetect(0.05, 0.15)).toBe(71);
});

test("comparisons that cannot be made are named", () => {
  expect(compare([1, NaN], [NaN, 1])).toMatchObject({ verdict: "no-shared-items", difference: null });
  expect(comparePaired([1, 1], [0, 0], [4, 4])).toMatchObject({ verdict: "one-document", low: null });
  expect(compare([0.1 + 0.2, 1], [0.3, 1])).toMatchObject({ verdict: "identical", difference: 0, pValue: 1 });
});

test("a small steady lead is fragile until enough documents rule out rare failures", () => {
  expect(compare(steady(0.97, 20), steady(0.95, 20))).toMatchObject({ verdict: "unclear", fragile: true });
  const { documentsNeeded } = compare(steady(0.97, 20), steady(0.95, 20));
  expect(compare(steady(0.97, documentsNeeded), steady(0.95, documentsNeeded)).verdict).toBe("better");
  expect(compare(steady(0.97, 250), steady(0.95, 250))).toMatchObject({ verdict: "better", fragile: false });
});

test.each([5, 20, 35, 250])("the interval covers a steady lead with rare zeros on %i documents", (size) => {
  const gaps = rareZeros(0.03).map(([score]) => [score - 0.95]);
  const interval = (values, documents) => comparePaired(values, steady(0, size), documents);
  expect(coverage(interval, gaps, size, 400, seededRandom(size)).covered).toBeGreaterThanOrEqual(0.92);
});

test("verdict, interval and p-value agree, and nothing is NaN", () => {
  const score = fc.oneof(
    fc.constantFrom(0, 1, NaN),
    fc.nat(1000).map((n) => n / 1000),
  );
  const items = fc.array(fc.tuple(score, score, fc.nat(60)), { maxLength: 80, size: "max" });
  const property = fc.property(items, fc.constantFrom(1, 0.7, 0), (rows, handicap) => {
    const [a, b, documents] = times(3, (column) => rows.map((row) => row[column]));
    const result = comparePaired(
      a,
      b.map((value) => value * handicap),
      documents,
    );
    expect(Object.values(result)).not.toContain(NaN);
    const { verdict, low, high, difference, pValue } = result;
    if (pValue === null) return;
    expect(low <= difference && difference <= high && low < high).toBe(true);
    expect([verdict === "better", verdict === "worse"]).toEqual([low > 0, high < 0]);
    expect(pValue <= 0.05).toBe(low > 0 || high < 0 || result.fragile);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

/** The exact p-value of whole-number differences, by convolution. */
function convolved(gaps) {
  const total = jstat.sum(gaps.map(Math.abs));
  let chances = new Float64Array(2 * total + 1).fill(1, total, total + 1);
  for (const gap of gaps) {
    const before = chances;
    chances = before.map((_, at) => ((before[at - gap] ?? 0) + (before[at + gap] ?? 0)) / 2);
  }
  const observed = Math.abs(jstat.sum(gaps));
  return chances.reduce((p, chance, at) => (Math.abs(at - total) >= observed ? p + chance : p), 0);
}

test.each([
  ["even", 16, 1e-9, (u) => Math.ceil(100 * u)],
  ["even", 24, 0.15, (u) => Math.ceil(100 * u)],
  ["even", 60, 0.05, (u) => Math.ceil(50 * u)],
  ["right-or-wrong", 40, 0.05, () => 1],
  ["mostly tiny", 35, 0.25, (u) => (u < 0.1 ? 100 : Math.ceil(5 * u))],
])("p-values of %s differences on %i documents are within %f of the exact ones", (_, count, error, size) => {
  const random = seededRandom(count);
  for (let trial = 0; trial < 60; trial++) {
    const gaps = times(count, () => size(random()) * (random() < 0.5 + trial / 150 ? 1 : -1));
    const exact = convolved(gaps);
    if (exact < 1e-6) continue;
    expect(Math.abs(signFlipPValue(gaps.map((gap) => gap / 100)) / exact - 1)).toBeLessThan(error);
  }
});

test("not shown to be worse on five items is not as good", () => {
  const within = (score, count) =>
    withinMargin(steady(score, count), steady(0.9, count), separate(count), 0.05);
  expect([within(0.9, 5), within(0.89, 200), within(0.7, 200)]).toEqual(["unclear", "shown", "shown-not"]);
  const above = (score, count) => aboveMinimum(steady(score, count), separate(count), 0.8);
  expect([above(1, 1), above(1, 5), above(1, 35), above(0.5, 35)]).toEqual([
    "unclear",
    "unclear",
    "shown",
    "shown-not",
  ]);
});
