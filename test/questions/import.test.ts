import { readdirSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { importFrom, rank, run } from "../../dist/index.js";
import { foliobench } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { leader, lines, picture, quiz } from "./support.ts";

const wording = (question) => ({ question, options: { A: "Rhine", B: "Elbe" } });
const common = (id) => ({
  id,
  pic_path: `${id}图.png`,
  correct_answer: "b",
  category: "Art",
  type: ["Maps"],
});
const questions = {
  "data-all.json": ["q1", "q2"].map((id) => ({ ...common(id), en: wording(id), zh: wording(`${id}？`) })),
  "data-open.jsonl": lines([{ ...common("q1"), ...wording("q1") }]),
};

test("zipped pictures are unpacked, and the four scenarios run in the chosen language", async () => {
  const [white, red] = [await picture(), await picture("red")];
  const zip = zipSync({ "images/q1图.png": white, "q2图.png": red, "../q3.png": red, "unused.png": red });
  const path = folderWith({ ...questions, "images.zip": zip });
  const { project, asked, judged } = await quiz({ answer: () => "[[B]]", judge: () => "INCORRECT" });
  const { benchmarks, warnings } = await importFrom({ project, path });
  expect(benchmarks).toEqual(["hssbench", "hssbench-open"]);
  expect(warnings[0].message).toMatch(/refused names .* \.\.\/q3\.png/);
  expect(readdirSync(join(project, "benchmarks/hssbench/pictures"))).toEqual(["q1图.png", "q2图.png"]);
  expect(await importFrom({ project, path })).toMatchObject({ files: 0, warnings: [] });

  const result = await run({ project, benchmarks: ["hssbench"], where: { language: "zh" } });
  expect(
    result.benchmarks.map(({ items, contenders }) => [items, contenders.map(({ score }) => score)]),
  ).toEqual([
    [2, [1, 1]],
    [1, [0, 0]],
  ]);
  expect(asked.filter((text) => text.includes("请结合图片"))).toHaveLength(6);
  expect(judged).toEqual([{ question: "q1？", references: ["Elbe"], reply: "B" }]);
  const one = await run({ project, benchmarks: ["hssbench"], prompts: ["stepwise-open"] });
  expect(one.benchmarks).toHaveLength(1);
});

test("missing pictures are named and can be added later, and a plain run needs no judge", async () => {
  const path = join(folderWith(questions), "data-all.json");
  const { project } = await quiz({});
  const { warnings } = await importFrom({ project, path });
  expect(warnings.at(-1).message).toMatch(/2 pictures are missing.*q1图.png, q2图.png/);
  const planned = async () =>
    (await run({ project, benchmarks: ["hssbench"], dryRun: true })).estimate.requests;
  expect(await planned()).toBe(0);
  await importFrom({ project, path, documents: folderWith({ "a/q1图.png": await picture() }) });
  expect(await planned()).toBe(4);
});

test("a malformed question is named, with status 2", async () => {
  const folder = folderWith({ "data-open.jsonl": lines([{ ...common("a"), ...wording("a") }, common("b")]) });
  const { status, stderr } = await foliobench(folder, "import", "data-open.jsonl");
  expect(status).toBe(2);
  expect(stderr).toMatch(/data-open.jsonl, line 2: record 2 has no "question"/);
});

test("every model's outputs join the language that they answer", async () => {
  const results = { good: { output: "B" }, mute: { output: null } };
  const path = folderWith({ ...questions, "out.json": [{ ...common("q1"), ...wording("q1？"), results }] });
  const project = folderWith();
  await importFrom({ project, path });
  await importFrom({ project, path: join(path, "out.json"), name: "hssbench" });
  const { benchmarks } = await rank({ project, benchmarks: ["hssbench"], where: { language: "zh" } });
  expect(benchmarks[0].contenders).toMatchObject([
    { id: "good", score: 1, items: 1 },
    { id: "mute", score: 0, items: 1 },
  ]);
});

describeWithShared("HSSBench's own files", () => {
  test("recorded answers score as the careful labels do, and as published on request", async () => {
    const [project, path] = [folderWith(), shared("corpora/hssbench/answers.json")];
    expect((await importFrom({ project, path })).answers).toBe(391);
    expect((await importFrom({ project, path })).answers).toBe(0);
    expect(Math.abs(leader(await rank({ project })).score * 391 - 138)).toBeLessThan(4);
    expect(leader(await rank({ project, scoring: "published" })).score).toBeCloseTo(119 / 391, 9);
  });

  test("every key of the open set is usable", async () => {
    const project = folderWith();
    await importFrom({ project, path: shared("corpora/hssbench/data-open.jsonl") });
    expect((await rank({ project })).benchmarks[0]).toMatchObject({ items: 1317, unlabelled: 0 });
  });
});
