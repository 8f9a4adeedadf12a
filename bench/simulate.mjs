// Prints the tables of docs/statistics.md. Build first.
// Usage: node bench/simulate.mjs [RISE's item scores, as JSON Lines]
import jstat from "jstat";
import { estimateMean, summarise } from "../dist/analysis/interval.js";
import { comparePaired } from "../dist/analysis/paired.js";
import { replayRace } from "../dist/analysis/race.js";
import { rankRanges } from "../dist/analysis/rank-ranges.js";
import { seededRandom } from "../dist/support/random.js";
import {
  beta,
  clustered,
  coverage,
  crowdedField,
  mean,
  raceTrials,
  rareZeros,
  rightOrWrong,
  riseRuns,
  sample,
  separate,
  times,
} from "../test/analysis/simulation.mjs";

const SIZES = [5, 20, 35, 250];
const TRIALS = 2000;
const random = seededRandom(1);
const rise = process.argv[2] ? riseRuns(process.argv[2]) : {};
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const bestRun = (runs) => runs.reduce((a, b) => (mean(b) > mean(a) ? b : a));

function printTable(header, rows) {
  console.log(
    `${[header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`,
  );
}

const tQuantiles = times(250, (freedom) => jstat.studentt.inv(0.975, freedom));
function tInterval(scores, documents) {
  const { mean, standardError, documents: count } = summarise(scores, documents);
  const reach = tQuantiles[count - 1] * standardError;
  return { low: Math.max(0, mean - reach), high: Math.min(1, mean + reach) };
}

const populations = {
  "Right or wrong, 50%": rightOrWrong(0.5),
  "Right or wrong, 80%": rightOrWrong(0.8),
  "Right or wrong, 95%": rightOrWrong(0.95),
  "Right or wrong, 99%": rightOrWrong(0.99),
  "Symmetric, Beta(2, 2)": beta(2, 2),
  "Skewed, Beta(8, 1)": beta(8, 1),
  "Very skewed, Beta(2, 0.2)": beta(2, 0.2),
  "U-shaped, Beta(0.3, 0.3)": beta(0.3, 0.3),
  "About 0.97, with 3% zeros": rareZeros(0.03),
  "About 0.97, with 10% zeros": rareZeros(0.1),
  "1 to 12 related items a document": clustered(1, 0.3, random),
  ...Object.fromEntries(
    ["library_cards", "company_lists", "book_advert_xml"]
      .filter((name) => rise[name])
      .map((name) => [`RISE ${name}, best run`, bestRun(rise[name]).map((score) => [score])]),
  ),
};
printTable(
  ["Scores", ...SIZES.map((size) => `${size} documents`)],
  Object.entries(populations).map(([name, population]) => [
    name,
    ...SIZES.map((size) => {
      const [ours, t] = [estimateMean, tInterval].map((interval) =>
        coverage(interval, population, size, TRIALS, seededRandom(size)),
      );
      return `${percent(ours.covered)} (${percent(t.covered)}) ×${(ours.width / t.width).toFixed(1)}`;
    }),
  ]),
);

const draw = (population) => sample(population, 1, random).scores[0];
const gapsBetween = (a, b) => times(5000, () => [draw(populations[a]) - draw(populations[b])]);
const againstZero = (gaps, documents) => comparePaired(gaps, new Float64Array(gaps.length), documents);
printTable(
  ["Difference", ...SIZES.map((size) => `${size} documents`)],
  Object.entries({
    "Right or wrong, 95% against 80%": gapsBetween("Right or wrong, 95%", "Right or wrong, 80%"),
    "Skewed against very skewed": gapsBetween("Skewed, Beta(8, 1)", "Very skewed, Beta(2, 0.2)"),
    "3% zeros against 10% zeros": gapsBetween("About 0.97, with 3% zeros", "About 0.97, with 10% zeros"),
    "0.02 ahead, but 3% zeros": rareZeros(0.03).map(([score]) => [score - 0.95]),
  }).map(([name, gaps]) => [
    name,
    ...SIZES.map((size) => percent(coverage(againstZero, gaps, size, TRIALS, random).covered)),
  ]),
);

printTable(
  ["Ten equal models", ...SIZES.map((size) => `${size} documents`)],
  ["Right or wrong, 80%", "Skewed, Beta(8, 1)", "About 0.97, with 10% zeros"].map((name) => [
    name,
    ...SIZES.map((size) => {
      const field = () => times(10, () => sample(populations[name], size, random).scores);
      const isFooled = () => rankRanges(field(), separate(size)).some(({ beats }) => beats.length > 0);
      return percent(mean(times(TRIALS / 4, () => Number(isFooled()))));
    }),
  ]),
);

const fields = rise.library_cards ? [["RISE library_cards, published scores", () => rise.library_cards]] : [];
for (const nearTop of rise.library_cards ? [6, 12, 18] : []) {
  const crowded = times(50, () => crowdedField(rise.library_cards, nearTop, random));
  fields.push([
    `library_cards and 24 invented models, ${nearTop} near the top`,
    (seed) => crowded[seed % 50],
  ]);
}
const drawn = (shapes, size) => () => shapes.map((shape) => sample(shape, size, random).scores);
const skewed = populations["Skewed, Beta(8, 1)"];
fields.push(
  ["Right or wrong, 90% to 50%", drawn([0.9, 0.8, 0.7, 0.6, 0.5].map(rightOrWrong), 250)],
  ["Two equal models, skewed", drawn([skewed, skewed], 250)],
  ["Ten equal models, skewed", drawn(Array(10).fill(skewed), 250)],
);
printTable(
  ["Race", "Contenders × items", "Requests used", "Winner within 0.01", "Mean shortfall", "Decided"],
  fields.map(([name, fieldOf]) => {
    const { share, near, regret, decided } = raceTrials(replayRace, fieldOf, TRIALS / 4);
    const size = `${fieldOf(0).length} × ${fieldOf(0)[0].length}`;
    return [name, size, percent(share), percent(near), regret.toFixed(4), percent(decided)];
  }),
);
