import { linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportTo, grade, run } from "../../dist/index.js";
import { leader, quiz } from "../questions/support.ts";
import { foliobench } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { graded, record } from "./support.ts";

const one = [record("q1", "A", { m: "A" })];

test("the command needs no project, and leaves nothing but its outputs", async () => {
  const folder = folderWith({ "a.json": `\uFEFF${JSON.stringify(one)}` });
  const { status, stdout } = await foliobench(
    folder,
    "grade",
    "--input",
    "a.json",
    "--accuracy-csv",
    "x.csv",
  );
  expect([status, readdirSync(folder)]).toEqual([0, ["a.json", "x.csv", "x.txt"]]);
  expect(stdout).toContain("Geography: 100.00% (1/1)");
});

test.each([
  [{ output: ["a.json"] }, /is an input/],
  [{ output: ["link.json"] }, /is an input/],
  [{ output: ["ids.txt"], openQuestions: "ids.txt" }, /list of open questions/],
  [{ accuracyCsv: "ids.csv", openQuestions: "ids.txt" }, /text report would overwrite/],
  [{ output: ["b.json", "c.json"] }, /one output for each input/],
])("%j is refused", async (names, message) => {
  const folder = folderWith({ "a.json": one, "ids.txt": '{"id": "q1"}' });
  linkSync(join(folder, "a.json"), join(folder, "link.json"));
  const path = (name) => (Array.isArray(name) ? name.map(path) : join(folder, name));
  const paths = Object.entries({ input: ["a.json"], ...names }).map(([flag, name]) => [flag, path(name)]);
  await expect(grade(Object.fromEntries(paths))).rejects.toThrow(message);
});

test("every malformed record is named by file and position", async () => {
  const inputs = { "a.json": [...one, 7, record("q3", "A", {}, { results: { m: "A" } })] };
  await expect(graded(inputs)).rejects.toThrow(/a.json: record 2: .*a.json: record 3 \(id q3\)/s);
});

test("broken JSON is named by its line", async () => {
  await expect(graded({ "a.json": '[\n{"id": "q1"},\n{"id": q2}\n]' })).rejects.toThrow(/a.json, line 3/);
});

test("a distance, or published scoring, applies the script's letter rule", async () => {
  const result = await graded({ "a.json": [record("q1", "A", { m: "Answer unknown" })] });
  const totals = async (flags) => (await result.again(flags)).totals[0];
  expect(await totals({ scoring: "published" })).toBe("m 1/1");
  expect([await totals({ maxDistance: 13 }), await totals({ maxDistance: 12 })]).toEqual(["m 1/1", "m 0/1"]);
});

test("a judge sees an open answer with the right option's text, and a dry run sends nothing", async () => {
  const inputs = { "a.json": [record("q1", "A,D", { m: "Both" }), record("q2", "A", { m: "x" })] };
  const { judged, results, again } = await graded(inputs, { open: ["q1"], judge: () => "CORRECT" });
  expect(judged).toEqual([{ question: "Which river is q1?", references: ["Rhine, Oder"], reply: "Both" }]);
  expect(results).toEqual([{ m: { output: "Both", "gpt-4.1_eval": 1, is_correct: true } }]);
  const dry = await again({ openQuestions: undefined, dryRun: true });
  expect([dry.judging.estimate.requests, dry.files, judged.length]).toEqual([2, [], 1]);
});

test("exported replies get the ranking's marks, with shuffled options too", async () => {
  const options = ["Rhine", "Elbe", "Danube", "Oder"];
  const { project } = await quiz({
    items: options.map((answer, index) => ({
      id: `q${index}`,
      question: `River ${index}?`,
      options,
      answer,
    })),
    benchmark: { prompt: "{{question}}\n{{options}}" },
    config: { models: ["lab/reader", { model: "lab/reader", shuffleOptions: true }] },
    answer: (text) => `[[${/(\w)\. Elbe/.exec(text)[1]}]]`,
  });
  expect(leader(await run({ project })).score).toBe(0.25);
  const out = join(project, "answers.json");
  await exportTo({ project, format: "hssbench", out });
  expect((await grade({ input: [out] })).models).toMatchObject([
    { model: "lab/reader", correct: 1, total: 4 },
    { model: "lab/reader+shuffled", correct: 1, total: 4 },
  ]);
});

describeWithShared("HSSBench's own files", () => {
  const corpus = (name) => shared(`corpora/hssbench/${name}`);
  test.each([
    ["answers", 50],
    ["answers", 30],
    ["answers-written", 50],
    ["answers-written", 30],
  ])("%s at distance %i gives the script's files, byte for byte", async (name, maxDistance) => {
    const out = (extension) => join(folder, `${name}.d${maxDistance}.${extension}`);
    const folder = folderWith();
    await grade({
      input: [corpus(`${name}.json`)],
      output: [out("json")],
      accuracyCsv: out("csv"),
      maxDistance,
    });
    expect(readdirSync(folder)).toHaveLength(3);
    for (const file of readdirSync(folder))
      expect(readFileSync(join(folder, file), "utf8")).toBe(readFileSync(corpus(`expected/${file}`), "utf8"));
  });
});
