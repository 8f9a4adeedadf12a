import { expect, test } from "vitest";
import { foliobench } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { graded, record } from "./support.ts";

// One test for each fault of HSSBench's script, numbered as in docs/from-hssbench.md.

async function lettersOf(...outputs) {
  const { results } = await graded({ "a.json": outputs.map((m, index) => record(`q${index}`, "A", { m })) });
  return results.map(({ m }) => m.extracted_answer);
}

test("1: every model of a record is marked", async () => {
  const { totals, results } = await graded({ "a.json": [record("q1", "A", { one: "B", two: "A" })] });
  expect(totals).toEqual(["one 0/1", "two 1/1"]);
  expect(results[0].two).toEqual({ output: "A", extracted_answer: "A", is_correct: true });
});

test("2: each model has its own denominator", async () => {
  const { totals } = await graded({
    "a.json": [record("q1", "A", { one: "A" }), record("q2", "A", { two: "A" })],
  });
  expect(totals).toEqual(["one 1/1", "two 1/1"]);
});

test("3: a capital inside a word is no answer", async () => {
  expect(await lettersOf("Answer unknown", "Cannot tell. Dark picture.")).toEqual(["", ""]);
});

test("4: a letter that is stated and then explained is kept", async () => {
  expect(await lettersOf(`The answer is B. ${"It flows north through Dresden. ".repeat(5)}`)).toEqual(["B"]);
});

test("5: corrections, small and wide letters are read, and letters of no option are not", async () => {
  expect(await lettersOf("[[B]] no, [[C]]", "[[b]]", "Ｂ", "[[F]]")).toEqual(["C", "B", "B", ""]);
});

test("6: a key of several letters can be matched, with or without a judge", async () => {
  const inputs = { "a.json": [record("q1", "A,D", { m: "[[D, A]]" }), record("q2", "A,D", { m: "[[D]]" })] };
  const { totals, results } = await graded(inputs);
  expect([totals, results[0].m.extracted_answer]).toEqual([["m 1/2"], "A,D"]);
  expect((await graded(inputs, { judge: ({ reply }) => reply.slice(2, -2) })).totals).toEqual(["m 1/2"]);
});

test("7: the word open in a path does not hide the options from the judge", async () => {
  const { judged } = await graded(
    { "openai_runs/a.json": [record("q1", "A", { m: "A" })] },
    { judge: () => "A" },
  );
  expect(judged[0].options).toMatchObject({ B: "Elbe" });
});

test("8: a judge's failure is pending, 1. is a verdict, and only the pending are asked again", async () => {
  const replies = {
    first: "1.",
    second: { status: 400, body: { error: { message: "down" } } },
    third: "Hmm",
  };
  const records = Object.keys(replies).map((name) => record(name, "A", { m: name }));
  const result = await graded(
    { "a.json": records },
    { open: Object.keys(replies), judge: ({ reply }) => replies[reply] },
  );
  expect(result.models[0]).toMatchObject({ correct: 1, total: 1, pending: 2 });
  expect(result.results[1].m).toEqual({ output: "second", "gpt-4.1_eval": 2, is_correct: null });
  Object.assign(replies, { second: "0", third: "CORRECT" });
  expect(await result.again()).toMatchObject({ totals: ["m 2/3"], judging: { sent: 2 } });
});

test("9: every input is in the table and the report", async () => {
  const { totals, csv, txt } = await graded({
    "a.json": [record("q1", "A", { m: "A", again: "A" })],
    "b.json": [record("q2", "A", { m: "B" })],
    "c.json": [record("q1", "A", { again: "B" })],
  });
  expect(totals.join()).toMatch(/^again \(.*a.json\) 1\/1,again \(.*c.json\) 0\/1,m 1\/2$/);
  expect(csv).toContain("Overall,100.00%,1,1,0.00%,0,1,50.00%,1,2\r\n");
  expect(txt.match(/^模型: /gm)).toHaveLength(3);
});

test("10: a model with nothing right is listed", async () => {
  const { csv, txt } = await graded({ "a.json": [record("q1", "A", { m: "B" })] });
  expect(csv).toContain("Overall,0.00%,0,1");
  expect(txt).toContain("总体准确率: 0.00% (0/1)");
});

test("11: a null output is wrong, and filtered records are counted", async () => {
  const records = [
    record("q1", "A", { m: null }),
    record("q2", "A", { m: "A" }),
    record("q3", "A", { m: "A" }),
  ];
  const { totals, skipped, warnings } = await graded({ "a.json": records }, { open: ["q1", "q2"] });
  expect([totals, skipped]).toEqual([["m 1/2"], 1]);
  expect(warnings.map(({ message }) => message).join()).toContain("1 record left out (not among the open");
});

test("12: an unreadable input or a missing list of ids ends with status 2", async () => {
  const line = JSON.stringify(record("q1", "A", { m: "A" }));
  const folder = folderWith({ "a.jsonl": `${line}\n${line}\n`, "a.json": `[${line}]` });
  expect(await foliobench(folder, "grade", "--input", "a.jsonl")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a.jsonl.*JSON Lines/),
  });
  expect(
    await foliobench(folder, "grade", "--input", "a.json", "--open-questions", "no.jsonl"),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no.jsonl.*no such file/),
  });
});
