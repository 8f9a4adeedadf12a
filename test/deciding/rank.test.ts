import { expect, test } from "vitest";
import { rankingLines } from "../../dist/cli/views/ranking.js";
import { rank, run } from "../../dist/index.js";
import { quiz } from "../questions/support.ts";
import { cardFiles, foliobench, textOf } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";
import { completion } from "../support/servers.ts";
import { always, bothFields, contest, firstFieldOnly, never, OUTAGE, withTwoFields } from "./support.ts";

async function ran(...terms) {
  const { project } = await contest(...terms);
  await run({ project });
  return project;
}
const printed = async (project, ...flags) => (await foliobench(project, "rank", ...flags)).stdout;
const slicesOf = async (project, by) => (await rank({ project, by })).breakdowns[0].slices;
const scoresOf = async (project, by) =>
  Object.fromEntries((await slicesOf(project, by)).map(({ name, score }) => [name, score]));

test("ties share a rank, and only a contender that beats all others wins", async () => {
  const project = await ran(20, { a: always, b: always, c: never });
  const result = await rank({ project });
  expect(result.benchmarks[0]).toMatchObject({
    winner: null,
    contenders: [
      { rank: 1, bestRank: 1, worstRank: 2 },
      { rank: 1, bestRank: 1, worstRank: 2 },
      { rank: 3, bestRank: 3, worstRank: 3 },
    ],
  });
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect((await rank({ project, models: ["lab/a", "lab/c"] })).benchmarks[0].winner).toBe("lab/a");
});

test.each([
  ["one item", 1, { a: always, b: never }, "One document gives no interval"],
  ["one contender", 5, { a: always }, "lab/a is the only contender"],
  ["identical scores", 5, { a: always, b: always }, "lab/a has the same score as lab/b"],
  [
    "no shared items",
    8,
    { a: (card) => card < 5 || OUTAGE, b: (card) => card > 4 || OUTAGE },
    "no scored item in common",
  ],
])("a ranking with %s says so", async (_, cards, readers, words) => {
  const project = await ran(cards, readers);
  const text = rankingLines((await rank({ project })).benchmarks).join("\n");
  expect(text).toContain(words);
  expect(text).not.toMatch(/NaN|Infinity|undefined|null|(\d\.\d+)–\1/);
  for (const by of ["field", "item", "repeat", "provider", "benchmark"]) {
    const result = await rank({ project, by });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  }
});

test("results are broken down by field, item, group and provider, with the commonest wrong answers", async () => {
  const readers = { a: bothFields, b: (card) => (card % 2 ? firstFieldOnly : bothFields)(card) };
  const project = await ran(8, readers, withTwoFields(8));
  expect(await scoresOf(project, "field")).toEqual({ n: 1, twice: 0.75 });
  expect(await scoresOf(project, "side")).toEqual({ even: 1, odd: 0.75 });
  expect(await scoresOf(project, "provider")).toEqual({ lab: 0.875 });
  expect((await slicesOf(project, "item"))[0]).toMatchObject({
    name: "card1",
    score: 0.75,
    wrongAnswers: [{ cell: "twice", answer: 0, count: 1 }],
  });
  expect(await printed(project, "--by", "group")).toMatch(/lab\/b +1\.00 \(.*\) +0\.50 \(/);
  await expect(rank({ project, by: "feild" })).rejects.toThrow(/Did you mean "?field/);
});

test("repeats show their deviation, and add no items", async () => {
  const seen = new Set();
  const fickle = (card) => seen.size === seen.add(card).size;
  const { project } = await contest(4, { steady: always, fickle });
  await run({ project });
  await run({ project, repeats: 2 });
  const { benchmarks, breakdowns } = await rank({ project, by: "repeat" });
  expect(benchmarks[0].contenders[1]).toMatchObject({ score: 0.5, items: 4 });
  expect(breakdowns[0].deviations).toEqual([
    { id: "lab/steady", deviation: 0, items: 4, itemsChanged: 0 },
    { id: "lab/fickle", deviation: expect.closeTo(Math.SQRT1_2), items: 4, itemsChanged: 4 },
  ]);
});

test("by cost, the frontier is marked and an unknown cost comes last", async () => {
  const readers = { unpriced: always, dear: always, waste: never, cheap: (card) => card > 2 };
  const project = await ran(4, readers, { usd: { unpriced: null, dear: 0.004, waste: 0.002 } });
  const rows = (await printed(project, "--by", "cost")).split("\n").filter((line) => line.includes("lab/"));
  expect(rows.map((row) => /^. \S+/.exec(row)[0])).toEqual([
    "* lab/cheap",
    "  lab/waste",
    "* lab/dear",
    "  lab/unpriced",
  ]);
});

test("several benchmarks get an overall ranking, with coverage, cost per point and tags", async () => {
  const second = Object.entries(cardFiles(4, { prompt: "Harder.", tags: ["hard"] })).map(([path, text]) => [
    path.replace("cards", "slips"),
    text,
  ]);
  const b = (card, request) => !textOf(request).includes("Harder.") || card > 2;
  const project = await ran(4, { a: always, b }, { files: Object.fromEntries(second) });
  expect((await rank({ project })).overall.standings).toMatchObject([
    { id: "lab/a", rank: 1, score: 1, costPerPoint: expect.closeTo(0.004, 6) },
    { id: "lab/b", rank: 2, score: 0.75, costPerPoint: expect.closeTo(0.006, 6) },
  ]);
  expect(await printed(project)).toMatch(/Overall, on 2 benchmarks[\s\S]*lab\/b +0\.750 .* 2\/2 +\$0\.006/);
  expect(await scoresOf(project, "benchmark")).toEqual({ cards: 1, slips: 0.75 });
  expect(await scoresOf(project, "tag")).toEqual({ hard: 0.75 });
});

test("where doing nothing scores well, the ranking shows it", async () => {
  const files = { "benchmarks/cards/truth.csv": "file,n,note\ncard1,1,x\ncard2,,x\ncard3,,x\ncard4,,x\n" };
  const benchmark = { fields: { n: "number", note: { type: "text", score: false } } };
  const text = await printed(await ran(4, { a: () => completion({ n: 1 }) }, { files, benchmark }));
  expect(text).toMatch(/\(an empty answer\) +0\.750/);
  expect(text).toContain("No contender scores above an empty answer.");
});

test("questions show the guessing baselines, and their groups, languages and scenarios", async () => {
  const wording = (question) => ({ question, options: ["w", "x", "y", "z"] });
  const items = ["B", "B", "B", "C"].map((answer, index) => ({
    id: `q${index}`,
    answer,
    category: index < 3 ? "Art" : "History",
    languages: { en: wording(`en ${index}`), fr: wording(`fr ${index}`) },
  }));
  const prompts = { direct: "{{question}} {{options}}", stepwise: "Think. {{question}} {{options}}" };
  const { project } = await quiz({ items, benchmark: { reply: "text", prompts }, answer: () => "[[B]]" });
  await run({ project });
  expect(await printed(project)).toMatch(/\(chance\) +0\.250[\s\S]*\(always B\) +0\.750/);
  const { breakdowns } = await rank({ project, by: "group" });
  expect(
    Object.fromEntries(breakdowns.map(({ by, slices }) => [by, slices.map(({ name }) => name)])),
  ).toEqual({
    category: ["Art", "History"],
    language: ["en", "fr"],
    prompt: ["direct", "stepwise"],
  });
  expect(await scoresOf(project, "scenario")).toEqual({ direct: 0.75, stepwise: 0.75 });
});

test("the judge's agreement with the user's labels is shown, and a slip in them only warns", async () => {
  const labels = (last) => ({
    "benchmarks/quiz/labels.csv": `item,contender,label\nq0,lab/reader,right\nq1,lab/reader,wrong\nq2,lab/reader,${last}\n`,
  });
  const { project } = await quiz({
    items: ["q0", "q1", "q2"].map((id) => ({ id, question: id, answer: "the Rhine" })),
    benchmark: { prompt: "{{question}}", reply: "text", fields: { answer: "judged" }, labels: "labels.csv" },
    files: labels("right"),
    answer: (text) => `River ${text}`,
    judge: ({ reply }) => (reply.includes("q0") ? "CORRECT" : "INCORRECT"),
  });
  await run({ project });
  const text = await printed(project);
  expect(text).toMatch(/lab\/judge, agrees with you on 67% \(\d+–\d+\) of 3 labelled answers; kappa 0\.40/);
  expect(text).toContain("You disagree on q2 of lab/reader.");
  writeFiles(project, labels("so-so"));
  const { benchmarks, warnings } = await rank({ project });
  expect(benchmarks[0].contenders[0].items).toBe(3);
  expect(warnings).toMatchObject([{ severity: "warning", message: expect.stringContaining("so-so") }]);
});

test("a reply without values earns nothing for fields that are empty in the truth", async () => {
  const terms = withTwoFields(4);
  terms.files["benchmarks/cards/truth.csv"] =
    "file,n,twice,side\ncard1,1,,a\ncard2,2,,a\ncard3,3,,a\ncard4,4,8,a\n";
  const project = await ran(4, { a: always, mute: (card) => completion(card > 1 ? "" : "Sorry.") }, terms);
  const { benchmarks, breakdowns } = await rank({ project, by: "field" });
  expect(benchmarks[0].contenders.map(({ fields }) => fields.twice.accuracy.value)).toEqual([0.75, 0]);
  expect(breakdowns[0].slices[1].contenders.map(({ score }) => score)).toEqual([0.75, 0]);
  expect(rankingLines(benchmarks).join("\n")).toMatch(/3 empty, 1 unparseable/);
});

test("a cheap model that cannot read is no bargain, and an unknown cost has its reason", async () => {
  const readers = { good: always, fair: (card) => card > 2, useless: never, unpriced: always };
  const project = await ran(10, readers, { usd: { good: 0.01, useless: 0.0001, unpriced: null } });
  const lines = rankingLines((await rank({ project })).benchmarks);
  expect(lines).toContain("Best for the money, cheapest first: lab/fair, lab/good.");
  expect(lines).toContain("Cost unknown, as no price was known: lab/unpriced.");
  expect(lines.join()).not.toContain("Accuracy by field");
});
