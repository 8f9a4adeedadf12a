import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readCheckout } from "../../src/formats/rise/checkout/checkout.ts";
import { recordedAnswer } from "../../src/formats/rise/checkout/request-file.ts";
import { readResults } from "../../src/formats/rise/checkout/results.ts";
import { convertCheckout } from "../../src/formats/rise/convert/convert-checkout.ts";
import { withVariables } from "../../src/formats/rise/convert/prompts.ts";
import { runFiles } from "../../src/formats/rise/export-run.ts";
import { publishedScoring } from "../../src/formats/rise/published/published-scoring.ts";
import { folderWith } from "../support/files.ts";
import { checkoutWith, HEADER, opened } from "./checkouts.ts";

const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
const raw = (content) => ({ choices: [{ message: { content } }] });
const ROW = "T0007,company_lists,genai,flash,Page,,,,,";
const LISTS = {
  "benchmarks/company_lists/images/page_1.jpg": "",
  "benchmarks/company_lists/prompts/prompt.txt": "Read {page_id}.",
  "benchmarks/company_lists/ground_truths/page_1.json": { entries: [{ company_name: "1945.0" }] },
};

describe("request files", () => {
  test.each([
    [
      { text: "", error: "APITimeoutError", usage: {} },
      { kind: "failed", failure: { cause: "timeout" } },
    ],
    [{ text: "", error: "JSONDecodeError", usage: {}, finish_reason: "stop" }, { kind: "failed" }],
    [{ text: "", finish_reason: "error", score: {} }, { kind: "failed" }],
    [
      { text: "", error: "JSONDecodeError", usage, finish_reason: "stop", raw_response: raw("{oops") },
      { kind: "answered", text: "{oops" },
    ],
    [
      { text: "", error: "JSONDecodeError", usage, finish_reason: "stop", raw_response: raw("") },
      { kind: "answered", text: "" },
    ],
    [{ text: "{", finish_reason: "MAX_TOKENS" }, { kind: "truncated" }],
    [
      {
        text: "",
        error: "length_limit_exceeded",
        error_message: "Usage(completion_tokens=9, prompt_tokens=7)",
      },
      { kind: "truncated", usage: { inputTokens: 7, outputTokens: 9 } },
    ],
  ])("%j", (file, reply) => {
    expect(recordedAnswer(file, "a", "2025-10-02").reply).toMatchObject(reply);
  });

  test("an unknown cost is null", () => {
    const file = { text: "x", usage: { ...usage, estimated_cost_usd: 0 } };
    expect(recordedAnswer(file, "a", "2025-10-02").costUsd).toBeNull();
    expect(recordedAnswer({ text: "x" }, "a", "2025-10-02", { input: 1, output: 1 }).costUsd).toBeNull();
  });

  test("reasoning is priced at the run's date, and bad files do not stop the rest", async () => {
    const { runs, problems } = await readResults(
      await checkoutWith([ROW], {
        ...LISTS,
        "results/2025-11-01/T0007/request_T07_page_1.json": {
          text: "x",
          usage: { ...usage, total_tokens: 200 },
        },
        "results/2025-11-01/T0007/request_T07_page_2.json": '{"text": "cut',
        "results/2025-11-01/T0007/request_T07_page_3.json": [],
        "results/2025-11-01/T0008/request_T08_page_1.json": { text: "x" },
      }),
    );
    expect(runs).toMatchObject([
      { test: { model: "google/flash" }, answers: [{ item: "page_1", costUsd: 0.0011 }] },
    ]);
    expect(problems.map(({ severity }) => severity)).toEqual(["warning", "warning", "warning"]);
  });
});

describe("export", () => {
  test.each([
    '{"text":"","parsed":[{"company_name":1945.0}]}',
    '{"text":"```json\\n[{\\"company_name\\":\\"1945.0\\"}]```"}',
    '{"text":"No."}',
    '{"text":"[]","score":{}}',
    '{"text":"","error":"APIConnectionError"}',
  ])("%s scores the same when it is read back", async (file) => {
    const read = async (files) => {
      const checkout = await checkoutWith([ROW], { ...LISTS, ...files });
      const scoring = publishedScoring("company_lists", join(checkout.benchmarks[0].folder, "ground_truths"));
      const [run] = (await readResults(checkout)).runs;
      const exported = runFiles({ ...run, testId: run.test.id, model: run.test.model }, scoring);
      return {
        kind: run.answers[0].reply.kind,
        files: Object.fromEntries(
          [...exported].map(([name, text]) => [`results/${run.date}/${run.test.id}/${name}`, text]),
        ),
      };
    };
    const first = await read({ "results/2025-11-01/T0007/request_T07_page_1.json": file });
    expect(Object.keys(first.files)).toEqual([
      "results/2025-11-01/T0007/request_T0007_page_1.json",
      "results/2025-11-01/T0007/scoring.json",
    ]);
    expect(JSON.parse(Object.values(first.files)[0]).score.f1_score).toBe(file.includes("1945") ? 1 : 0);
    expect(await read(first.files)).toEqual(first);
  });

  test("an answer that foliobench collected stays inside the run's folder", () => {
    const reply = { kind: "answered", text: "{}", usage: { inputTokens: 1000, outputTokens: 100 } };
    const answers = [
      { item: "../box/a", reply, costUsd: 0.002, seconds: 2, time: "2026-01-01T10:00:00.000Z" },
    ];
    const price = { date: "2025-10-01", input: 1, output: 10 };
    const [[path, request], [, scoring]] = runFiles({
      date: "2026-01-01",
      testId: "my_test",
      model: "google/flash",
      price,
      answers,
    });
    expect(path).toBe("request_my-test_..%2Fbox%2Fa.json");
    expect(JSON.parse(request)).toMatchObject({
      provider: "genai",
      model: "flash",
      usage: { total_tokens: 1100 },
    });
    expect(JSON.parse(scoring)).toMatchObject({
      score: "niy",
      cost_summary: { input_cost_usd: 0.001, output_cost_usd: 0.001, total_cost_usd: 0.002 },
    });
  });
});

describe("conversion", () => {
  test("a tests table saved by a spreadsheet reads like the original", async () => {
    const table = [
      "Tests",
      "",
      HEADER.toUpperCase().replaceAll(",", ";"),
      "T1;company_lists;genai;flash;;0,2;;;;WAHR",
      ";;",
      "T2;;;",
    ];
    const { tests, problems } = await checkoutWith([], {
      ...LISTS,
      "benchmarks/benchmarks_tests.csv": table.join("\r\n").replace("WAHR\r", "WAHR"),
    });
    expect(tests).toMatchObject([{ id: "T1", temperature: 0.2, retired: true, promptFile: "prompt.txt" }]);
    expect(problems).toMatchObject([{ line: 6, message: expect.stringContaining('"name" is empty') }]);
  });

  test("another folder is refused", async () => {
    await expect(readCheckout(folderWith())).rejects.toThrow("not a RISE checkout");
  });

  test.each([
    ["{filename} is {width} wide: {{'a': 1}}", "{{item}} is {{width}} wide: {'a': 1}"],
    ["{page_number} of {volume}", "{page_number} of {volume}"],
    ['{"a": {"b": 1}}', '{"a": {"b": 1}}'],
  ])("the prompt %s", (prompt, converted) => {
    expect(withVariables(prompt)).toBe(converted);
  });

  test("an unknown benchmark gets fields from its classes, and a list of what to review", async () => {
    const checkout = await checkoutWith(
      [
        'T1,rosters,openai,m,Roster,0,Be exact,,"{""score_icons"": false}",',
        "T2,rosters,openai,m,,1,Be exact,old.txt,,TRUE",
        "T3,broken,openai,m,A,,,,,",
      ],
      {
        "benchmarks/rosters/meta.json": {
          title: "Rosters: 1950",
          display: false,
          contributors: [{ role: "Annotator", contributors: ["ann"] }],
        },
        "benchmarks/rosters/dataclass.py":
          "class Row(BaseModel):\n  name: str\nclass Roster(BaseModel):\n  rows: list[Row]\n  note: str",
        "benchmarks/rosters/prompts/prompt.txt": "Page {page_number}",
        "benchmarks/rosters/prompts/old.txt": "Read.",
        "benchmarks/rosters/context/legend.png": "",
        "benchmarks/rosters/images/may_1_p1.jpg": "",
        "benchmarks/rosters/images/may_1_p2.jpg": "",
        "benchmarks/rosters/ground_truths/may_1.json": [{ name: "Ida" }],
        "benchmarks/broken/dataclass.py": "class A(:",
        "benchmarks/broken/ground_truths/a.json": {},
        "benchmarks/broken/prompts/prompt.txt": "Read.",
      },
    );
    const { benchmarks, tests, prices, problems } = await convertCheckout(checkout);
    const { config, fields, truthOf } = opened(benchmarks[0]);
    expect(config).toMatchObject({
      title: "Rosters: 1950",
      hidden: true,
      contributors: { Annotator: ["ann"] },
      context: ["context/legend.png"],
      system: "Be exact",
      prompt: { file: "prompts/prompt.txt" },
    });
    expect(new RegExp(config.variables.page_number).exec("may_1")[0]).toBe("1");
    expect(fields).toEqual({
      rows: { type: "rows", fields: { name: { type: "text" } } },
      note: { type: "text", score: false },
    });
    expect(truthOf("may_1")).toEqual({ rows: [{ name: "Ida" }] });
    expect([...benchmarks[0].copies.keys()]).toEqual([
      "rise/may_1.json",
      "images/may_1_p1.jpg",
      "images/may_1_p2.jpg",
      "context/legend.png",
    ]);
    expect(tests).toEqual({
      T1: { benchmark: "rosters", model: "openai/m", temperature: 0 },
      T2: {
        benchmark: "rosters",
        model: "openai/m",
        temperature: 1,
        prompt: { file: "prompts/old.txt" },
        reply: "text",
        retired: true,
      },
    });
    expect(prices["google/flash"].map(({ date }) => date)).toEqual(["2025-10-01", "2025-12-01"]);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining("not valid Python"),
      expect.stringMatching(/note is not scored.*rules of T1/s),
    ]);
  });
});
