import fc from "fast-check";
import { expect, test } from "vitest";
import { findJson } from "../../src/answers/find-json.ts";
import { readReply } from "../../src/answers/read-reply.ts";

const fields = { name: { type: "text" }, birth_year: { type: "number" } };
const table = { title: { type: "text" }, entries: { type: "rows", fields: { title: { type: "text" } } } };
const anna = { name: "Anna", birth_year: 1871 };
const json = JSON.stringify(anna);
const fence = (text) => `\`\`\`json\n${text}\n\`\`\``;
const read = (text, declared = fields, mode = "json", kind = "answered") =>
  readReply({ kind, text }, declared, mode);

test.each([
  [json, []],
  [fence(json), ["code fence"]],
  [`Here {as asked} it is: ${json}. See [1].`, ["text around JSON"]],
  [`Format: {"name": "..."}\n${fence(json)}\nNot {"x": 1}`, ["text around JSON"]],
  [`I use {name: and so on.\n${fence(json)}`, ["text around JSON"]],
  [`<think>{"name": "Berta", "birth_year": 1}</think>${json}`, ["reasoning"]],
  [`maybe {"name": "Berta", "birth_year": 1}</think>${json}`, ["reasoning"]],
  [`<think>Easy. ${json}`, ["reasoning", "text around JSON"]],
  [JSON.stringify(json), ["JSON in a string"]],
  [`{"result": ${json}}`, ["wrapper"]],
  [`[${json}]`, ["wrapper"]],
  ['{"Name": "Anna", "Birth Year": 1871, "note": 1}', ["key spelling"]],
  ["{'name': 'Anna', 'birth_year': 1871, 'x': None}", ["Python literal"]],
  ['{"name": "Anna", "birth_year": 1871,}', ["trailing comma"]],
  ['{"name": "Anna", // sure\n"birth_year": 1871}', ["comments"]],
  ['{name: "Anna" "birth_year": 1871}', ["malformed JSON"]],
])("%s is read, with its repairs flagged", (text, repairs) => {
  expect(read(text)).toEqual({ outcome: "read", values: anna, repairs });
});

test.each(["Sorry, I cannot", "", '{"error": "no image"}', "[1, 2]", "I would return {} here.", "null", "{"])(
  "%j is unparseable",
  (text) => expect(read(text)).toMatchObject({ outcome: "unparseable", values: undefined }),
);

test("an empty object is an empty answer, and a refusal is not read", () => {
  expect(read("{}")).toEqual({ outcome: "read", values: {}, repairs: [] });
  expect(read(json, fields, "json", "refused")).toMatchObject({ outcome: "refused", values: undefined });
});

test("a cut-off reply keeps half a text, but not half a number, a key or a draft", () => {
  expect(read('{"name": "Ann')).toMatchObject({ outcome: "truncated", values: { name: "Ann" } });
  expect(read('{"name": "Anna", "birth_year": 18').values).toEqual({ name: "Anna" });
  expect(read('{"entries": [{"title": "a"}, {"tit', table).values).toEqual({ entries: [{ title: "a" }] });
  expect(read(`<think>${json}`, fields, "json", "truncated").values).toBeUndefined();
});

test("a bare array fills the only table, even with one row that looks like the whole", () => {
  expect(read('[{"title": "a"}]', table).values).toEqual({ entries: [{ title: "a" }] });
  expect(read('[{"entries": []}]', table).values).toEqual({ entries: [] });
  expect(read('[{"x": 1}, {"x": 2}]', table).outcome).toBe("unparseable");
});

test("leading zeros, long identifiers, stray quotes and odd keys survive", () => {
  expect(findJson('{"a": 007, "b": 0.5}')[0].value).toEqual({ a: "007", b: 0.5 });
  expect(findJson('{"a": 12345678901234567890}')[0].value).toEqual({ a: "12345678901234567890" });
  expect(findJson('{"a": "the "Rhine" boat"}')[0].value).toEqual({ a: 'the "Rhine" boat' });
  expect(findJson('{"a": "one\ntwo"}')[0].value).toEqual({ a: "one\ntwo" });
  expect(Object.keys(findJson('{"__proto__": 1,}')[0].value)).toEqual(["__proto__"]);
});

test("nesting and size are limited", () => {
  expect(findJson("[".repeat(5000) + "]".repeat(5000))).toEqual([]);
  expect(read(`{"name": "${"a".repeat(8_000_000)}"}`).outcome).toBe("unparseable");
});

test("without a schema, the reply is the value of the only field", () => {
  const page = { page: { type: "transcription" } };
  expect(read("<think>hm</think>```\nDear {Sir}\n```", page, "text").values).toEqual({ page: "Dear {Sir}" });
  expect(read('{"page": "Dear Sir"}', page, "text").values).toEqual({ page: "Dear Sir" });
  expect(read("{}", page, "text").values).toEqual({ page: "{}" });
  expect(read(`So: ${json}`, fields, "text").values).toEqual(anna);
});

test("patterns find fields in the text of a page", () => {
  const text = "No. 12\n6.00 News\n7.30 Café";
  const rows = { time: { type: "time" }, title: { type: "text" } };
  const declared = {
    all: { type: "transcription" },
    other: { type: "text" },
    head: { type: "object", fields: { number: { type: "number", pattern: "^No\\. (\\d+)$" } } },
    times: { type: "list", of: { type: "time" }, pattern: "\\d\\.\\d\\d" },
    shows: { type: "rows", fields: rows, pattern: "^(?<time>[\\d.]+) (?<title>\\p{L}+)$" },
  };
  expect(read(text, declared, "ocr").values).toEqual({
    all: text,
    other: null,
    head: { number: "12" },
    times: ["6.00", "7.30"],
    shows: [
      { time: "6.00", title: "News" },
      { time: "7.30", title: "Café" },
    ],
  });
});

const member = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constant(null));
const answers = fc.record({ name: fc.string(), birth_year: fc.array(fc.dictionary(fc.string(), member)) });

test("any object comes back unchanged from prose", () => {
  const survives = (value) => {
    expect(JSON.stringify(read(`Sure: ${JSON.stringify(value, null, 1)} Done.`).values)).toBe(
      JSON.stringify(value),
    );
  };
  fc.assert(fc.property(answers, survives), { seed: 1 });
});

test("wherever a reply is cut, a finished value is kept", () => {
  const keeps = (value, extra) => {
    const length = JSON.stringify({ name: value.name }).length - 1 + extra;
    expect(read(JSON.stringify(value).slice(0, length)).values.name).toBe(value.name);
  };
  fc.assert(fc.property(answers, fc.nat(80), keeps), { seed: 1, numRuns: 500 });
});

test("rows filed under the model's own headings are read as one table", () => {
  const [a, b] = [{ title: "a" }, { title: "b" }];
  expect(read(JSON.stringify({ 1731: [a], 1732: [b] }), table).values).toEqual({ entries: [a, b] });
  expect(read(JSON.stringify({ x: [{ other: 1 }], y: [] }), table).outcome).toBe("unparseable");
  expect(read(JSON.stringify({ x: [], y: [] }), table).outcome).toBe("unparseable");
});
