import { expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { discardBatches, rank, run, status, trust } from "../../dist/index.js";
import { BATCH_KEY, batchServer } from "../support/batch-server.ts";
import { cardFiles, foliobench, start } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const MODELS = [
  "openai/gpt-5-mini",
  "anthropic/claude-haiku-4-5",
  "google/gemini-2.5-flash",
  "mistral/mistral-small-latest",
];
const numberOf = ({ body }) => Number(/number (\d+)/.exec(JSON.stringify(body))[1]);
const first = (result) => result.benchmarks[0].contenders[0];

async function batchProject(
  models,
  { cards = 3, answer = (request) => `{"n":${numberOf(request)}}`, ...options } = {},
) {
  const server = await batchServer({ answer, ...options });
  const prices = Object.fromEntries(models.map((model) => [model, { input: 10, output: 100 }]));
  const env = Object.entries(server.env).map(([name, value]) => `${name}=${value}\n`);
  const project = folderWith({
    ...cardFiles(cards),
    "foliobench.yaml": stringify({ models, prices }),
    ".env": env.join(""),
  });
  await trust({ project });
  return { server, project };
}

test.each(MODELS)("%s: submit, leave, and collect later at half price", async (model) => {
  const { server, project } = await batchProject([model]);
  const live = await run({ project, dryRun: true });
  const submitted = await run({ project, batch: true });
  expect(submitted).toMatchObject({ submitted: 3, sent: 0, unanswered: 3 });
  expect(submitted.estimate.highUsd).toBeCloseTo(live.estimate.highUsd / 2, 10);

  // Neither kind of run asks for what is already with the provider.
  expect(await run({ project, batch: true })).toMatchObject({ submitted: 0, unanswered: 3 });
  expect(await run({ project })).toMatchObject({ sent: 0, failed: 0, estimate: { requests: 0 } });
  expect((await status({ project })).batches).toMatchObject([{ model, state: "running", requests: 3 }]);
  expect(server.kept()).toBe(1);
  server.end();
  expect((await status({ project })).batches).toMatchObject([
    { state: "collected", done: 3, reason: undefined },
  ]);
  expect(server.kept()).toBe(0);
  expect((await status({ project })).batches).toEqual([]);
  expect(first(await rank({ project }))).toMatchObject({
    score: 1,
    items: 3,
    costUsd: expect.closeTo(0.003, 10),
  });
  expect(server.batches).toHaveLength(1);
});

test.each(MODELS)("%s: a crash while submitting does not submit twice", async (model) => {
  const { server, project } = await batchProject([model]);
  server.intercept = async (_, handle) => {
    const reply = await handle();
    return server.batches.length > 0 ? new Promise(() => {}) : reply;
  };
  const { child, done } = start(project, ["run", "--batch"]);
  await vi.waitFor(() => expect(server.batches).toHaveLength(1), { timeout: 60_000 });
  child.kill("SIGKILL");
  await done;
  server.intercept = undefined;
  expect((await run({ project, batch: true })).submitted).toBe(0);
  server.end();
  expect(first(await run({ project, batch: true }))).toMatchObject({ score: 1, items: 3 });
  expect(server.batches).toHaveLength(1);
});

test("of an expired batch, only what was not run is submitted again", async () => {
  const { server, project } = await batchProject([MODELS[0]]);
  const submitted = await foliobench(project, "run", "--batch");
  expect(submitted).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("3 requests submitted as a batch"),
  });
  expect(submitted.stdout + submitted.stderr).not.toContain(BATCH_KEY);
  server.end("expired", { ran: 2 });
  expect(first(await run({ project, batch: true }))).toMatchObject({ items: 2, failed: 1 });
  expect(server.batches[1].requests.map(numberOf)).toEqual([3]);
});

test("scans that cannot be deleted are named, and the answers are kept", async () => {
  const { server, project } = await batchProject([MODELS[0]], { endsAtOnce: true });
  await run({ project, batch: true });
  server.intercept = ({ method }, handle) => (method === "DELETE" ? { status: 403, body: {} } : handle());
  expect((await foliobench(project, "status")).stdout).toContain("delete them in its console");
  expect(first(await rank({ project }))).toMatchObject({ score: 1, items: 3 });
});

test("after a crash between storing the answers and deleting the scans, the next command deletes them", async () => {
  const { server, project } = await batchProject([MODELS[0]], { endsAtOnce: true });
  await run({ project, batch: true });
  const { child, done } = start(project, ["status"]);
  server.intercept = ({ method }, handle) => {
    if (method !== "DELETE") return handle();
    child.kill("SIGKILL");
    return new Promise(() => {});
  };
  await done;
  server.intercept = undefined;
  expect(server.kept()).toBe(1);
  expect(first(await rank({ project }))).toMatchObject({ score: 1, items: 3 });
  expect((await status({ project })).batches).toMatchObject([{ state: "collected", done: 3, requests: 3 }]);
  expect(server.kept()).toBe(0);
  expect((await status({ project })).batches).toEqual([]);
  expect(first(await rank({ project })).costUsd).toBeCloseTo(0.003, 10);
});

test("a budget covers a batch's worst case, in whole items", async () => {
  const { server, project } = await batchProject(MODELS.slice(0, 2), { cards: 10 });
  expect(await run({ project, batch: true, budget: 5 })).toMatchObject({ submitted: 6, stoppedBy: "budget" });
  expect(server.batches.map(({ requests }) => requests.map(numberOf))).toEqual([
    [1, 2, 3],
    [1, 2, 3],
  ]);
  const caps = server.batches.flatMap(({ requests }) =>
    requests.map(({ body }) => body.max_completion_tokens ?? body.max_tokens),
  );
  expect((caps.reduce((a, b) => a + b) * 50) / 1e6).toBeLessThan(5);
});

test("a batch that the provider does not know is asked again only once it is given up", async () => {
  const { server, project } = await batchProject([MODELS[0]]);
  await run({ project, batch: true });
  expect(await discardBatches({ project })).toEqual({ discarded: 0 });
  server.intercept = () => ({ status: 503, body: {} });
  expect(await discardBatches({ project })).toEqual({ discarded: 0 });
  server.intercept = undefined;
  server.batches[0].id = "b99";
  expect((await status({ project })).batches[0].reason).toContain("discard --batches");
  expect((await run({ project, batch: true })).submitted).toBe(0);
  expect(await discardBatches({ project })).toEqual({ discarded: 1 });
  expect((await run({ project, batch: true })).submitted).toBe(3);
});
