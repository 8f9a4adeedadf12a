import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { rank, run, trust } from "../../dist/index.js";
import { batchServer } from "../support/batch-server.ts";
import { cardProject, foliobench, numberIn, start } from "../support/cli.ts";
import { completion } from "../support/servers.ts";
import { boxOf, csvIn, extractIn } from "./support.ts";

const range = (from, length) => Array.from({ length }, (_, at) => from + at);
const EXTRACT = ["extract", "cards", "box", "--out", "out.csv"];

test("without -m nothing is spent on a guess, and the best contender is named", async () => {
  const { project, requests } = await cardProject({
    config: { models: ["lab/sloppy", "lab/reader"] },
    files: boxOf(7),
    respond: ({ body }) => (body.model === "sloppy" ? completion({ n: 0 }) : undefined),
  });
  await expect(extractIn(project)).rejects.toThrow(/Name the contender with -m.*foliobench run cards/);
  await run({ project });
  const done = await foliobench(project, ...EXTRACT);
  expect([done.status, requests.length]).toEqual([2, 8]);
  expect(done.stderr).toContain("the best on cards is -m lab/reader.");
});

test("of several prompts one must be chosen", async () => {
  const benchmark = { prompt: undefined, prompts: { short: "Read it.", long: "Read all of it." } };
  const { project, requests } = await cardProject({ benchmark, files: boxOf(7) });
  await expect(extractIn(project, { model: "lab/other" })).rejects.toThrow(
    "-m lab/other+short, -m lab/other+long",
  );
  await extractIn(project, { model: "lab/other+long" });
  expect(requests.map(({ body }) => body.model)).toEqual(["other"]);
  expect(requests[0].raw.toString()).toContain("Read all of it.");
});

test("documents that the benchmark has answered cost nothing, and the ranking stays as it was", async () => {
  const { project, requests } = await cardProject({ config: { repeats: 2 }, files: boxOf(1, 2, 7) });
  await run({ project });
  const before = await rank({ project });
  const { estimate } = await extractIn(project);
  expect(requests.slice(8).map(numberIn)).toEqual([7]);
  expect(estimate.parts).toMatchObject([{ requests: 1, basedOn: expect.toSatisfy((seen) => seen >= 4) }]);
  expect(await rank({ project })).toEqual(before);
});

test("the error rate of unflagged cells is that of the benchmark under the same flags", async () => {
  const replies = { 1: { n: 0 }, 2: { n: "two or so" }, 3: { n: "illegible" } };
  const respond = (request) => replies[numberIn(request)] && completion(replies[numberIn(request)]);
  const { project } = await cardProject({ cards: 10, files: boxOf(77), respond });
  expect((await foliobench(project, ...EXTRACT)).stdout).toContain("The error rate has not been measured");
  await run({ project });
  const { measured } = await extractIn(project);
  expect(measured).toMatchObject({ items: 10, cells: 10, errors: 3, flagged: { value: 0.2 } });
  expect([measured.caught.value, measured.unflaggedErrors.value]).toEqual([2 / 3, 1 / 8]);
  expect((await foliobench(project, ...EXTRACT)).stdout).toMatch(
    /Expect 12.5% \(\d\.\d–\d\d\.\d\) of the unflagged/,
  );
  expect((await extractIn(project, { repeats: 2 })).measured).toBeNull();
});

test("with one model and no flags, the error rate is said without them", async () => {
  const respond = (request) => (numberIn(request) === 1 ? completion({ n: 0 }) : undefined);
  const { project } = await cardProject({ cards: 10, files: boxOf(77), respond });
  await run({ project });
  const { stdout } = await foliobench(project, ...EXTRACT);
  expect(stdout).toMatch(/Expect 10.0% \(.*\) of the cells to be wrong, going by 10 labelled items of cards/);
  expect(stdout).toContain("One reading shows few of its own errors");
});

test("a row that the model misses counts as unflagged errors", async () => {
  const rows = [
    { a: "one", b: "first" },
    { a: "two", b: "second" },
  ];
  const { project } = await cardProject({
    cards: 1,
    benchmark: { truth: "truth", fields: { rows: { type: "rows", fields: { a: "text", b: "text" } } } },
    files: { ...boxOf(7), "benchmarks/cards/truth/card1.json": { rows } },
    respond: () => completion({ rows: [rows[1]] }),
  });
  await run({ project });
  expect((await extractIn(project)).measured).toMatchObject({ cells: 4, unflaggedErrors: { value: 0.5 } });
});

test("repeats that differ are flagged, and the most frequent value is taken", async () => {
  let asked = 0;
  const respond = (request) => (numberIn(request) === 8 && asked++ === 0 ? completion({ n: 3 }) : undefined);
  const { project } = await cardProject({ files: boxOf(7, 8), respond });
  await extractIn(project, { repeats: 3 });
  expect(csvIn(project).map((row) => [row.n, row["n (agreement)"], row["n (flag)"]])).toEqual([
    ["7", "1", ""],
    ["8", "0.67", "repeats differ"],
  ]);
});

test("a large bill needs a yes, and what a budget leaves out is written as waiting", async () => {
  const config = { prices: { "lab/reader": { input: 1000, output: 1 } } };
  const { project, requests } = await cardProject({ config, files: boxOf(...range(11, 40)) });
  await expect(extractIn(project)).rejects.toThrow("Add --yes");
  const { costUsd, stoppedBy, output } = await extractIn(project, { budget: 1 });
  expect([costUsd <= 1, stoppedBy]).toEqual([true, "budget"]);
  expect(output.statuses).toEqual({ read: requests.length, waiting: 40 - requests.length });
});

test("a killed extraction goes on where it stopped", async () => {
  let isHanging = true;
  const respond = (request) => (isHanging && numberIn(request) === 16 ? new Promise(() => {}) : undefined);
  const { project, requests } = await cardProject({ files: boxOf(...range(11, 10)), respond });
  const { child, done } = start(project, [...EXTRACT, "--concurrency", "1"]);
  await vi.waitFor(() => expect(requests).toHaveLength(6), { timeout: 30_000 });
  child.kill("SIGKILL");
  await done;
  isHanging = false;
  expect((await extractIn(project)).sent).toBeLessThanOrEqual(6);
  expect(csvIn(project).map(({ n }) => Number(n))).toEqual(range(11, 10));
});

test("shards write no output; the same command without --shard gathers their answers", async () => {
  const { project, requests } = await cardProject({ files: boxOf(...range(11, 9)) });
  for (const number of [1, 2, 3]) await extractIn(project, { shard: { number, of: 3 } });
  expect(existsSync(join(project, "out.csv"))).toBe(false);
  expect(await extractIn(project)).toMatchObject({ sent: 0, output: { statuses: { read: 9 } } });
  expect(requests).toHaveLength(9);
});

test("a batch is submitted, and the same command later collects and writes it", async () => {
  const server = await batchServer({ answer: () => '{"n": 5}' });
  const env = Object.entries(server.env).map(([name, value]) => `${name}=${value}\n`);
  const files = { ...boxOf(7, 8), ".env": env.join("") };
  const { project } = await cardProject({ config: { models: ["openai/gpt-5-mini"] }, files });
  await trust({ project });
  expect(await extractIn(project, { batch: true })).toMatchObject({ submitted: 2, output: null });
  server.end();
  expect(await extractIn(project, { batch: true })).toMatchObject({ submitted: 0, unanswered: 0 });
  expect(csvIn(project)).toMatchObject([{ n: "5" }, { n: "5" }]);
});
