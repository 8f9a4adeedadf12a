import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { rank, run, status } from "../../dist/index.js";
import { Store } from "../../dist/store/store.js";
import { cardProject } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";

/** Answers to some other benchmark, enough for results to be kept. */
function enlarge(project) {
  const store = new Store(join(project, ".foliobench", "results.db"));
  const [record] = store.records();
  store.add(Array.from({ length: 20_000 }, (_, index) => ({ ...record, setup: "other", input: `${index}` })));
  store.close();
}

test("a kept ranking is given up as soon as anything that it rests on changes", async () => {
  const { project, settings } = await cardProject({
    benchmark: { truth: "../../truth.csv", prompt: { file: "../../prompt.txt" } },
    files: { "truth.csv": "file,n\ncard1,1\ncard2,2\n", "prompt.txt": "Read it." },
  });
  await run({ project });
  enlarge(project);
  const leader = async () => {
    // A file that was written an instant ago is not relied on.
    await sleep(30);
    const { score, items, left } = (await rank({ project })).benchmarks[0].contenders[0];
    expect((await status({ project })).benchmarks[0].contenders[0].left).toBe(left);
    return { score, items, left };
  };
  expect(await leader()).toEqual({ score: 1, items: 2, left: 0 });
  expect(await leader()).toEqual({ score: 1, items: 2, left: 0 });
  expect(readdirSync(join(project, ".foliobench/cache/results"))).toHaveLength(2);

  writeFiles(project, { "truth.csv": "file,n\ncard1,1\ncard2,7\n" });
  expect(await leader()).toEqual({ score: 0.5, items: 2, left: 0 });
  appendFileSync(join(project, "truth.csv"), "card3,3\ncard4,4\n");
  expect(await leader()).toEqual({ score: 0.5, items: 2, left: 2 });
  await run({ project });
  expect(await leader()).toEqual({ score: 0.75, items: 4, left: 0 });
  expect(await run({ project })).toMatchObject({ sent: 0, unanswered: 0 });
  for (const more of [{ repeats: 2 }, { regenerate: true }, { models: ["lab/other"] }])
    expect((await run({ project, dryRun: true, ...more })).estimate.requests).toBe(4);
  writeFiles(project, { "benchmarks/cards/scans/card2.txt": "number 7" });
  expect(await leader()).toEqual({ score: 1, items: 3, left: 1 });
  writeFiles(project, { "foliobench.yaml": { ...settings, repeats: 2 } });
  expect(await leader()).toEqual({ score: 1, items: 3, left: 5 });
  writeFiles(project, { "prompt.txt": "Read on." });
  expect(await leader()).toEqual({ score: null, items: 0, left: 8 });
});

test("a kept ranking is given up when an address in the environment changes", async () => {
  const { project, url } = await cardProject({ config: { models: ["vllm/reader"] } });
  writeFiles(project, { ".env": `VLLM_BASE_URL=${url}/v1` });
  await run({ project });
  enlarge(project);
  await sleep(30);
  const left = async () => (await status({ project })).benchmarks[0].contenders[0].left;
  expect(await left()).toBe(0);
  writeFiles(project, { ".env": `VLLM_BASE_URL=${url}/v2` });
  expect(await left()).toBe(4);
});
