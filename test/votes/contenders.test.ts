// biome-ignore-all lint/suspicious/noThenProperty: a key of foliobench.yaml
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { check, exportTo, rank, run, status, trust } from "../../dist/index.js";
import { always, askedOf, contest, OUTAGE } from "../deciding/support.ts";
import { batchServer } from "../support/batch-server.ts";
import { cardFiles, textOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { completion } from "../support/servers.ts";

const VOTE = { id: "three", vote: ["lab/a", "lab/b", "lab/c"] };
const CASCADE = { id: "thrifty", cascade: ["lab/a", "lab/b"], then: "lab/c" };
const wrongOn =
  (slip, ...cards) =>
  (card) =>
    !cards.includes(card) || completion({ n: slip });
const READERS = { a: wrongOn(-1, 1, 4), b: wrongOn(-2, 2, 4), c: wrongOn(-3, 3) };
const usd = { a: 0.001, b: 0.002, c: 0.01 };
const listing = (models, readers = READERS, { config, ...rest } = {}) =>
  contest(6, readers, { usd, config: { models, ...config }, ...rest });
const row = ({ benchmarks }, id) => benchmarks[0].contenders.find((one) => one.id === id);

test("a vote reuses its members' answers, and costs their sum", async () => {
  const { project, requests } = await listing(["lab/a", "lab/b", VOTE]);
  await run({ project, models: ["lab/a"] });
  const result = await run({ project });
  expect([result.estimate.requests, result.sent, requests.length]).toEqual([12, 12, 18]);
  expect(result.costUsd).toBeCloseTo(6 * 0.012);
  expect(row(result, "three").score).toBeCloseTo(5 / 6);
  expect(row(result, "three").costPerItemUsd).toBeCloseTo(0.013);
  expect(row(await status({ project }), "three")).toMatchObject({ answered: 6, left: 0 });
});

test("a cascade asks its last member only where the others disagree, and that one wins ties", async () => {
  const { project, requests } = await listing([CASCADE]);
  expect((await check({ project })).estimate.requests).toBe(18);
  const result = await run({ project });
  expect(askedOf(requests, "c").sort()).toEqual([1, 2, 4]);
  expect(row(result, "thrifty").score).toBe(1);
  expect(row(result, "thrifty").costUsd).toBeCloseTo(6 * 0.003 + 3 * 0.01);
  expect((await run({ project })).estimate.requests).toBe(0);
});

test("a cascade goes on after a refusal, but not over fields that are not scored", async () => {
  const noting = (note) => (n) => completion(n === 5 && note === "x" ? "I cannot read it." : { n, note });
  const benchmark = { fields: { n: "number", note: { type: "text", score: false } } };
  const readers = { a: noting("x"), b: noting("y"), c: always };
  const { project, requests } = await listing([CASCADE], readers, { benchmark });
  await run({ project });
  expect(askedOf(requests, "c")).toEqual([5]);
});

test.each([VOTE, CASCADE])(
  "$id: a failed member leaves the item failed, and only it is asked again",
  async (team) => {
    let isDown = true;
    const readers = { ...READERS, b: (card) => (isDown && card === 5 ? OUTAGE : true) };
    const { project, requests } = await listing([team], readers);
    expect(row(await run({ project }), team.id)).toMatchObject({ failed: 1, items: 5, complete: false });
    isDown = false;
    requests.length = 0;
    expect(row(await run({ project }), team.id)).toMatchObject({ failed: 0, items: 6 });
    expect(requests.map(({ body }) => body.model)).toEqual(["b"]);
  },
);

test("--regenerate renews a vote's members, and of a cascade's only those that are always asked", async () => {
  const { project, requests } = await listing([VOTE, CASCADE]);
  await run({ project });
  expect((await run({ project, models: ["thrifty"], regenerate: true })).sent).toBe(12);
  expect(askedOf(requests, "c")).toHaveLength(6);
  expect((await run({ project, models: ["three"], regenerate: true })).sent).toBe(18);
});

test("each repeat is a vote of its own, and each prompt a contender", async () => {
  const benchmark = { prompt: undefined, prompts: { short: "Read it.", long: "Read it with care." } };
  const mixed = { id: "mixed", vote: ["lab/a+short", "lab/a+long", { model: "lab/c", prompt: "long" }] };
  const { project } = await listing([VOTE, mixed], READERS, { benchmark, config: { repeats: 2 } });
  const { sent, benchmarks } = await run({ project });
  expect(sent).toBe(6 * 3 * 2 * 2);
  expect(benchmarks[0].contenders.map(({ id, answered }) => [id, answered]).sort()).toEqual([
    ["mixed", 12],
    ["three+long", 12],
    ["three+short", 12],
  ]);
});

test("members that saw the options in different orders vote on the options", async () => {
  const options = { A: "Basel", B: "Bern", C: "Genf", D: "Chur" };
  const items = [1, 2, 3, 4].map((id) => ({
    id: `q${id}`,
    question: `Which? ${id}`,
    options,
    truth: { pick: "B" },
  }));
  const reads = (_, request) => completion(`[[${/([A-D])\W+Bern/.exec(textOf(request))[1]}]]`);
  const files = {
    "benchmarks/cards/benchmark.yaml": stringify({ items: "items.jsonl", fields: { pick: "choice" } }),
    "benchmarks/cards/items.jsonl": items.map((item) => JSON.stringify(item)).join("\n"),
  };
  const vote = [1, 2, 3].map((shuffleOptions) => ({ model: "lab/a", shuffleOptions }));
  const { project } = await listing([{ id: "orders", vote }], { a: reads }, { files });
  expect(row(await run({ project }), "orders")).toMatchObject({ score: 1, items: 4 });
});

test("only the winning open answer is judged", async () => {
  const says = (n) => () => completion({ n });
  const readers = {
    a: says("first"),
    b: says("second"),
    c: says("second"),
    judge: () => completion("CORRECT"),
  };
  const more = { benchmark: { fields: { n: "judged" } }, config: { judge: "lab/judge" } };
  const { project, requests } = await listing([VOTE], readers, more);
  expect(row(await run({ project }), "three")).toMatchObject({ score: 1, pending: 0 });
  const judged = requests.filter(({ body }) => body.model === "judge").map(textOf);
  expect(judged.filter((text) => text.includes('"second"'))).toHaveLength(judged.length);
});

test("exports hold the voted answer, and each stored answer once", async () => {
  const { project } = await listing(["lab/a", VOTE]);
  await run({ project });
  const out = join(folderWith(), "answers.jsonl");
  for (const models of [[], ["three"]]) {
    await exportTo({ project, format: "jsonl", out, models });
    expect(readFileSync(out, "utf8").trim().split("\n")).toHaveLength(18);
  }
  for (const format of ["csv", "rise", "stanford"]) {
    const { files } = await exportTo({ project, format, out: join(folderWith(), "out") });
    expect(files.some((file) => (file + readFileSync(file, "utf8")).includes("three"))).toBe(true);
  }
});

test.each([
  [[VOTE, { vote: ["three", "lab/a"] }], /"three" is a vote, and a vote or cascade cannot be a member/],
  [[{ id: "self", vote: ["self", "lab/a"] }], /"self" is a vote/],
  [[{ vote: [{ vote: ["lab/a", "lab/b"] }, "lab/c"] }], /cannot be a member/],
  [[{ vote: ["lab/a"] }], /at least two members/],
  [
    [{ cascade: ["lab/a", "lab/b"] }],
    /then: this is missing. Name the contender to ask where the others disagree/,
  ],
  [[{ vote: ["lab/a", "lab/b"], then: "lab/c" }], /"then" does not go with the other keys/],
  [[{ model: "lab/a", temperature: 3, effort: "lo", detail: "hi" }], /use one of/],
  [[{ vote: "lab/a, lab/b" }], /as a list/],
  [[{ votes: ["lab/a", "lab/b"] }], /Did you mean "vote"/],
  [[{ id: "small", model: "lab/a" }, { vote: ["smal", "lab/b"] }], /Did you mean "small"/],
  [[{ vote: ["lab/a+T1", "lab/b"] }], /neither a contender nor a model/],
  [[{ id: "same", model: "lab/a" }, { vote: ["lab/a", "same", "lab/b"] }], /has same twice/],
  [[{ vote: ["lab/a", { model: "lab/b", where: { item: "card1" } }] }], /the same fields for the same items/],
  [[{ ...VOTE, benchmark: "card" }], /no benchmark "card"/],
])("a faulty declaration is named with its line: %j", async (models, message) => {
  const project = folderWith({
    ...cardFiles(1),
    "foliobench.yaml": stringify({ endpoints: { lab: "http://127.0.0.1:9/v1" }, models }),
  });
  const errors = (await check({ project })).problems.filter(({ severity }) => severity === "error");
  expect(errors.at(-1)).toMatchObject({ message: expect.stringMatching(message), line: expect.any(Number) });
});

test("a cascade in batches takes two rounds", async () => {
  const [a, b, c] = ["openai/gpt-5-mini", "mistral/mistral-small-latest", "anthropic/claude-haiku-4-5"];
  const answer = ({ body }) => {
    const n = Number(/number (\d+)/.exec(JSON.stringify(body))[1]);
    return JSON.stringify({ n: n === 2 && body.model?.startsWith("gpt") ? 0 : n });
  };
  const server = await batchServer({ answer, endsAtOnce: true });
  const project = folderWith({
    ...cardFiles(3),
    "foliobench.yaml": stringify({ models: [{ id: "thrifty", cascade: [a, b], then: c }] }),
    ".env": Object.entries(server.env)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
  });
  await trust({ project });
  const rounds = [];
  for (let round = 0; round < 3; round++) rounds.push(await run({ project, batch: true }));
  expect(rounds.map(({ submitted, sent }) => [submitted, sent])).toEqual([
    [6, 0],
    [1, 0],
    [0, 0],
  ]);
  expect(row(await rank({ project }), "thrifty")).toMatchObject({ score: 1, items: 3 });
});

describeIf(spawnSync("sinfo", { timeout: 5000 }).status === 0, "a Slurm cluster")("on Slurm", () => {
  test("one job completes a cascade, with the answers that were stored", async () => {
    const config = { slurm: { partition: "main", time: "0:05:00", arraySize: 2 } };
    const { project, requests } = await listing([CASCADE], READERS, { config });
    await run({ project, models: ["lab/c"], limit: 1 });
    await run({ project, slurm: true });
    await vi.waitFor(async () => expect((await status({ project })).jobs).toEqual([]), {
      timeout: 90_000,
      interval: 300,
    });
    expect(askedOf(requests, "c").sort()).toEqual([1, 2, 4]);
    expect(row(await rank({ project }), "thrifty")).toMatchObject({ score: 1, items: 6 });
  }, 100_000);
});
