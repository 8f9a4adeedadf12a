import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { discardAdhoc, rank, run, status } from "../../dist/index.js";
import { cardFiles, cardProject, foliobench, numberIn, start, textOf } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";
import { completion } from "../support/servers.ts";

const leader = (result) => result.benchmarks[0].contenders[0];
const ids = (board) => board.contenders.map(({ id }) => id);
const prices = { "lab/reader": { input: 1, output: 10 } };
const rejection = { status: 400, body: { error: { message: "not this one" } } };

test("run asks, ranks best first, and prints a table with intervals", async () => {
  const { project } = await cardProject({
    cards: 12,
    config: { models: ["lab/sloppy", "lab/reader"], prices },
    respond: (request) =>
      request.body.model === "sloppy" && numberIn(request) > 3 ? completion({ n: 0 }) : undefined,
  });
  const ran = await foliobench(project, "run");
  expect(ran.status).toBe(0);
  expect(ran.stderr).toContain("Estimate: 24 requests");
  expect(ran.stdout).toMatch(/lab\/reader +1\.000 +0\.\d+–1\.000 +12 +0 +1200\/120 +\$0\.0024/);
  expect(ran.stdout).toMatch(/lab\/sloppy +0\.250 .* unknown/);
  expect(ran.stdout).toContain("lab/reader is shown to be better");

  const { json } = await foliobench(join(project, "benchmarks", "cards"), "rank", "--json");
  expect(json.benchmarks[0]).toMatchObject({
    name: "cards",
    contenders: [
      { id: "lab/reader", score: 1, high: 1, items: 12, failed: 0, costUsd: expect.closeTo(0.0024, 10) },
      { id: "lab/sloppy", score: 0.25, costUsd: null, fields: { n: { cells: { right: 3, wrong: 9 } } } },
    ],
  });
});

describe("no stored answer is asked for again", () => {
  test("five repeats are five requests, and then none", async () => {
    const { project, requests } = await cardProject({ cards: 1 });
    await run({ project, repeats: 5 });
    expect(requests).toHaveLength(5);
    await run({ project, repeats: 5 });
    expect(requests).toHaveLength(5);
    expect(leader(await rank({ project }))).toMatchObject({ answered: 5, items: 1, low: null });
  });

  test("not after renaming the benchmark, the endpoint, the contender or the folder of scans", async () => {
    const { project, settings, requests } = await cardProject();
    await run({ project });
    writeFiles(project, {
      "foliobench.yaml": stringify({
        endpoints: { other: `${settings.endpoints.lab}/` },
        models: [{ id: "mine", model: "other/reader" }],
      }),
      "benchmarks/cards/benchmark.yaml": cardFiles(4, { documents: "moved" })[
        "benchmarks/cards/benchmark.yaml"
      ],
    });
    renameSync(join(project, "benchmarks/cards/scans"), join(project, "benchmarks/cards/moved"));
    renameSync(join(project, "benchmarks/cards"), join(project, "benchmarks/renamed"));
    expect(leader(await run({ project }))).toMatchObject({ id: "mine", items: 4, score: 1 });
    expect(requests).toHaveLength(4);
  });

  test("a changed document, prompt or setting is asked, and earlier answers do not mix in", async () => {
    const { project, settings, requests } = await cardProject();
    await run({ project });
    writeFiles(project, { "benchmarks/cards/scans/card2.txt": "number 7" });
    expect(leader(await run({ project })).score).toBe(0.75);
    expect(requests).toHaveLength(5);

    writeFiles(project, cardFiles(4, { prompt: "Read it well." }));
    expect(leader(await rank({ project }))).toMatchObject({ score: null, items: 0, left: 4 });
    writeFiles(project, {
      ...cardFiles(4),
      "foliobench.yaml": stringify({ ...settings, models: [{ model: "lab/reader", temperature: 0.5 }] }),
    });
    await run({ project });
    expect(requests.map(({ body }) => body.temperature)).toEqual([
      ...Array(5).fill(undefined),
      0.5,
      0.5,
      0.5,
      0.5,
    ]);
  });

  test("two copies of a document are asked and paid for once", async () => {
    const { project, requests } = await cardProject({
      config: { prices },
      files: { "benchmarks/cards/scans/card2.txt": "number 1" },
    });
    expect(leader(await run({ project }))).toMatchObject({ items: 4, inputTokens: 300 });
    expect(requests).toHaveLength(3);
  });

  test("regenerate asks again, and an unfinished generation is resumed", async () => {
    let mood = "right";
    const { project, requests } = await cardProject({
      respond: (request) =>
        mood === "right"
          ? undefined
          : mood === "half" && numberIn(request) > 2
            ? rejection
            : completion({ n: 0 }),
    });
    await run({ project });
    mood = "half";
    expect(leader(await run({ project, regenerate: true }))).toMatchObject({ score: 0, items: 2, failed: 2 });
    mood = "wrong";
    expect(leader(await run({ project }))).toMatchObject({ score: 0, items: 4, inputTokens: 400 });
    expect(requests).toHaveLength(10);
    await run({ project, regenerate: true, dryRun: true });
    expect(leader(await rank({ project })).items).toBe(4);
  });

  test("after kill -9 and a resume, every total is right", async () => {
    let isHanging = true;
    const { project, requests } = await cardProject({
      cards: 60,
      config: { prices },
      respond: (request) => (isHanging && numberIn(request) > 25 ? new Promise(() => {}) : undefined),
    });
    const { child, done } = start(project, ["run", "--concurrency", "8"]);
    await vi.waitFor(() => expect(requests).toHaveLength(33), { timeout: 60_000 });
    const second = await foliobench(project, "run");
    expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("Another foliobench") });
    expect(leader(await status({ project }))).toMatchObject({ answered: 25, left: 35 });
    child.kill("SIGKILL");
    await done;

    isHanging = false;
    const resumed = leader(await run({ project }));
    expect(resumed).toMatchObject({
      score: 1,
      items: 60,
      inputTokens: 6000,
      outputTokens: 600,
      costUsd: expect.closeTo(0.012, 10),
    });
    expect(requests).toHaveLength(68);
  });

  test("Ctrl-C stops the run; a scan added before the others does not disturb the resume", async () => {
    let isHanging = true;
    const { project, requests } = await cardProject({
      cards: 10,
      respond: (request) => (isHanging && numberIn(request) > 3 ? new Promise(() => {}) : undefined),
    });
    const { child, done } = start(project, ["run", "--concurrency", "2"]);
    await vi.waitFor(() => expect(requests).toHaveLength(5), { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await done).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Still missing: 7 answers"),
    });
    expect(leader(await status({ project }))).toMatchObject({ answered: 3, failed: 0, left: 7 });

    isHanging = false;
    const truth = readFileSync(join(project, "benchmarks/cards/truth.csv"), "utf8");
    writeFiles(project, {
      "benchmarks/cards/scans/a.txt": "number 11",
      "benchmarks/cards/truth.csv": `${truth}a,11\n`,
    });
    await run({ project });
    expect(
      requests
        .slice(5)
        .map(numberIn)
        .sort((a, b) => a - b),
    ).toEqual([4, 5, 6, 7, 8, 9, 10, 11]);
  });

  test("the key of a request never changes", async () => {
    const { inputKey, setupKey } = await import("../../src/run/request-key.ts");
    const { replySchema } = await import("../../src/fields/reply-schema.ts");
    const model = { endpoint: "http://127.0.0.1:8000/v1", name: "reader" };
    const schema = replySchema({
      n: { type: "number" },
      rows: { type: "rows", fields: { title: { type: "fuzzy", description: "Title" } } },
    });
    const page = { file: { hash: "00ff" }, index: 2 };
    expect(
      setupKey(model, { temperature: 0.5, effort: undefined }, { longEdge: 1600 }),
    ).toMatchInlineSnapshot(`"b97172715b26f9e2f9076f7b3bae5c2f"`);
    expect(
      inputKey({ system: "You read.", parts: [{ text: "Read." }, { page }], schema }),
    ).toMatchInlineSnapshot(`"9afdade4791e7872438759cb0b569768"`);
  });
});

test("changed truth, comparisons and weights rescore, and nothing is sent", async () => {
  const { project, requests } = await cardProject({
    cards: 2,
    benchmark: { fields: { n: "number", place: "exact" } },
    files: { "benchmarks/cards/truth.csv": "file,n,place\ncard1,1,Basel\ncard2,2,Bern\n" },
    respond: (request) => completion({ n: numberIn(request), place: "BASEL" }),
  });
  const scoreWith = async (files) => {
    writeFiles(project, files);
    return leader(await run({ project })).score;
  };
  const declaring = (place) => ({
    "benchmarks/cards/benchmark.yaml": cardFiles(2, { fields: { n: "number", place } })[
      "benchmarks/cards/benchmark.yaml"
    ],
  });
  expect(await scoreWith({})).toBe(0.5);
  expect(await scoreWith(declaring("text"))).toBe(0.75);
  expect(await scoreWith(declaring({ type: "text", weight: 3 }))).toBe(0.625);
  expect(
    await scoreWith({ "benchmarks/cards/truth.csv": "file,n,place\ncard1,1,Basel\ncard2,2,Basel\n" }),
  ).toBe(1);
  expect(requests).toHaveLength(2);
});

describe("an outage is not a wrong answer", () => {
  test("a failed request is unscored, shown, and asked again", async () => {
    let isDown = true;
    const { project, requests } = await cardProject({
      respond: (request) => (isDown && numberIn(request) === 2 ? rejection : undefined),
    });
    const first = await foliobench(project, "run", "--json");
    expect(first.status).toBe(1);
    expect(leader(first.json)).toMatchObject({ score: 1, items: 3, failed: 1, complete: false });
    expect((await foliobench(project, "status")).stdout).toMatch(
      /1 failed \(rejected; card2\): .*not this one/,
    );
    isDown = false;
    expect(leader(await run({ project }))).toMatchObject({ items: 4, failed: 0, complete: true });
    expect(requests).toHaveLength(5);
  });

  test("a refusal, a cut-off and prose are scored, counted, paid for and not asked again", async () => {
    const replies = [
      completion("", { finish: "content_filter" }),
      completion('{"n": 2, "x": "ab', { finish: "length" }),
      completion("Sorry, I cannot."),
    ];
    const { project, requests } = await cardProject({
      config: { prices },
      respond: (request) => replies[numberIn(request) - 1] ?? completion('Here:\n```json\n{"n": 4}\n```'),
    });
    await run({ project });
    const result = leader(await run({ project }));
    expect(result).toMatchObject({
      score: 0.5,
      items: 4,
      failed: 0,
      refused: 1,
      truncated: 1,
      unparseable: 1,
      repaired: 2,
    });
    expect(result.costUsd).toBeCloseTo(0.0008, 10);
    expect(requests).toHaveLength(4);
  });

  test("a stopped or slow model does not hold up another", async () => {
    const { project, requests } = await cardProject({
      cards: 150,
      config: { models: ["lab/slow", "lab/locked", "lab/reader"] },
      async respond({ body }) {
        if (body.model === "locked")
          return { status: 401, body: { error: { message: "Incorrect API key" } } };
        while (
          body.model === "slow" &&
          requests.filter((other) => other.body.model === "reader").length < 150
        )
          await sleep(20);
      },
    });
    const result = await run({ project, yes: true });
    expect(result).toMatchObject({
      sent: 300,
      unanswered: 150,
      stoppedModels: [{ model: "lab/locked", cause: "bad-key" }],
    });
    expect(requests.filter(({ body }) => body.model === "locked").length).toBeLessThan(40);
  });
});

test("a reply without usage has an unknown cost, not a cost of 0", async () => {
  const { project } = await cardProject({
    config: { prices },
    respond: (request) =>
      numberIn(request) === 1 ? { body: { ...completion({ n: 1 }).body, usage: undefined } } : undefined,
  });
  expect(leader(await run({ project }))).toMatchObject({ score: 1, costUsd: null, inputTokens: null });
});

test("unlabelled items are counted, and not asked", async () => {
  const { project, requests } = await cardProject({
    files: { "benchmarks/cards/truth.csv": "file,n\ncard1,1\ncard2,?\ncard3,3\n" },
  });
  expect((await run({ project })).benchmarks[0]).toMatchObject({ items: 2, unlabelled: 2 });
  expect(requests).toHaveLength(2);
});

test("a model named on the command line is still ranked afterwards", async () => {
  const { project } = await cardProject({ config: { models: [] } });
  await run({ project, models: ["lab/guest"] });
  expect(leader(await rank({ project }))).toMatchObject({ id: "lab/guest", score: 1 });
});

test("prompt variants are contenders; those with other items or fields rank separately", async () => {
  const prompts = {
    short: "Read.",
    long: { file: "long.txt" },
    few: { prompt: "Look.", where: { n: [1, 2] } },
  };
  const { project, requests } = await cardProject({
    benchmark: { prompt: undefined, system: "You read {{item}} {as is}.", prompts },
    files: { "benchmarks/cards/long.txt": "Read\r\nslowly." },
  });
  const { benchmarks } = await run({ project });
  expect(benchmarks.map((board) => [board.name, board.items, ids(board)])).toEqual([
    ["cards", 4, ["lab/reader+short", "lab/reader+long"]],
    ["cards (n=1,2)", 2, ["lab/reader+few"]],
  ]);
  expect(requests.map(textOf)).toContain("You read card3 {as is}.\nRead\nslowly.\nnumber 3");
});

test("limit, shuffle and where choose the items", async () => {
  const { project, requests } = await cardProject({ cards: 30 });
  const asked = async (options) => {
    requests.length = 0;
    await run({ project, ...options });
    return requests.map(numberIn).sort((a, b) => a - b);
  };
  expect(await asked({ limit: 3 })).toEqual([1, 2, 3]);
  expect(await asked({ where: { item: ["card10", "card11.txt"] } })).toEqual([10, 11]);
  const sample = await asked({ limit: 5, shuffle: 7, models: ["lab/a"] });
  expect(sample).not.toEqual([1, 2, 3, 4, 5]);
  expect(await asked({ limit: 5, shuffle: 7, models: ["lab/b"] })).toEqual(sample);
});

test("a named test runs its own benchmark, model and items; a retired one does not run", async () => {
  const configured = { benchmark: "cards", model: "lab/other", temperature: 0.5, where: { n: 2 } };
  const { project, requests } = await cardProject({
    config: { tests: { T0001: configured, T0002: { ...configured, retired: true } } },
  });
  expect(leader(await run({ project, tests: ["T0001"] }))).toMatchObject({ id: "T0001", items: 1 });
  expect(requests.map(({ body }) => [body.model, body.temperature])).toEqual([["other", 0.5]]);
  await expect(run({ project, tests: ["T0002"] })).rejects.toThrow("retired");
});

test("ad-hoc answers stay out of rankings, can be discarded, and are not paid for twice", async () => {
  const { project, requests } = await cardProject();
  expect(leader(await run({ project, adhoc: true })).items).toBe(4);
  expect(leader(await rank({ project })).items).toBe(0);
  expect(leader(await run({ project, limit: 1 })).items).toBe(1);
  expect(requests).toHaveLength(4);
  expect(await discardAdhoc({ project })).toEqual({ discarded: 3 });
  expect(leader(await rank({ project })).items).toBe(1);
});

test("status has no table for a benchmark without items", async () => {
  const { project } = await cardProject();
  expect((await foliobench(project, "status")).stdout).toContain("Answered");
  const { stdout } = await foliobench(project, "status", "--where", "n=99");
  expect(stdout).toBe("cards: 0 labelled items, 0 unlabelled\n");
});
