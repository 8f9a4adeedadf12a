import { expect, test } from "vitest";
import { Race, replayRace } from "../../src/analysis/race.ts";
import { seededRandom } from "../../src/support/random.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { beta, crowdedField, raceTrials, riseRuns, sample, separate, times } from "./simulation.mjs";

function field(levels, count = 200) {
  const random = seededRandom(1);
  return levels.map((level) => times(count, () => level + 0.1 * (random() - 0.5)));
}

test("a clear winner is found early, and the record says who dropped whom", () => {
  expect(replayRace(field([0.3, 0.9, 0.75]), separate(200))).toMatchObject({
    winner: 1,
    decided: true,
    confidence: "clear",
    survivors: [1],
    dropped: [
      { contender: 0, by: 1, reason: "behind", afterItems: 5 },
      { contender: 2, by: 1, reason: "behind" },
    ],
    gridRequests: 600,
    tooFewItems: false,
  });
});

test("a live race asks for whole documents, once, and ends like its replay", () => {
  const scores = field([0.8, 0.82, 0.5]);
  const documents = times(200, (item) => item % 50);
  const known = scores.map(() => new Float64Array(200).fill(NaN));
  const race = new Race(3, documents, { seed: 4 });
  for (let round = race.next(); round; round = race.next()) {
    expect(race.result().confidence).toBe("none");
    expect(round.items.length).toBe(4 * new Set(round.items.map((item) => documents[item])).size);
    for (const contender of round.contenders) {
      for (const item of round.items) known[contender][item] = scores[contender][item];
    }
    race.record(known);
  }
  expect(race.result()).toEqual(replayRace(scores, documents, { seed: 4 }));
  expect(race.result().requests).toBe(known.flatMap((row) => [...row]).filter(Number.isFinite).length);
});

test("identical contenders, a lone one and a single item decide nothing", () => {
  const [scores] = field([0.8]);
  expect(replayRace([scores, scores], separate(200))).toMatchObject({
    decided: false,
    confidence: "near-best",
  });
  expect(replayRace([scores], separate(200))).toMatchObject({ winner: 0, decided: false });
  expect(replayRace([[0], [1]], [0])).toMatchObject({ survivors: [1, 0], decided: false, tooFewItems: true });
  expect(replayRace([[NaN], [NaN]], [0])).toMatchObject({ winner: null, confidence: "none" });
});

test("of equal scores the cheaper wins, and without shared items nobody does", () => {
  const [scores] = field([0.8]);
  expect(replayRace([scores, scores], separate(200), { costs: [2, 1] }).winner).toBe(1);
  const halves = [0, 1].map((half) => scores.map((score, item) => (item % 2 === half ? score : NaN)));
  const { confidence, unjudged } = replayRace(halves, separate(200));
  expect([confidence, unjudged.length]).toEqual(["none", 1]);
});

test("two equal models are seldom declared different", () => {
  const [skewed, random] = [beta(8, 1), seededRandom(1)];
  const equals = () => times(2, () => sample(skewed, 100, random).scores);
  expect(raceTrials(replayRace, equals, 300).decided).toBeLessThan(0.05);
});

test("a margin keeps a cheap contender that is close, but no dear, unpriced or poor one", () => {
  const scores = field([0.9, 0.87, 0.87, 0.87, 0.6]);
  const costs = [5, 1, 9, null, 1];
  expect(replayRace(scores, separate(200), { costs }).survivors).toEqual([0]);
  const { survivors, items } = replayRace(scores, separate(200), { costs, margin: 0.05 });
  expect([survivors, items < 200]).toEqual([[0, 1], true]);
});

test("an outage is not a wrong answer", () => {
  const [best, other] = field([0.9, 0.7]);
  const patchy = best.map((score, item) => (item % 3 === 0 ? NaN : score));
  expect(replayRace([other, patchy], separate(200))).toMatchObject({ winner: 1, decided: true });
  expect(replayRace([other, best.map(() => NaN)], separate(200))).toMatchObject({
    winner: 0,
    confidence: "none",
    dropped: [{ contender: 1, reason: "unanswered" }],
  });
});

describeWithShared("on RISE's library cards", () => {
  test.each([10, 34])("%i models race to within 0.01 of the best on an eighth of the requests", (models) => {
    const runs = riseRuns(shared("corpora/rise/expected-scores.jsonl")).library_cards;
    const fields = times(20, (seed) => (models === 10 ? runs : crowdedField(runs, 12, seededRandom(seed))));
    const { near, share } = raceTrials(replayRace, (seed) => fields[seed % 20], 300);
    expect(near).toBeGreaterThanOrEqual(0.95);
    expect(share).toBeLessThanOrEqual(1 / 8);
  });
});
