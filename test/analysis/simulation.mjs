// Seeded populations and trials, shared by the tests and by bench/simulate.mjs.
import { readFileSync } from "node:fs";
import jstat from "jstat";

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const separate = (count) => times(count, (item) => item);
export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const pick = (values, random) => values[Math.floor(random() * values.length)];
const grid = (quantile) => times(1000, (step) => quantile((step + 0.5) / 1000));

// A population is a list of equally likely documents, each a list of item scores.
const single = (scores) => scores.map((score) => [score]);
export const rightOrWrong = (p) => single(grid((u) => Number(u < p)));
export const beta = (a, b) => single(grid((u) => jstat.beta.inv(u, a, b)));
export const rareZeros = (share) => single(grid((u) => (u < share ? 0 : 0.95 + 0.04 * u)));
export const clustered = (a, b, random) =>
  beta(a, b).map(([p]) => times(pick([1, 1, 2, 4, 12], random), () => Number(random() < p)));

export function sample(population, size, random) {
  const drawn = times(size, () => pick(population, random));
  const scores = [];
  const documents = [];
  drawn.forEach((items, document) => {
    scores.push(...items);
    documents.push(...items.map(() => document));
  });
  return { scores, documents };
}

/** How often `interval(scores, documents)` holds the population's mean, and its mean width. */
export function coverage(interval, population, size, trials, random) {
  const truth = mean(population.flat());
  const found = times(trials, () => {
    const { scores, documents } = sample(population, size, random);
    return interval(scores, documents);
  });
  return {
    covered: mean(found.map(({ low, high }) => Number(low <= truth && truth <= high))),
    width: mean(found.map(({ low, high }) => high - low)),
  };
}

export function raceTrials(replayRace, fieldOf, trials) {
  const races = times(trials, (seed) => {
    const field = fieldOf(seed);
    const means = field.map(mean);
    const { winner, requests, gridRequests, decided } = replayRace(field, separate(field[0].length), {
      seed,
    });
    return { regret: Math.max(...means) - means[winner], share: requests / gridRequests, decided };
  });
  return {
    near: mean(races.map(({ regret }) => Number(regret <= 0.01))),
    regret: mean(races.map(({ regret }) => regret)),
    share: mean(races.map(({ share }) => share)),
    decided: mean(races.map(({ decided }) => Number(decided))),
  };
}

/**
 * 34 related models around ten real runs. Each invented one takes every item's score from some real
 * run, and `nearTop` of them lie at random within 0.04 of the best.
 */
export function crowdedField(runs, nearTop, random) {
  const sorted = runs.toSorted((a, b) => mean(b) - mean(a));
  const working = sorted.slice(0, 7);
  const modelAt = (target) => {
    const scores = sorted[0].map((_, item) => pick(working, random)[item]);
    const rising = mean(scores) < target;
    let excess = (mean(scores) - target) * scores.length;
    while (excess < 0 === rising) {
      const item = Math.floor(random() * scores.length);
      const other = pick(working, random)[item];
      if (other > scores[item] !== rising) continue;
      excess += other - scores[item];
      scores[item] = other;
    }
    return scores;
  };
  const best = mean(sorted[0]);
  return [
    ...sorted,
    ...times(nearTop, () => modelAt(best - 0.04 * random())),
    ...times(24 - nearTop, () => modelAt(best - 0.04 - 0.12 * random())),
  ];
}

function riseScore(benchmark, scores) {
  if (!scores) return 0;
  if (benchmark === "book_advert_xml") return (scores.fuzzy ?? 0) / 100;
  if (benchmark !== "business_letters") return scores.f1_score ?? scores.fuzzy;
  const [right, invented, missed] = ["_tp", "_fp", "_fn"].map((kind) =>
    Object.entries(scores).reduce((total, [key, count]) => total + (key.endsWith(kind) ? count : 0), 0),
  );
  return right + invented + missed === 0 ? 1 : (2 * right) / (2 * right + invented + missed);
}

/** For each RISE benchmark, the item scores of the runs on its commonest set of items. */
export function riseRuns(file) {
  const benchmarks = {};
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    const { benchmark, date, test_id, item, scores } = JSON.parse(line);
    if (!item || benchmark.startsWith("test_")) continue;
    benchmarks[benchmark] ??= {};
    benchmarks[benchmark][date + test_id] ??= {};
    benchmarks[benchmark][date + test_id][item] = riseScore(benchmark, scores);
  }
  return Object.fromEntries(
    Object.entries(benchmarks).map(([name, byRun]) => {
      const sets = {};
      for (const run of Object.values(byRun)) {
        const items = Object.keys(run).sort();
        sets[items] ??= [];
        sets[items].push(items.map((item) => run[item]));
      }
      return [name, Object.values(sets).sort((a, b) => b.length - a.length)[0]];
    }),
  );
}
