import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { models, rank, run } from "../../dist/index.js";
import { cardFiles, cardProject, foliobench, numberIn, textOf } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { describeWithShared } from "../support/needs.ts";
import { completion, serve, standin } from "../support/servers.ts";

const contenders = (result) => result.benchmarks[0].contenders;
const priced = (input, output, names = ["lab/reader"]) => ({
  models: names,
  prices: Object.fromEntries(names.map((name) => [name, { input, output }])),
});

describe("no surprise bills", () => {
  test("a dry run gives a range and sends nothing; stored answers tighten it", async () => {
    const { project, requests } = await cardProject({ cards: 40, config: priced(1, 10) });
    const { estimate: blind } = (await foliobench(project, "run", "--dry-run", "--json")).json;
    expect(blind).toMatchObject({ requests: 40, unpricedRequests: 0 });
    expect(requests).toEqual([]);
    await run({ project, limit: 10 });
    const { estimate } = await run({ project, dryRun: true });
    const { costUsd } = await run({ project });
    expect(estimate.lowUsd).toBeLessThan(costUsd);
    expect(estimate.highUsd).toBeGreaterThan(costUsd);
    expect(estimate.highUsd / estimate.lowUsd).toBeLessThan(Math.min(1.3, blind.highUsd / blind.lowUsd));
  });

  test.each([
    ["above $1", { cards: 4, config: priced(5000, 5000) }, /may cost up to \$\d/],
    ["above 200 requests of unknown price", { cards: 201 }, /201 requests of unknown price/],
  ])("%s, a run needs a yes", async (_, setUp, message) => {
    const { project, requests } = await cardProject(setUp);
    await expect(run({ project })).rejects.toThrow(message);
    await expect(run({ project, confirm: async () => false })).rejects.toThrow("Nothing was sent");
    expect(requests).toEqual([]);
    expect((await run({ project, confirm: async () => true })).unanswered).toBe(0);
  });

  test.each([
    [{ budget: Number.NaN }, "The budget must be a number"],
    [{ budget: -1 }, "The budget must be a number"],
    [{ budget: null }, "The budget must be a number"],
    [{ concurrency: 0 }, "The concurrency must be a whole number"],
    [{ limit: -1 }, "The limit must be a whole number"],
    [{ shuffle: Number.NaN }, "The seed must be a whole number"],
    [{ shard: { number: 3, of: 2 } }, "The shard must be a whole number from 1 to 2"],
  ])("the library refuses %o, as the command line does", async (options, message) => {
    const { project, requests } = await cardProject({ cards: 4, config: priced(5000, 5000) });
    await expect(run({ project, ...options })).rejects.toThrow(message);
    expect(requests).toEqual([]);
  });

  test("a trial on short documents does not make long ones look cheap", async () => {
    const long = [4, 5, 6].map((n) => [
      `benchmarks/cards/scans/card${n}.txt`,
      `number ${n}${" word".repeat(9000)}`,
    ]);
    const { project } = await cardProject({
      cards: 6,
      config: priced(1, 10),
      files: Object.fromEntries(long),
      respond: (request) => completion({ n: 1 }, { input: 600 + Math.round(textOf(request).length / 5) }),
    });
    await run({ project, limit: 3 });
    const { estimate, costUsd } = await run({ project });
    expect(estimate.highUsd).toBeGreaterThan(costUsd);
  });

  test("the estimate allows for the effort that is set", async () => {
    const models = ["none", "low", "high"].map((effort) => ({ id: effort, model: "lab/reader", effort }));
    const { project } = await cardProject({ config: { ...priced(1, 10), models } });
    const [none, low, high] = (await run({ project, dryRun: true })).estimate.parts;
    expect(low.highUsd).toBeGreaterThan(none.highUsd);
    expect(high.highUsd).toBeGreaterThan(5 * low.highUsd);
  });

  test("a yes to an estimate is no yes to many times as much", async () => {
    const respond = () => completion({ n: 1 }, { output: 10_000 });
    const { project } = await cardProject({ cards: 40, config: priced(1, 50), respond });
    const { stoppedBy, costUsd, estimate } = await run({
      project,
      concurrency: 1,
      confirm: async () => true,
    });
    expect(stoppedBy).toBe("overrun");
    expect(costUsd).toBeLessThan(2 * estimate.highUsd);
  });

  test.each([
    "too many tokens: max tokens must be less than or equal to 8192",
    "This model's maximum context length is 8192 tokens. However, you requested 17000 tokens (616 in the messages, 16384 in the completion).",
  ])("a budget works with a model whose own limit is lower: %s", async (message) => {
    const respond = ({ body }) => (body.max_tokens > 8192 ? { status: 400, body: { message } } : undefined);
    const { project, requests } = await cardProject({ cards: 10, config: priced(1, 10), respond });
    expect(await run({ project, budget: 5, concurrency: 1 })).toMatchObject({ sent: 10, failed: 0 });
    expect(requests).toHaveLength(11);
  });

  test("replies that are lost on their way count against the budget", async () => {
    const { project, requests } = await cardProject({
      cards: 30,
      config: { ...priced(0, 10), models: [{ model: "lab/reader", maxOutputTokens: 1000 }] },
      respond: () => (requests.length % 2 ? completion({ n: 1 }, { output: 1000 }) : { body: '{"choi' }),
    });
    expect((await run({ project, budget: 0.1, concurrency: 1 })).stoppedBy).toBe("budget");
    expect(requests.length).toBeLessThanOrEqual(10);
  });

  test("a run that nobody approved stops once it passes $1", async () => {
    const { project } = await cardProject({
      cards: 40,
      config: priced(1, 10),
      respond: () => completion({ n: 1 }, { output: 10_000 }),
    });
    expect(await run({ project, concurrency: 1 })).toMatchObject({
      stoppedBy: "overrun",
      costUsd: expect.closeTo(1.05, 0),
    });
    await expect(run({ project })).rejects.toThrow("may cost up to");
  });

  test("a price under a mistyped provider is pointed out", async () => {
    const { project } = await cardProject({ config: { prices: { "lav/reader": { input: 1, output: 1 } } } });
    const warnings = [];
    await run({ project, dryRun: true, onEvent: ({ problem }) => problem && warnings.push(problem.message) });
    expect(warnings).toEqual([expect.stringMatching(/"lav\/reader" is not used.*lab\/reader/)]);
  });

  test("a budget cannot approve a model of unknown price", async () => {
    const { project, requests } = await cardProject();
    await expect(run({ project, budget: 5 })).rejects.toThrow(/budget cannot cover lab\/reader/);
    expect(requests).toEqual([]);
  });

  test("spending stays within the budget with 64 in flight, though every reply is as long as it may be", async () => {
    let [inFlight, peak, billed] = [0, 0, 0];
    const { project } = await cardProject({
      cards: 300,
      config: { ...priced(1, 10), models: [{ model: "lab/reader", maxOutputTokens: 1000 }] },
      async respond({ body }) {
        peak = Math.max(peak, ++inFlight);
        while (peak < 64) await sleep(20);
        inFlight--;
        billed += (20 + 10 * body.max_tokens) / 1e6;
        return completion({ n: 1 }, { input: 20, output: body.max_tokens });
      },
    });
    const result = await run({ project, budget: 1, concurrency: 64 });
    expect(peak).toBe(64);
    expect(result).toMatchObject({ stoppedBy: "budget", costUsd: expect.closeTo(billed, 9) });
    expect(billed).toBeLessThanOrEqual(1);
    expect(billed).toBeGreaterThan(0.9);
  });

  test("a stop leaves paired data, also when one model is much faster", async () => {
    const { project } = await cardProject({
      cards: 200,
      config: priced(10, 10, ["lab/fast", "lab/slow"]),
      respond: async ({ body }) => void (body.model === "slow" && (await sleep(20))),
    });
    const result = await run({ project, budget: 0.1 });
    const [a, b] = contenders(result);
    expect(result.costUsd).toBeLessThanOrEqual(0.1);
    expect(a.items).toBeGreaterThan(35);
    expect(Math.abs(a.items - b.items)).toBeLessThanOrEqual(1);
  });

  test.each([0.03, 0.031, 0.033, 0.035])(
    "a stop at $%s leaves paired data, also when the worst case is far above the real cost",
    async (budget) => {
      const names = ["lab/a", "lab/b", "lab/c"];
      const models = names.map((model) => ({ model, maxOutputTokens: 2000 }));
      const { project } = await cardProject({ cards: 50, config: { ...priced(10, 10, names), models } });
      const items = contenders(await run({ project, budget })).map((contender) => contender.items);
      expect(items[0]).toBeGreaterThan(0);
      expect(items).toEqual([items[0], items[0], items[0]]);
    },
  );

  test("a reply cut off by the budget's own cap is paid for and asked again, never scored", async () => {
    const { project, requests } = await cardProject({
      cards: 2,
      config: priced(1, 10),
      respond(request) {
        const cap = request.body.max_tokens;
        if (numberIn(request) === 1) return undefined;
        return cap < 3000
          ? completion('{"n": ', { finish: "length", output: cap })
          : completion({ n: 2 }, { output: 3000 });
      },
    });
    const [result] = contenders(await run({ project, budget: 0.2, concurrency: 1 }));
    expect(requests).toHaveLength(3);
    expect(result).toMatchObject({ score: 1, items: 2, truncated: 0, outputTokens: 10 + 1024 + 3000 });
  });
});

test("a key goes to its provider, and into no file or output", async () => {
  const key = "sk-planted-0123456789abcdefghij";
  const { project, requests } = await cardProject({
    files: { ".env": `LAB_API_KEY=${key}` },
    respond(request) {
      if (request.method === "GET" || numberIn(request) === 1)
        return { status: 400, body: { error: { message: `Bad request for ${key}` } } };
      return numberIn(request) === 2 ? completion(`Your key is ${key}`) : undefined;
    },
  });
  const outputs = [
    await foliobench(project, "run"),
    await foliobench(project, "status", "--json"),
    await foliobench(project, "models"),
  ];
  expect(requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(outputs[1].stdout).toContain("Bad request for");
  const files = readdirSync(project, { recursive: true }).filter(
    (name) => name !== ".env" && statSync(join(project, name)).isFile(),
  );
  const texts = [
    ...files.map((name) => readFileSync(join(project, name), "latin1")),
    ...outputs.map(({ stdout, stderr }) => stdout + stderr),
  ];
  expect(texts.filter((text) => text.includes(key.slice(8)))).toEqual([]);
});

describe("OCR as a first stage", () => {
  const scan = (width) =>
    sharp({ create: { width, height: 20, channels: 3, background: "white" } })
      .png()
      .toBuffer();
  const imagesOf = ({ body }) =>
    body.messages.at(-1).content.filter?.(({ type }) => type === "image_url") ?? [];

  test("a page is read once; only a page that failed is asked again; cost adds up over the stages", async () => {
    const pages = await Promise.all([30, 31, 32].map(scan));
    const pageOf = (request) =>
      pages.findIndex((page) => imagesOf(request)[0].image_url.url.endsWith(page.toString("base64"))) + 1;
    let isDown = true;
    const { project, requests } = await cardProject({
      cards: 0,
      config: {
        prices: { "lab/eye": { input: 10, output: 0 }, "lab/reader": { input: 1, output: 0 } },
        models: [
          { model: "lab/reader", ocr: "lab/eye" },
          { id: "both", model: "lab/reader", ocr: "lab/eye", images: true },
        ],
        repeats: 2,
      },
      files: {
        ...Object.fromEntries(
          pages.map((page, index) => [`benchmarks/cards/scans/book_p${index + 1}.png`, page]),
        ),
        "benchmarks/cards/truth.csv": "file,n\nbook,1",
      },
      respond(request) {
        if (request.body.model !== "eye") return undefined;
        return isDown && pageOf(request) === 2
          ? { status: 400, body: { error: { message: "no" } } }
          : completion(`number ${pageOf(request)}`);
      },
    });
    expect(await run({ project })).toMatchObject({ sent: 2, failed: 1, estimate: { requests: 7 } });
    isDown = false;
    requests.length = 0;
    const result = await run({ project });
    const [reread, ...asked] = requests;
    expect(pageOf(reread)).toBe(2);
    expect(asked.map((request) => imagesOf(request).length).sort()).toEqual([0, 0, 3, 3]);
    expect(textOf(asked[0])).toMatch(/number 1[\s\S]*number 2[\s\S]*number 3/);
    const each = {
      score: 1,
      costUsd: expect.closeTo(0.0032, 10),
      costPerItemUsd: expect.closeTo(0.0031, 10),
    };
    expect(contenders(result)).toMatchObject([each, each]);
  });

  test("more pages than a model takes is an error", async () => {
    const pages = await Promise.all(
      Array.from({ length: 9 }, async (_, index) => [
        `benchmarks/cards/scans/book_p${index}.png`,
        await scan(30 + index),
      ]),
    );
    const { project, url, requests } = await cardProject({
      cards: 0,
      config: { models: ["mistral/mistral-small-latest"] },
      files: { ...Object.fromEntries(pages), "benchmarks/cards/truth.csv": "file,n\nbook,1" },
    });
    writeFiles(project, { ".env": `MISTRAL_API_KEY=test\nMISTRAL_BASE_URL=${url}` });
    await expect(run({ project })).rejects.toThrow('item "book" needs 9 images');
    expect(requests).toEqual([]);
  });
});

test("models lists what an endpoint serves, with prices, and says what has gone and what is new", async () => {
  const served = ["reader", "other"];
  const { project } = await cardProject({
    config: { ...priced(1, 10), models: ["lab/reader", "lab/old"] },
    respond: () => ({ body: { data: served.map((id) => ({ id })) } }),
  });
  expect((await models({ project })).providers).toMatchObject([
    {
      provider: "lab",
      gone: ["lab/old"],
      models: [
        { id: "lab/other", price: null, new: false },
        { id: "lab/reader", price: { input: 1, output: 10 }, configured: true },
      ],
    },
  ]);
  served.push("fresh");
  expect((await foliobench(project, "models")).stdout).toMatch(
    /lab\/fresh +unknown +unknown +new[\s\S]*Gone.*lab\/old/,
  );
});

test("an Azure deployment has not gone because the list of base models lacks it", async () => {
  const { url } = await serve(() => ({ body: { data: [{ id: "gpt-4o" }] } }));
  const project = folderWith({
    ...cardFiles(1),
    "foliobench.yaml": stringify({ models: ["azure/mine"] }),
    ".env": `AZURE_OPENAI_ENDPOINT=${url}\nAZURE_OPENAI_API_KEY=test-key`,
  });
  expect((await models({ project, providers: ["azure"] })).providers).toMatchObject([
    { gone: [], error: null },
  ]);
  await expect(models({ project, providers: ["asure"] })).rejects.toThrow("There is no provider");
});

describeWithShared("against the stand-in", () => {
  test("with one request in ten failing, a model that is always right scores 100%", async () => {
    const { url, stats } = await standin("--fail-rate", "0.1", "--strict", "--answer", '{"n":7}');
    const truth = `file,n\n${Array.from({ length: 150 }, (_, index) => `card${index + 1},7\n`).join("")}`;
    const project = folderWith({
      ...cardFiles(150),
      "benchmarks/cards/truth.csv": truth,
      "foliobench.yaml": stringify({ endpoints: { lab: `${url}/v1` } }),
    });
    await run({ project, models: ["lab/reader"] });
    expect(contenders(await rank({ project }))).toMatchObject([{ score: 1, items: 150, failed: 0 }]);
    const { faults, ok, extraAnswers, badRequests } = await stats();
    expect(faults).toBeGreaterThan(5);
    expect([ok, extraAnswers, badRequests]).toEqual([150, 0, 0]);
  });
});
