import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { compare, exportTo, importFrom, rank, run } from "../../dist/index.js";
import { foliobench, textOf } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { completion, serve } from "../support/servers.ts";
import { checkoutFolder } from "./checkouts.ts";

const page = await sharp({ create: { width: 400, height: 300, channels: 3, background: "white" } })
  .png()
  .toBuffer();
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const RECORDED = "results/2025-11-01/T1";

async function imported(rows, files, respond) {
  const path = checkoutFolder(rows, files);
  const { url, requests } = await serve(respond);
  const project = folderWith({ ".env": `OPENAI_BASE_URL=${url}\nOPENAI_API_KEY=test-key-0123456789` });
  return { path, project, requests, ...(await importFrom({ project, path })) };
}

const ACME = { entries: [{ company_name: "Acme", location: "Basel" }] };
const lists = () =>
  imported(
    ["T1,company_lists,openai,gpt-4o,Page,0.2,,,,"],
    {
      "benchmarks/company_lists/images/a.png": page,
      "benchmarks/company_lists/prompts/prompt.txt": "Read.",
      "benchmarks/company_lists/ground_truths/a.json": ACME,
      "benchmarks/company_lists/ground_truths/b.json": ACME,
      [`${RECORDED}/request_T1_a.json`]: { text: "", parsed: ACME, raw_response: {} },
      [`${RECORDED}/request_T1_b.json`]: { text: "", error: "APIConnectionError" },
    },
    () => completion({ entries: [{ company_name: "Acme", location: "Bern" }] }),
  );

test("answers collected here are scored and exported by RISE's rules, each repeat as a run", async () => {
  const { project, requests } = await lists();
  await run({ project, tests: ["T1"], repeats: 2, yes: true });
  expect(requests[0].body.temperature).toBe(0.2);
  const [{ contenders }] = (await rank({ project, scoring: "published" })).benchmarks;
  expect(contenders.find(({ id }) => id === "T1")).toMatchObject({ score: 0.5, metrics: { total_tp: 1 } });
  expect(contenders.find(({ imported }) => imported)).toMatchObject({ score: 0.5, failed: 1, items: 2 });

  const { stdout } = await foliobench(project, "export", "rise", "--out", "out");
  expect(stdout).toContain("3 runs with 4 answers");
  const results = join(project, "out", "results");
  const today = readdirSync(results).find((date) => date !== "2025-11-01");
  expect(readdirSync(join(results, today))).toEqual(["T1", "T1-repeat2"]);
  expect(json(results, today, "T1", "request_T1_a.json")).toMatchObject({
    provider: "openai",
    usage: { input_tokens: 100 },
    score: { f1_score: 0.5 },
  });
  expect(json(results, today, "T1", "scoring.json").f1_macro).toBe(0.5);
});

test("a vote that names a test is told the name of its imported answers", async () => {
  const { project } = await lists();
  appendFileSync(
    join(project, "foliobench.yaml"),
    "models: [{ id: both, vote: [T1, openai/gpt-5-mini, openai/gpt-5] }]\n",
  );
  const advice = async () =>
    (await rank({ project })).warnings.filter(({ message }) => message.startsWith("both"));
  expect(await advice()).toMatchObject([
    { message: expect.stringContaining("write openai/gpt-4o+T1 for T1") },
  ]);
  await run({ project, tests: ["T1"], yes: true });
  expect(await advice()).toEqual([]);
});

test("an export replaces an earlier export, but never RISE's own results", async () => {
  const { project, path } = await lists();
  const { warnings } = await exportTo({ project, format: "rise", out: path });
  expect(warnings[0].message).toContain("already held 1 run");
  expect(json(path, RECORDED, "request_T1_a.json")).toHaveProperty("raw_response");

  const out = folderWith();
  await exportTo({ project, format: "rise", out });
  writeFiles(project, { "benchmarks/company_lists/truth/a.json": { entries: [{ company_name: "Other" }] } });
  await exportTo({ project, format: "rise", out });
  expect(json(out, RECORDED, "scoring.json").f1_macro).toBe(0);
});

test("an unknown benchmark is ranked and run, with its context and filled prompt", async () => {
  const boxes = { advertisements: [{ box: [10, 10, 110, 60] }] };
  const { project, requests, warnings } = await imported(
    ["T1,magazine,openai,gpt-5,Page,0.5,Be exact,,,"],
    {
      "benchmarks/magazine/dataclass.py":
        "from pydantic import BaseModel\nclass Ad(BaseModel):\n    box: list[float]\nclass Page(BaseModel):\n    advertisements: list[Ad]\n",
      "benchmarks/magazine/prompts/prompt.txt": "{filename} is {width} by {height}.",
      "benchmarks/magazine/context/legend.png": page,
      "benchmarks/magazine/images/a.png": page,
      "benchmarks/magazine/texts/a.txt": "Its caption",
      "benchmarks/magazine/ground_truths/a.json": boxes,
      [`${RECORDED}/request_T1_a.json`]: { text: JSON.stringify(boxes) },
    },
    () => completion(boxes),
  );
  expect(warnings).toEqual([expect.objectContaining({ message: expect.stringContaining("Review") })]);
  const [{ contenders }] = (await run({ project, tests: ["T1"], yes: true })).benchmarks;
  expect(contenders.map(({ score }) => score)).toEqual([1, 1]);
  expect(textOf(requests[0])).toMatch(/a is 400 by 300\..*Its caption/s);
  expect(requests[0].body.messages.at(-1).content.filter(({ image_url }) => image_url)).toHaveLength(2);
  expect(requests[0].body).not.toHaveProperty("temperature");
});

test("truths that do not fit, and absent documents, do not keep a project from loading", async () => {
  const staff = (age) => `{"rows": [{"name": "Ida", "age": ${age}}]}`;
  const { project, warnings } = await imported(
    ["T1,staff,openai,m,Card,,,,,", "T2,company_lists,openai,m,Page,,,,,"],
    {
      "benchmarks/staff/dataclass.py":
        "class Row(BaseModel):\n  name: str\n  age: int\nclass Card(BaseModel):\n  rows: list[Row]",
      "benchmarks/staff/texts/a.txt": "Ida",
      "benchmarks/staff/texts/b.txt": "",
      "benchmarks/staff/texts/c.txt": "Ida",
      "benchmarks/staff/ground_truths/a.json": staff('"illegible"'),
      "benchmarks/staff/ground_truths/b.json": staff("NaN"),
      "benchmarks/staff/ground_truths/c.json": "{ cut off",
      [`${RECORDED}/request_T1_a.json`]: { text: staff(40) },
      "benchmarks/company_lists/ground_truths/a.json": ACME,
      "benchmarks/company_lists/prompts/prompt.txt": "Read.",
      "results/2025-11-01/T2/request_T2_a.json": { text: "", parsed: ACME },
    },
  );
  expect(warnings.map(({ message }) => message).join()).toContain("rows of a in RISE's truth did not fit");
  expect(json(project, "benchmarks/staff/truth/a.json").rows).toEqual([{ name: "Ida", age: "?" }]);
  const { benchmarks } = await rank({ project });
  expect(benchmarks.map(({ contenders }) => contenders[0].score)).toEqual([1, 1]);
});

test("a test that is run again is compared with its recorded run", async () => {
  const { project } = await lists();
  await run({ project, tests: ["T1"], yes: true });
  const { comparisons } = await compare({ project, a: "T1" });
  expect(comparisons).toMatchObject([{ items: 1, wins: 0, losses: 1 }]);
});
