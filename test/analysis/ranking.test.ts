import { expect, test } from "vitest";
import { frontier } from "../../src/analysis/frontier.ts";
import { rankOverall } from "../../src/analysis/overall.ts";
import { rankOrder, rankRanges } from "../../src/analysis/rank-ranges.ts";
import { spreadOf } from "../../src/analysis/spread.ts";
import { seededRandom } from "../../src/support/random.ts";
import { beta, mean, rightOrWrong, sample, separate, times } from "./simulation.mjs";

const steady = (score, count = 30) => times(count, () => score);

test("equal scores share a rank and a range, and a contender without scores has none", () => {
  expect(rankRanges([steady(0.5), steady(NaN), steady(0.9), steady(0.9)], separate(30))).toEqual([
    { rank: 3, best: 3, worst: 3, beats: [] },
    null,
    { rank: 1, best: 1, worst: 2, beats: [0] },
    { rank: 1, best: 1, worst: 2, beats: [0] },
  ]);
});

test("ten models cannot be told apart on fewer than 11 documents", () => {
  const worstOfBest = (count) =>
    rankRanges(
      times(10, (m) => steady(1 - m / 10, count)),
      separate(count),
    )[0].worst;
  // Leads of 0.1 to 0.3 pass the test on 11 documents, but stay fragile for longer.
  expect([worstOfBest(10), worstOfBest(11), worstOfBest(50)]).toEqual([10, 4, 1]);
});

test("easy items alone do not make a leader", () => {
  const easyOnly = [0.95, 0.95, NaN, NaN];
  expect(rankOrder([easyOnly, [1, 1, 0.4, 0.4], [0.9, 0.9, 0.2, 0.2]])).toEqual([1, 0, 2]);
});

test("hard items alone do not make a loser", () => {
  expect(
    rankOrder([
      [1, 0.2, 0.2, 0.2],
      [NaN, 0.3, 0.3, 0.3],
    ]),
  ).toEqual([1, 0]);
});

test("a contender with few items leads only if it is shown to be better", () => {
  const partial = (count) => times(100, (item) => (item < count ? 1 : NaN));
  expect(rankOrder([partial(3), steady(0.8, 100), steady(0.7, 100)])).toEqual([1, 0, 2]);
  expect(rankOrder([partial(20), steady(0.8, 100), steady(0.7, 100)])).toEqual([0, 1, 2]);
});

test.each([
  ["right-or-wrong", rightOrWrong(0.8)],
  ["skewed", beta(8, 1)],
])("ten equal models with %s scores give a false winner at most 5 times in 100", (_, population) => {
  const random = seededRandom(1);
  const fooled = times(1000, () => {
    const ranges = rankRanges(
      times(10, () => sample(population, 35, random).scores),
      separate(35),
    );
    return Number(ranges.some(({ best }) => best > 1));
  });
  expect(mean(fooled)).toBeLessThanOrEqual(0.05);
});

test("the frontier leaves out the beaten and the unpriced, and keeps ties", () => {
  const options = Object.entries({
    dear: [0.9, 5],
    beaten: [0.7, 2],
    cheap: [0.7, 1],
    twin: [0.7, 1],
    unpriced: [1, null],
    free: [0.2, 0],
  }).map(([id, [score, cost]]) => ({ id, score, cost }));
  expect(frontier(options).map(({ id }) => id)).toEqual(["free", "cheap", "twin", "dear"]);
});

test("a spread skips missing values and interpolates percentiles", () => {
  expect(spreadOf([10, NaN, 1, 3, 2])).toMatchObject({
    count: 4,
    mean: 4,
    median: 2.5,
    p90: expect.closeTo(7.9),
    max: 10,
    deviation: expect.closeTo(4.0825, 4),
  });
  expect([spreadOf([NaN]), spreadOf([1]).deviation]).toEqual([null, null]);
});

const benchmark = (name, scores, costUsd = 1) => ({
  name,
  documents: separate(30),
  contenders: Object.entries(scores).map(([id, score]) => ({
    id,
    scores: Array.isArray(score) ? score : steady(score),
    costUsd,
    secondsPerItem: 2,
  })),
});

test("overall, skipping the hard benchmark gains nothing, and one benchmark earns no rank", () => {
  const { benchmarks, standings } = rankOverall([
    benchmark("easy", { strong: 0.9, weak: 0.7, skipper: 0.8, once: 1 }),
    benchmark("middling", { strong: 0.8, weak: 0.6, skipper: 0.7 }),
    benchmark("hard", { strong: 0.4, weak: 0.2 }),
    benchmark("private", { weak: 1 }),
  ]);
  expect(benchmarks).toEqual(["easy", "middling", "hard"]);
  expect(standings).toMatchObject([
    {
      id: "strong",
      rank: 1,
      score: expect.closeTo(0.7),
      costPerPoint: expect.closeTo(1.62),
      secondsPerPoint: expect.closeTo(3.24),
    },
    {
      id: "skipper",
      rank: 2,
      score: expect.closeTo(0.6),
      benchmarks: ["easy", "middling"],
      estimated: ["costPerPoint", "secondsPerPoint"],
    },
    { id: "weak", rank: 3, score: expect.closeTo(0.5), estimated: [] },
    { id: "once", rank: null, costPerPoint: null },
  ]);
  const [strong, skipper] = standings.map(({ low, high }) => high - low);
  expect(skipper).toBeGreaterThan(strong);
});

test("overall, skipping the dear benchmark does not lower the cost per point", () => {
  const costs = (scores, last) =>
    rankOverall([benchmark("a", scores), benchmark("b", scores), benchmark("dear", last, 100)]).standings.map(
      ({ id, costPerPoint }) => [id, costPerPoint],
    );
  const all = { one: 0.5, other: 0.5, skipper: 0.5 };
  expect(Object.fromEntries(costs(all, { one: 0.5, other: 0 }))).toEqual({
    one: expect.closeTo(68),
    skipper: expect.closeTo(68),
    other: null,
  });
});

test("overall, ties are ties, unknown costs stay unknown and a few items are no result", () => {
  const few = times(30, (item) => (item < 3 ? 1 : NaN));
  expect(rankOverall([benchmark("only", { few, a: 0.5, b: 0.5 }, null)]).standings).toMatchObject([
    { id: "a", rank: 1, costPerPoint: null },
    { id: "b", rank: 1 },
    { id: "few", rank: null, score: null },
  ]);
  expect(rankOverall([])).toEqual({ benchmarks: [], standings: [] });
});

test("overall intervals cover the score that a model would get on every benchmark", () => {
  const random = seededRandom(3);
  const covered = times(150, () => {
    const truth = times(8, (m) => times(6, (b) => 0.1 + m / 30 + b / 15 + 0.3 * random()));
    const results = times(6, (b) => {
      const present = separate(8).filter(() => random() < 0.7);
      const marks = (m) => times(30, () => Number(random() < truth[m][b]));
      return benchmark(`${b}`, Object.fromEntries(present.map((m) => [m, marks(m)])));
    });
    const { benchmarks, standings } = rankOverall(results);
    return standings
      .filter(({ rank }) => rank)
      .map(({ id, low, high }) => {
        const score = mean(benchmarks.map((b) => truth[id][b]));
        return Number(low <= score && score <= high);
      });
  });
  expect(mean(covered.flat())).toBeGreaterThan(0.92);
});
