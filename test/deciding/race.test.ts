import { expect, test } from "vitest";
import { raceLines } from "../../dist/cli/views/race.js";
import { race, rank, run } from "../../dist/index.js";
import { foliobench } from "../support/cli.ts";
import { completion } from "../support/servers.ts";
import { always, askedOf, contest, never, OUTAGE } from "./support.ts";

const FIELD = { good: always, fair: (card) => card % 2 === 0, poor: never };
const benchmark = "cards";

test("a race drops losers, and leaves ordinary answers that a run completes and a replay repeats", async () => {
  const { project, requests } = await contest(60, FIELD);
  const { status, json } = await foliobench(project, "race", "cards", "--seed", "3", "--json");
  const raced = requests.length;
  expect(status).toBe(0);
  expect(json).toMatchObject({
    winner: "lab/good",
    decided: true,
    survivors: ["lab/good"],
    requests: raced,
    gridRequests: 180,
    costUsd: expect.closeTo(raced * 0.001, 6),
    gridCostUsd: expect.closeTo(0.18, 6),
  });
  expect(raced).toBeLessThan(60);
  expect(askedOf(requests, "poor")).toHaveLength(5);
  expect(json.contenders.at(-1)).toMatchObject({
    id: "lab/poor",
    partial: true,
    dropped: { by: "lab/good" },
  });
  const { contenders } = (await rank({ project })).benchmarks[0];
  expect(contenders.map(({ id, complete }) => [id, complete])).toEqual(
    json.contenders.map(({ id }) => [id, false]),
  );

  expect((await race({ project, benchmark, seed: 3 })).spending.sent).toBe(0);
  await run({ project });
  expect(requests).toHaveLength(180);
  const replayed = await race({ project, benchmark, seed: 3, replay: true });
  expect(replayed).toMatchObject({ contenders: json.contenders, requests: raced, decided: true });
  expect(requests).toHaveLength(180);
});

test("a dry run, and a dear race without a yes, send nothing", async () => {
  const { project, requests } = await contest(60, FIELD, { usd: { good: 0.5 } });
  const dry = await foliobench(project, "race", "cards", "--dry-run");
  expect([dry.status, dry.stdout]).toEqual([0, expect.stringContaining("180")]);
  await expect(race({ project, benchmark })).rejects.toThrow(/Nothing was sent. Add --yes/);
  await expect(race({ project, benchmark, confirm: async () => false })).rejects.toThrow(/Nothing was sent/);
  expect(requests).toHaveLength(0);
  expect((await race({ project, benchmark, yes: true })).winner).toBe("lab/good");
});

test.each([0.035, 0.107, 0.155, 0.175])(
  "a budget of $%d ends a race with paired data and no verdict",
  async (budget) => {
    const price = { input: 0, output: 5 };
    const half = (rest) => (card) => completion({ n: card % 2 === rest ? card : -1 }, { output: 1000 });
    const readers = { a: half(0), b: half(1) };
    const { project, requests } = await contest(60, readers, {
      config: { prices: { "lab/a": price, "lab/b": price } },
    });
    const stopped = await race({ project, benchmark, budget });
    expect(stopped).toMatchObject({ decided: false, confidence: "none", spending: { stoppedBy: "budget" } });
    expect(requests.length * 0.005).toBeLessThanOrEqual(budget);
    expect(requests.length * 0.005).toBeGreaterThan(budget - 0.025);
    expect(askedOf(requests, "a").sort()).toEqual(askedOf(requests, "b").sort());
  },
);

test("a stopped race exits with status 1, and goes on without asking twice", async () => {
  const { project, requests } = await contest(60, FIELD);
  const { status, stdout, stderr } = await foliobench(project, "race", "cards", "--budget", "0.01");
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringContaining("ended before any contender could be judged"),
    expect.stringContaining("The budget does not cover more."),
  ]);
  const finished = await race({ project, benchmark, budget: 1 });
  expect(finished).toMatchObject({ winner: "lab/good", requests: requests.length, unanswered: 0 });
});

test("a budget cannot approve a model of unknown price", async () => {
  const { project, requests } = await contest(30, FIELD, { usd: { poor: null } });
  await expect(race({ project, benchmark, budget: 5 })).rejects.toThrow(/cannot cover lab\/poor/);
  expect(requests).toHaveLength(0);
  expect(await race({ project, benchmark })).toMatchObject({ costUsd: null, gridCostUsd: null });
});

test("a margin keeps a cheap contender that is close enough", async () => {
  const near = (card) => completion({ n: card, twice: 0 });
  const fields = { n: { type: "number", weight: 19 }, twice: "number" };
  const truth = Array.from({ length: 80 }, (_, index) => `card${index + 1},${index + 1},1\n`).join("");
  const { project } = await contest(
    80,
    { dear: (card) => completion({ n: card, twice: 1 }), cheap: near, poor: never },
    {
      usd: { dear: 0.002 },
      benchmark: { fields },
      files: { "benchmarks/cards/truth.csv": `file,n,twice\n${truth}` },
    },
  );
  await run({ project, yes: true });
  const survivors = async (margin) => (await race({ project, benchmark, replay: true, margin })).survivors;
  expect(await survivors(undefined)).toEqual(["lab/dear"]);
  expect(await survivors(0.1)).toEqual(["lab/dear", "lab/cheap"]);
  await expect(survivors(10)).rejects.toThrow(/For 10%, write 0.1/);
});

test("a contender that gives no answers is not beaten", async () => {
  const { project } = await contest(40, { good: always, away: () => OUTAGE });
  const { status, stdout } = await foliobench(project, "race", "cards");
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining("lab/away gave too few answers to be judged"),
  ]);
});

test.each([
  ["one item", 1, { a: always, b: never }, "One item cannot tell contenders apart"],
  ["one contender", 30, { a: always }, "lab/a is the only contender"],
  ["identical scores", 40, { a: always, b: always }, "the same score as lab/b"],
  ["few items", 8, { a: always, b: (card) => card > 1 }, "a race can save little"],
  [
    "no shared items",
    8,
    { a: (card) => card < 5 || OUTAGE, b: (card) => card > 4 || OUTAGE },
    "no winner yet",
  ],
])("a race with %s says so", async (_, cards, readers, words) => {
  const { project } = await contest(cards, readers);
  const text = raceLines(await race({ project, benchmark })).join("\n");
  expect(text).toContain(words);
  expect(text).not.toMatch(/NaN|Infinity|undefined|null| wins/);
});

test("a replay needs stored answers", async () => {
  const { project } = await contest(3, FIELD);
  await expect(race({ project, benchmark, replay: true })).rejects.toThrow(/no stored answers to replay/);
});
