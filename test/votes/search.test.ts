import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cite, importFrom, rank, recommend, run } from "../../dist/index.js";
import { foldsOf } from "../../src/operations/recommending/search/folds.ts";
import { seededRandom } from "../../src/support/random.ts";
import { contest } from "../deciding/support.ts";
import { boxOf, extractIn } from "../extract/support.ts";
import { foliobench } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { completion } from "../support/servers.ts";

const missing = (remainder, of) => (card) => card % of !== remainder;
const READERS = { a: missing(0, 5), b: missing(1, 5), c: missing(2, 5), strong: missing(3, 20) };
const usd = { a: 0.001, b: 0.001, c: 0.002, strong: 0.05 };
const combinations = ({ options }) => options.filter(({ kind }) => kind !== "single");

async function answered(cards, readers, options) {
  const made = await contest(cards, readers, options);
  await run({ project: made.project, yes: true });
  made.requests.length = 0;
  return { ...made, advice: (more) => recommend({ project: made.project, benchmark: "cards", ...more }) };
}

test("cheap models that err apart beat a dear one, and the printed lines are working contenders", async () => {
  const { project, requests, advice } = await answered(40, READERS, { usd });
  const found = await advice();
  expect(found.options[0]).toMatchObject({
    kind: "cascade",
    contenders: ["lab/a", "lab/b", "lab/c"],
    score: 1,
  });
  expect(found.options[0].costPerItemUsd).toBeCloseTo(0.002 + 0.4 * 0.002);
  expect(found.search.bestSingle).toMatchObject({ id: "lab/strong", score: 0.95 });

  const { stdout } = await foliobench(project, "recommend", "cards");
  const file = join(project, "foliobench.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("models:\n", /^models:\n( .*\n)+/m.exec(stdout)[0]));
  const ranked = (await run({ project })).benchmarks[0].contenders;
  for (const { id, score, costPerItemUsd } of combinations(found))
    expect(ranked.find((one) => one.id === id)).toMatchObject({
      score,
      costPerItemUsd: expect.closeTo(costPerItemUsd),
    });
  expect(requests).toEqual([]);

  const again = await advice();
  expect(again.options.map(({ id }) => id).sort()).toEqual(found.options.map(({ id }) => id).sort());
  expect(again.search.found.map(({ line }) => line)).toEqual(found.search.found.map(() => null));
  expect((await advice({ search: false })).search).toBeNull();
});

test("luck among many equal models is not taken for skill", async () => {
  const random = seededRandom(7);
  const tossing = () => {
    const right = Array.from({ length: 31 }, () => random() < 0.5);
    return (card) => right[card];
  };
  const readers = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`m${at}`, tossing()]));
  const { project, advice } = await answered(30, readers);
  const { options, search } = await advice();
  const vote = options.find(({ kind }) => kind === "vote");
  const file = join(project, "foliobench.yaml");
  const { line } = search.found.find(({ id }) => id === vote.id);
  writeFileSync(file, readFileSync(file, "utf8").replace("models:\n", `models:\n${line}\n`));
  const [flattered] = (await rank({ project, models: [vote.id] })).benchmarks[0].contenders;
  expect(flattered.score).toBeGreaterThan(vote.score + 0.1);
  expect(search.bestSingle.score).toBeLessThan(options.find(({ id }) => id === search.bestSingle.id).score);
});

test("a member of unknown cost makes the cost unknown, and never the cheapest", async () => {
  const result = await (
    await answered(20, { ...READERS, strong: missing(0, 2) }, { usd: { ...usd, b: null } })
  ).advice();
  const unpriced = combinations(result).filter(({ contenders }) => contenders.includes("lab/b"));
  expect(unpriced).toMatchObject([{ kind: "vote", costPerItemUsd: null, onFrontier: false }]);
  expect(result.cheapest).not.toBe(unpriced[0].id);
});

test("one set of answers under two names is one member", async () => {
  const config = { models: ["lab/a", { id: "again", model: "lab/a" }, "lab/b"] };
  expect((await (await answered(4, READERS, { config })).advice()).search).toBeNull();
});

test("the pages of a document are in one fold", () => {
  const documents = Int32Array.from({ length: 60 }, (_, index) => index % 20);
  const { count, of } = foldsOf(documents, () => true);
  expect([count, new Set(of).size]).toEqual([10, 10]);
  expect(of.slice(20, 40)).toEqual(of.slice(0, 20));
});

describeWithShared("on RISE's recorded answers", () => {
  test("a vote beats the best model on library cards, and its line ranks without asking", async () => {
    const project = folderWith();
    await importFrom({ project, path: shared("corpora/rise") });
    const { search } = await recommend({ project, benchmark: "library_cards" });
    const [{ id, line, gain }] = search.found;
    expect(gain.difference).toBeGreaterThan(0.005);
    appendFileSync(join(project, "foliobench.yaml"), `models:\n${line}\n`);
    const [leader] = (await rank({ project, benchmarks: ["library_cards"] })).benchmarks[0].contenders;
    expect(leader).toMatchObject({ id, items: 263 });
  }, 120_000);
});

test("a model that mostly abstains is in no team, and an even vote is found without it", async () => {
  const mute = (card) => card % 10 === 0 || completion("I cannot read this.");
  const slipping =
    (slip, ...remainders) =>
    (card) =>
      !remainders.includes(card % 4) || completion({ n: -slip });
  // Two of the four are right on every card, and no two are wrong alike.
  const readers = {
    a: slipping(1, 0, 1),
    b: slipping(2, 1, 2),
    c: slipping(3, 2, 3),
    d: slipping(4, 3, 0),
    mute,
  };
  const teams = combinations(await (await answered(20, readers, { usd: { mute: 0.00001 } })).advice());
  expect(teams[0]).toMatchObject({ kind: "vote", score: 1, contenders: { length: 4 } });
  expect(teams.flatMap(({ contenders }) => contenders)).not.toContain("lab/mute");
});

test("a listed vote that the search did not find is said to be scored as it stands", async () => {
  const config = {
    models: [
      ...Object.keys(READERS).map((name) => `lab/${name}`),
      { id: "mine", vote: ["lab/strong", "lab/a"] },
    ],
  };
  const { project } = await answered(20, READERS, { usd, config });
  expect((await foliobench(project, "recommend", "cards")).stdout).toMatch(/Not cross-validated.*: mine/);
  expect((await cite({ project })).record.benchmarks[0].paragraph).toContain("not cross-validated");
});

test("extract without a contender offers the team that does better", async () => {
  const { project, requests } = await answered(40, READERS, { usd, files: boxOf(50) });
  await expect(extractIn(project)).rejects.toThrow(
    /-m lab\/strong.*\n.*\n {2}- \{ id: cascade-1, cascade: \[ lab\/a/,
  );
  expect(requests).toEqual([]);
});

test("a second member that stands in for malformed XML makes a vote of two", async () => {
  const writing = (isSound) => (card) => completion({ xml: `<n>${card}</n${isSound(card) ? ">" : ""}` });
  const readers = { a: writing(missing(0, 5)), b: writing(missing(1, 4)), c: writing((card) => card < 3) };
  const rows = Array.from({ length: 15 }, (_, at) => `card${at + 1},<n>${at + 1}</n>\n`);
  const files = { "benchmarks/cards/truth.csv": `file,xml\n${rows.join("")}` };
  const { advice } = await answered(15, readers, { benchmark: { fields: { xml: "xml" } }, files });
  expect(combinations(await advice())).toMatchObject([{ contenders: ["lab/a", "lab/b"], score: 14 / 15 }]);
});
