import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { exportTo, importFrom, rank, run, status } from "../../dist/index.js";
import { cardProject, foliobench, numberIn, start } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { completion } from "../support/servers.ts";
import { emptyCopy, exported } from "./support.ts";

const prices = { "lab/reader": { input: 1, output: 10 } };
const first = (result) => result.benchmarks[0].contenders[0];

describe("answers as JSON Lines", () => {
  test("a round trip gives the same ranking and file, and the answers stand in for requests", async () => {
    const { project, requests } = await cardProject({ config: { prices } });
    await run({ project });
    await run({ project, regenerate: true, models: ["lab/reader", "lab/guest"] });
    const [file, copy] = [await exported(project), emptyCopy(project)];
    expect((await foliobench(copy, "import", file, "--json")).json).toMatchObject({
      format: "jsonl",
      answers: 12,
    });
    expect((await importFrom({ project: copy, path: file })).answers).toBe(0);
    expect((await rank({ project: copy })).benchmarks).toEqual((await rank({ project })).benchmarks);
    expect(readFileSync(await exported(copy), "utf8")).toBe(readFileSync(file, "utf8"));
    await run({ project: copy });
    expect(requests).toHaveLength(12);
  });

  test("colleagues who asked the same requests can be merged in any order", async () => {
    let offset = 0;
    const { project: anna } = await cardProject({
      config: { prices },
      respond: (request) => completion({ n: numberIn(request) + offset }),
    });
    const [berta, one, other] = [emptyCopy(anna), emptyCopy(anna), emptyCopy(anna)];
    await run({ project: anna, limit: 3 });
    offset = 1;
    await run({ project: berta });
    const files = [await exported(anna), await exported(berta)];
    for (const path of [...files, files[0]]) await importFrom({ project: one, path });
    for (const path of files.toReversed()) await importFrom({ project: other, path });
    expect(first(await rank({ project: one }))).toMatchObject({
      score: 0.75,
      answered: 4,
      costUsd: expect.closeTo(0.0008, 10),
    });
    expect(await rank({ project: one })).toEqual(await rank({ project: other }));
    expect(readFileSync(await exported(one), "utf8")).toBe(readFileSync(await exported(other), "utf8"));
    await expect(exportTo({ project: anna, format: "jsonl", out: files[1] })).rejects.toThrow(
      "answers that this project lacks",
    );
  });

  test("a torn last line is left out; a damaged one is named; the rest is kept", async () => {
    const { project } = await cardProject();
    await run({ project });
    const path = await exported(project);
    const lines = readFileSync(path, "utf8").trim().split("\n");
    writeFileSync(path, `\uFEFF${lines.join("\r\n").slice(0, -20)}`);
    expect(await importFrom({ project: emptyCopy(project), path })).toMatchObject({
      answers: 3,
      warnings: [{ line: 4 }],
    });
    writeFileSync(path, [lines[0], "=======", ...lines.slice(1)].join("\n"));
    const copy = emptyCopy(project);
    await expect(importFrom({ project: copy, path })).rejects.toThrow(/line 2: .*git conflict/);
    expect(first(await rank({ project: copy })).items).toBe(4);
  });

  test("a reply is kept whole, NUL and all, also from a file that another tool has rewritten", async () => {
    const { project } = await cardProject({ respond: () => completion('\0{"n": 1} ſ') });
    await run({ project });
    const clean = readFileSync(await exported(project), "utf8");
    const answers = clean.trim().split("\n").map(JSON.parse);
    expect(answers[0].text).toBe('\0{"n": 1} ſ');
    const rewritten = answers.map(({ foliobench, at, ...rest }) =>
      JSON.stringify({ ...rest, at: at.replace("Z", "+00:00"), foliobench }),
    );
    const copy = emptyCopy(project);
    writeFileSync(join(copy, "answers.jsonl"), rewritten.join("\r"));
    await importFrom({ project: copy, path: join(copy, "answers.jsonl") });
    expect(readFileSync(await exported(copy), "utf8")).toBe(clean);
  });

  test("a file of something else is not overwritten", async () => {
    const { project } = await cardProject();
    await expect(
      exportTo({ project, format: "jsonl", out: join(project, "benchmarks/cards/truth.csv") }),
    ).rejects.toThrow("holds no answers");
  });
});

describe("shards without Slurm", () => {
  test("they split the work, write no store, ask nothing twice, and are merged", async () => {
    const { project, requests } = await cardProject({
      cards: 12,
      config: { prices, models: ["lab/reader", "lab/other"] },
    });
    const shards = await Promise.all(
      ["1/3", "2/3"].map((shard) => foliobench(project, "run", "--shard", shard)),
    );
    expect(shards.map((shard) => shard.status)).toEqual([0, 0]);
    expect(existsSync(join(project, ".foliobench/results.db"))).toBe(false);
    expect((await run({ project, shard: { number: 1, of: 3 } })).sent).toBe(0);
    expect(first(await status({ project }))).toMatchObject({ answered: 8, left: 4 });
    for (const number of [1, 2]) await run({ project, shard: { number, of: 2 } });
    expect(requests).toHaveLength(24);
    expect(first(await run({ project }))).toMatchObject({ score: 1, items: 12 });
    expect(requests).toHaveLength(24);
  });

  test("each has its share of the budget", async () => {
    const { project } = await cardProject({ cards: 200, config: { prices } });
    const { costUsd, stoppedBy } = await run({ project, shard: { number: 1, of: 2 }, budget: 0.02 });
    expect(stoppedBy).toBe("budget");
    expect(costUsd).toBeLessThanOrEqual(0.01);
  });

  test("a killed worker's torn line is asked again; no local run spends beside it", async () => {
    let isHanging = true;
    const { project, requests } = await cardProject({
      respond: (request) => (isHanging && numberIn(request) > 2 ? new Promise(() => {}) : undefined),
    });
    const { child, done } = start(project, ["run", "--shard", "1/1", "--concurrency", "1"]);
    await vi.waitFor(() => expect(requests).toHaveLength(3), { timeout: 60_000 });
    await expect(run({ project })).rejects.toThrow("Another foliobench");
    await expect(run({ project, shard: { number: 1, of: 1 } })).rejects.toThrow("Another foliobench");
    child.kill("SIGKILL");
    await done;
    const folder = join(project, ".foliobench/jobs/shard-1-of-1");
    appendFileSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(".jsonl")),
      ),
      '{"foliobench":1,"setup":"ab',
    );
    isHanging = false;
    expect(first(await run({ project }))).toMatchObject({ score: 1, items: 4 });
    expect(requests.slice(3).map(numberIn).sort()).toEqual([3, 4]);
  });
});

test("without sbatch, --slurm says so", async () => {
  const { project } = await cardProject();
  const { status: exit, stderr } = await start(project, ["run", "--slurm"], { PATH: folderWith() }).done;
  expect([exit, stderr]).toEqual([2, expect.stringContaining("sbatch is not on this computer")]);
});
