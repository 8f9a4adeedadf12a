import fc from "fast-check";
import jstat from "jstat";
import { expect, test } from "vitest";
import { estimateMean, estimateRatio, summarise } from "../../src/analysis/interval.ts";
import { seededRandom } from "../../src/support/random.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { beta, clustered, coverage, rareZeros, riseRuns, separate, times } from "./simulation.mjs";

const SIZES = [5, 20, 35, 250];
const marks = (right, count) => times(count, (item) => Number(item < right));
const ofMarks = (right, count) => estimateMean(marks(right, count), separate(count));
const near = (value) => expect.closeTo(value, 4);

test("right-or-wrong scores get Wilson's interval", () => {
  expect(ofMarks(10, 10)).toMatchObject({ score: 1, low: near(0.7225), high: 1 });
  expect(ofMarks(30, 34)).toMatchObject({ low: near(0.7338), high: near(0.9533) });
});

test("the standard error is clustered by document, in whatever order the items come", () => {
  const scores = [1, 1, 1, 1, 0, 1, 0, 0, 0, 1, 1, 0];
  const documents = times(12, (item) => Math.floor(item / 3));
  expect(summarise(scores, documents)).toMatchObject({ mean: near(0.5833), standardError: near(0.2097) });
  expect(summarise(scores, separate(12)).standardError).toBeCloseTo(0.1486, 4);
  const mixed = summarise([1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0], [7, 9, 2, 4, 7, 9, 2, 4, 7, 9, 2, 4]);
  expect(mixed).toMatchObject({ documents: 4, standardError: near(0.2097) });
});

test("copies of a page do not narrow the interval", () => {
  const { low, high } = estimateMean([1, 0.5, 0.2], [0, 1, 2]);
  const doubled = estimateMean([1, 1, 0.5, 0.5, 0.2, 0.2], [0, 0, 1, 1, 2, 2]);
  expect(doubled).toMatchObject({ low: near(low), high: near(high), items: 6, documents: 3 });
});

test("one document has no interval, and no items no score", () => {
  const none = { low: null, high: null };
  expect(estimateMean([1, 0, NaN], [3, 3, 4])).toEqual({ score: 0.5, ...none, items: 2, documents: 1 });
  expect(estimateMean([NaN], [0])).toEqual({ score: null, ...none, items: 0, documents: 0 });
  expect(estimateRatio([2, 1], [0, 0], [0, 1])).toMatchObject({ score: null, ...none });
});

test("an interval holds its score, lies in 0..1 and has some width", () => {
  const score = fc.oneof(fc.constantFrom(0, 1, 0.97), fc.double({ min: 0, max: 1, noNaN: true }));
  const property = fc.property(score, score, fc.array(fc.tuple(score, fc.nat(5))), (first, second, rest) => {
    const items = [[first, 0], [second, 1], ...rest];
    const { score, low, high } = estimateMean(
      items.map(([x]) => x),
      items.map(([, d]) => d),
    );
    expect(low >= 0 && low <= score && score <= high && high <= 1 && high - low > 0.01).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a ratio pools its counts, and an error rate may exceed 1", () => {
  expect(estimateRatio([1, 0, 3], [10, 90, 0], [0, 1, 2]).score).toBe(0.04);
  expect(estimateRatio(marks(30, 34), marks(34, 34), separate(34))).toEqual(ofMarks(30, 34));
  const { score, low, high } = estimateRatio([6, 6], [1, 1], [0, 1]);
  expect([score, low < 6, high > 6]).toEqual([6, true, true]);
});

test.each(SIZES)("by enumeration, %i right-or-wrong items are covered 92 times in 100", (size) => {
  const intervals = times(size + 1, (right) => ofMarks(right, size));
  for (let p = 0.5; p < 0.9995; p += 0.001) {
    const chances = intervals.map(({ low, high }, right) =>
      low <= p && p <= high ? jstat.binomial.pdf(right, size, p) : 0,
    );
    expect(jstat.sum(chances), `p = ${p}`).toBeGreaterThan(0.92);
  }
});

function expectCovered(population, interval = estimateMean) {
  for (const size of SIZES) {
    expect(coverage(interval, population, size, 600, seededRandom(size)).covered).toBeGreaterThan(0.92);
  }
}

test.each([
  ["skewed", beta(2, 0.2)],
  ["U-shaped", beta(0.3, 0.3)],
  ["rarely zero", rareZeros(0.05)],
  ["clustered", clustered(1, 0.3, seededRandom(1))],
])("%s scores are covered", (_, population) => expectCovered(population));

test("a pooled error rate is covered when pages differ in length", () => {
  const random = seededRandom(2);
  expectCovered(beta(0.3, 3), (rates, documents) => {
    const lengths = rates.map(() => 50 + 3000 * random() ** 3);
    return estimateRatio(
      rates.map((rate, page) => rate * lengths[page]),
      lengths,
      documents,
    );
  });
});

describeWithShared("RISE's recorded scores", () => {
  test("are covered when resampled", () => {
    for (const run of riseRuns(shared("corpora/rise/expected-scores.jsonl")).library_cards) {
      expectCovered(run.map((score) => [score]));
    }
  });
});
