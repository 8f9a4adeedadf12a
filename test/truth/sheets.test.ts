import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { readRecords } from "../../src/benchmark/item-records.ts";
import { readTable } from "../../src/benchmark/tables/read-table.ts";
import { numberReader } from "../../src/benchmark/tables/workbook-numbers.ts";
import { loadTruth } from "../../src/benchmark/truth/load-truth.ts";
import { folded } from "../../src/cli/output.ts";
import { edit, item, setUp, text, valuesOf } from "./setting.ts";

const cells = (...values) => values.map((value) => (typeof value === "object" ? value : { value }));
const sheet = (csv, fields) => setUp({ "t.csv": csv }, "t.csv", fields);
const problemsOf = async (input) =>
  (await loadTruth(input)).problems.map(({ severity, line, message }) => `${severity} ${line} ${message}`);

test("a cell that is merged downwards is the truth of each of its rows", async () => {
  const bytes = await writeXlsx([
    cells("file", "title", "price"),
    cells("a", { value: "Faust", rowSpan: 2 }, { value: 1.234, rowSpan: 2 }),
    cells("b", null, null),
    cells("007", null, 2),
  ]).toBuffer();
  expect(await valuesOf(setUp({ "t.xlsx": bytes }, "t.xlsx"))).toEqual({
    a: { title: "Faust", price: 1.234 },
    b: { title: "Faust", price: 1.234 },
    "box/007": { title: null, price: 2 },
  });
});

test("a header of two rows names the members, merged or not", async () => {
  const fields = { author: { type: "object", fields: { last: text, first: text } } };
  const bytes = await writeXlsx([
    cells({ value: "file", rowSpan: 2 }, { value: "Author", columnSpan: 2 }, null),
    cells(null, "Last", "First"),
    cells("a", "Roth", "Otto"),
  ]).toBuffer();
  const expected = { a: { author: { last: "Roth", first: "Otto" } } };
  expect(await valuesOf(setUp({ "t.xlsx": bytes }, "t.xlsx", fields))).toEqual(expected);
  expect(await valuesOf(sheet("file,Author,\n,Last,First\na,Roth,Otto\n", fields))).toEqual(expected);
});

test("a first row with a remark beside it is no second header", async () => {
  const bytes = Buffer.from("file,year,title,\na,,Faust,torn\nb,,Nathan,\n");
  expect((await readTable("t.csv", { bytes, headings: ["file", "title"] })).rows).toHaveLength(2);
});

test.each([
  ["0%", 0.07, 7],
  ["0.0%", 0.125, 12.5],
  ['0"%"', 7, 7],
  ["0000", 42, "0042"],
  ["00", 1234, "1234"],
  ['"U "0000', 42, "U 0042"],
  ["00\\-000", 1042, "01-042"],
  ['0 "Fr."', 42, 42],
  ["0.00", 42, 42],
])("under the format %s, %d is %j", (format, value, expected) => {
  expect(numberReader(format, false)(value)).toBe(expected);
});

test("marks that guard leading zeros are no part of the value, and ?? is not filled in", async () => {
  expect(await valuesOf(sheet(`file,title,price\na,="0042",??\nb,'0043,???\n007,'05,1\n`))).toEqual({
    a: { title: "0042" },
    b: { title: "0043" },
    "box/007": { title: "'05", price: 1 },
  });
});

test.each([
  ["########", "spreadsheet error"],
  ["9.78316E+12", "rounded"],
  ["ditto", "ditto mark"],
  ["〃", "ditto mark"],
  ["TODO", "not filled in yet"],
])("%s is not taken for a right answer", async (cell, cause) => {
  expect(await problemsOf(sheet(`file,title,price\na,Faust,1E+12\nb,${cell},1.5E+12\n`))).toEqual([
    expect.stringMatching(new RegExp(`^error 3 "title" holds .*${cause}`)),
  ]);
});

test("among a document's own rows, a ditto mark is what the page shows", async () => {
  const fields = { entries: { type: "rows", fields: { title: text } } };
  expect(await valuesOf(sheet("file,title\na,Faust\na,ditto\na,TBD\n", fields))).toEqual({
    a: { entries: [{ title: "Faust" }, { title: "ditto" }, { title: "TBD" }] },
  });
});

test("every total below the truth is left out", async () => {
  expect(await problemsOf(sheet("file,title,price\na,x,1\nTotal,,1\n,Mean,1\n"))).toEqual([
    expect.stringMatching(/^warning 3 .*total/),
    expect.stringMatching(/^warning 4 .*total/),
  ]);
});

test("a total below a list of items is no item, but a question that starts alike is one", async () => {
  const { folder } = sheet("question,answer\nWho?,Roth\nTotal of the column?,12\nTotal:,2\n");
  const problems = [];
  const records = await readRecords(`${folder}/t.csv`, ["question", "answer"], problems);
  expect([...records].map(({ value }) => value.answer)).toEqual(["Roth", "12"]);
  expect(problems).toMatchObject([{ severity: "warning", line: 4 }]);
});

test("a problem that many lines share is shown once, with all of them", async () => {
  const { problems } = await loadTruth(sheet("file,title,price\na,x,1\n,b,1\n,c,1\n,d,1\n,e,1\n"));
  expect(folded(problems)).toMatchObject([{ line: 3, message: expect.stringContaining("lines 4, 5, 6.") }]);
});

test("a document that nobody has transcribed is not taken for a blank one", async () => {
  const files = {
    "t/a.txt": "\n",
    "t/b.xml": '<PcGts><Page imageFilename="b.jpg"><TextRegion/></Page></PcGts>',
    "t/c_p1.txt": "Dear Sir",
    "t/c_p2.txt": "",
  };
  const items = [item("a"), item("b"), item("c", ["c_p1.jpg", "c_p2.jpg"])];
  const input = setUp(files, "t", { text: { type: "transcription" } }, items);
  const c = { text: "Dear Sir" };
  expect(await valuesOf(input)).toEqual({ c });
  expect(await valuesOf({ ...input, blank: "empty" })).toEqual({ a: { text: null }, b: { text: null }, c });
  await edit(input, "a", "text", "Madam");
  await edit(input, "b", "text", null);
  expect(await valuesOf(input)).toEqual({ a: { text: "Madam" }, b: { text: null }, c });
  await edit(input, "a", "text", null);
  expect((await valuesOf(input)).a).toEqual({ text: null });
});

test("Python's NaN in JSON is named, with its remedy", async () => {
  expect(await problemsOf(setUp({ "t.json": '[{"file": "a",\n"price": NaN}]' }, "t.json"))).toEqual([
    expect.stringMatching(/^error 2 .*null in place of NaN/),
  ]);
});

test.each([
  ["quotation marks", '"'.repeat(7_000_000), /line 2: a cell holds more than 500,000 quotation marks/],
  ["quoted words", `"${'a""'.repeat(2_500_000)}"`, /line 2: a cell holds more than 500,000 quotation marks/],
  ["an odd number of quotation marks", '"'.repeat(7_000_001), /line 2: a cell holds more than/],
  ["text that is never closed", `"${"a".repeat(7_000_000)}`, /line 2: a quotation mark opens a cell/],
])("a huge cell of %s is refused with its line", async (_, cell, message) => {
  await expect(readTable("t.csv", { bytes: Buffer.from(`file,title\na,${cell}\n`) })).rejects.toThrow(
    message,
  );
});

test.each([",,CHF", ",,€", ",(as printed),", "(name),(text),(CHF)", "Unit,,CHF"])(
  "the row %s under the headings is named as units",
  async (units) => {
    expect(await problemsOf(sheet(`file,title,price\n${units}\na,Faust,2\n`))).toEqual([
      expect.stringMatching(/^error 2 .*units under the headings/),
    ]);
  },
);

test("a first row that only lacks its name is not taken for units", async () => {
  expect(await problemsOf(sheet("file,title,price\n,Nathan,3\na,Faust,2\n"))).toEqual([
    expect.stringMatching(/^error 2 .*Fill in its "file"/),
  ]);
});

test.each([
  ["t.json", "t.json"],
  ["t.jsonl", "t.jsonl"],
  ["truth/a.json", "truth"],
])("a Markdown fence around %s is named", async (file, path) => {
  const fenced = '\n```json\n{"file": "a", "title": "Faust", "price": 2}\n```\n';
  expect((await problemsOf(setUp({ [file]: fenced }, path)))[0]).toMatch(/^error 2 .*Markdown fence/);
});

test("a message names the last of a list rather than count it", async () => {
  const columnsIn = async (length) =>
    (await problemsOf(sheet(`${[..."abcdefghijklmn"].slice(0, length)}\n`)))[0];
  expect(await columnsIn(13)).toContain("k, l, m)");
  expect(await columnsIn(14)).toContain("k, l and 2 more)");
});
