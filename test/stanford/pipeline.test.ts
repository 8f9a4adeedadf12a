import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { exportTo, importFrom, rank, run } from "../../dist/index.js";
import { cardProject } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { describeWithShared, shared } from "../support/needs.ts";

const text = (...path) => readFileSync(join(...path), "utf8");
const json = (...path) => JSON.parse(text(...path));
const numbered = (values) => ({ ...values });
const scan = await sharp({ create: { width: 20, height: 20, channels: 3, background: "white" } })
  .png()
  .toBuffer();

const PAPER = "The_Town_Crier_Sun__May_3__1998_ (2)";
const TRUTH = {
  newspaper_name: "The Town Crier",
  newspaper_date: "May 3 1998",
  day_of_week: "Tuesday",
  tv_guide_date: "May 5 1998",
  first_program: "(6:00) Early Birds (CC) 40411",
  first_channel: "9 WXYZ",
};
const ANSWERS = {
  newspaper_name: "TOWN CRIER (Springfield, Ohio)",
  newspaper_date: "Sun, May 3, 1998",
  day_of_week: "tuesday",
  tv_guide_date: "Tuesday, May 5",
  first_program: "Early Birds",
  first_channel: "WXYZ",
};
const NAMES = Object.keys(TRUTH);

/** One image with an answer to each of the six questions, and a failed second run of the first. */
function checkout(changes = {}) {
  const result = (name, id) => ({
    [id]: {
      output: ANSWERS[name],
      benchmark_name: name,
      completion_tokens: 10,
      total_tokens: 110,
      status: "processed",
    },
  });
  const failure = { error: "timed out", status: "unprocessed" };
  return folderWith({
    "inputs/models.json": numbered([{ model: "first" }, { model: "m", input_cost: 1, output_cost: 2 }]),
    "inputs/benchmarks.json": numbered(
      NAMES.map((name) => ({
        task_name: name,
        user_prompt: "Read it.",
        schema: { fields: { [name]: "str" } },
      })),
    ),
    "inputs/image_index.json": numbered([{ png: `${PAPER}.png`, csv: `${PAPER}.csv` }]),
    "inputs/ground_truth.json": numbered([TRUTH]),
    "inputs/mapping.csv": `task_id,benchmark_id,benchmark_name,model_id,model_name,image_id,image_name\r\n${NAMES.map((name, id) => `${id},${id},${name},1,m,0,${PAPER}.png\r\n`).join("")}`,
    [`inputs/data/pngs/${PAPER}.png`]: scan,
    [`inputs/data/csvs/${PAPER}.csv`]:
      'Channel,Day,Day of Week\n9,Tuesday,"Tuesday, May, 5, 1998, Morning"\n',
    ...Object.fromEntries(NAMES.map((name, id) => [`outputs/results/results_${id}.json`, result(name, id)])),
    "outputs/results/results_0_1.json": { 0: failure },
    "outputs/metrics/combined_results.json": [{ task_id: "0", run_id: null, ...failure }],
    ...changes,
  });
}

async function imported(path = checkout()) {
  const project = folderWith();
  return { path, ...(await importFrom({ project, path })) };
}

async function recorded(project, scoring) {
  const { benchmarks } = await rank({ project, scoring });
  return Object.fromEntries(
    benchmarks.map(({ name, contenders }) => [name, contenders.find((one) => one.imported)]),
  );
}

const fieldOf = (project, name) => parse(text(project, "benchmarks", name, "benchmark.yaml")).fields[name];

test("right answers that Stanford's rules mark wrong are right by default, and a failure is no score", async () => {
  const { project, path, answers, warnings } = await imported();
  expect({ answers, warnings }).toEqual({ answers: 7, warnings: [] });
  const [fair, published] = [await recorded(project), await recorded(project, "published")];
  expect(NAMES.map((name) => fair[name].score)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(NAMES.map((name) => published[name].score)).toEqual([0, 1, 1, 0, 0, 0]);
  expect(fair.newspaper_name).toMatchObject({ failed: 1, costUsd: 0.00012 });
  expect(await importFrom({ project, path })).toMatchObject({ files: 0, answers: 0 });
});

test("truth is derived from file names and tables, unless that would change a typed value", async () => {
  const { project } = await imported();
  expect(fieldOf(project, "day_of_week").from).toBe("Day");
  expect(fieldOf(project, "tv_guide_date").from.path).toBe("Day of Week");
  const retyped = checkout({ "inputs/ground_truth.json": numbered([{ ...TRUTH, day_of_week: "Monday" }]) });
  expect(fieldOf((await imported(retyped)).project, "day_of_week").from).toBeUndefined();
});

test("a broken result file is named, and does not stop the others", async () => {
  const { answers, warnings } = await imported(checkout({ "outputs/results/results_1.json": '{"1": {' }));
  expect(answers).toBe(6);
  expect(warnings).toMatchObject([{ file: expect.stringContaining("results_1.json") }]);
});

test("tasks are run by id, and an unknown one is only said", async () => {
  const { project } = await cardProject({ cards: 3 });
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.problem.message);
  expect(await run({ project, tasks: ["1-500", "2"], onEvent })).toMatchObject({ sent: 2, unanswered: 0 });
  expect(warnings).toEqual([expect.stringContaining("498 ids of 1-500")]);
  expect(await run({ project, tasks: ["900"] })).toMatchObject({ sent: 0, benchmarks: [] });
  expect(await run({ project, tasks: ["0", "1"] })).toMatchObject({ sent: 1 });
  await expect(run({ project, tasks: ["9-1"] })).rejects.toThrow("not a task id");
});

test("answers that were imported without their scans are ranked", async () => {
  const { project } = await imported();
  for (const name of readdirSync(join(project, "scans"))) rmSync(join(project, "scans", name));
  const { benchmarks } = await rank({ project, benchmarks: ["day_of_week"] });
  expect(benchmarks[0].contenders[0]).toMatchObject({ score: 1, items: 1 });
});

test("any project is exported, and its ids last when a contender is added", async () => {
  const { project, settings } = await cardProject({ cards: 2 });
  await run({ project });
  const out = join(project, "out");
  await exportTo({ project, format: "stanford", out });
  writeFiles(project, { "foliobench.yaml": { ...settings, models: ["lab/new", "lab/reader"] } });
  await exportTo({ project, format: "stanford", out });
  const lines = text(out, "inputs/mapping.csv").split("\r\n");
  expect(lines.slice(2, 4)).toEqual([
    "1,0,cards,0,lab/reader,1,card2.png",
    "2,0,cards,1,lab/new,0,card1.png",
  ]);
  expect(text(out, "inputs/mapping_shuffled.csv").split("\r\n").sort()).toEqual(lines.sort());
  expect(json(out, "outputs/results/results_1.json")).toMatchObject({
    1: { output: { n: 2 }, status: "processed" },
  });
  expect(json(out, "outputs/metrics/metrics.json")[1]).toMatchObject({
    accuracy: 1,
    total_dollar_cost: null,
  });
});

test("a failure is exported as unprocessed, and a checkout is not written over", async () => {
  const { project, path } = await imported();
  const out = join(project, "out");
  await exportTo({ project, format: "stanford", out });
  expect(json(out, "outputs/results/results_0_1.json")).toEqual({
    0: { run_id: 1, error: "timed out", status: "unprocessed" },
  });
  await expect(exportTo({ project, format: "stanford", out: path })).rejects.toThrow("is a checkout");
});

describeWithShared("Stanford's corpus", () => {
  const corpus = shared("corpora/stanford");
  const withScan = (project) => writeFiles(project, { "scans/Daily_News_Sun__Jun_9__2013_.png": scan });

  test("its tasks, results and metrics come back as they were published", async () => {
    const { project, answers } = await imported(corpus);
    expect(answers).toBe(10);
    withScan(project);
    const out = join(project, "out");
    await exportTo({ project, format: "stanford", out, scoring: "published" });
    expect(text(out, "inputs/mapping.csv").startsWith(text(corpus, "inputs/mapping.csv"))).toBe(true);
    const exported = json(out, "outputs/metrics/metrics.json");
    for (const row of json(corpus, "outputs/metrics/metrics.json")) {
      const near = Object.entries({ ...row, run_id: row.run_id ?? 0 }).map(([key, value]) => [
        key,
        typeof value === "number" ? expect.closeTo(value, 10) : value,
      ]);
      expect(exported).toContainEqual(expect.objectContaining(Object.fromEntries(near)));
    }
  });

  test.each([
    ["by-name", "inputs/ground_truth.json", { first_program: ["Good Morning Arizona", 1, 0] }],
    [
      "scored",
      "variants/ground_truth.scored.json",
      {
        first_channel_3: [
          { first_channel_raw: "3", first_channel_name: null, first_channel_numbers: ["3"] },
          1,
          0.7,
        ],
        first_program_2: ["Good Morning Arizona 94204", 1, 1],
        all_times_1: [["06:00", "06:30", "07:00", "07:30"], 0.5, 0.5],
      },
    ],
  ])("benchmarks in the %s form are scored both ways", async (form, truth, cases) => {
    const results = Object.entries(cases).map(([benchmark_name, [output]], task_id) => ({
      ...{ task_id, benchmark_name, output },
      ...{ model_id: "1", image_id: "0", status: "processed" },
    }));
    const path = folderWith({
      "inputs/models.json": text(corpus, "inputs/models.json"),
      "inputs/image_index.json": text(corpus, "inputs/image_index.json"),
      "inputs/benchmarks.json": text(corpus, `variants/benchmarks.${form}.json`),
      "inputs/ground_truth.json": text(corpus, truth),
      "outputs/metrics/combined_results.json": results,
    });
    const { project } = await imported(path);
    withScan(project);
    const [fair, published] = [await recorded(project), await recorded(project, "published")];
    for (const [name, [, ...scores]] of Object.entries(cases))
      expect([name, fair[name].score, published[name].score]).toEqual([name, ...scores]);
  });
});
