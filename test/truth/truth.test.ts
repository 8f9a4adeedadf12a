import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { editTruth, undoEdit } from "../../src/benchmark/truth/edit-truth.ts";
import { loadTruth } from "../../src/benchmark/truth/load-truth.ts";
import { edit, item, read, setUp, text, valuesOf } from "./setting.ts";

test("a messy table gives the clean values", async () => {
  const csv =
    "My cards\r\n\r\nScan;TITLE ;Price\r\nC:\\x\\A.JPG;Bär;1,5\r\nb;;\r\n7;;?\r\n\r\nTyped in May\r\n";
  expect(await valuesOf(setUp({ "t.csv": Buffer.from(csv, "latin1") }, "t.csv"))).toEqual({
    a: { title: "Bär", price: 1.5 },
    "box/007": { title: null },
  });
});

test.each([
  ["a,x,1\na,y,2", /already has/],
  ["a,x,1\nbb,y,2", /Did you mean "b"/],
  ['a,x,1\nb,"y,2', /quotation mark/],
  ["a,x,1\nb,#DIV/0!,2", /spreadsheet error/],
  ["a,x,1\nb,y,lots", /"lots" is not/],
])("a faulty row is named by its line: %j", async (rows, message) => {
  const { problems } = await loadTruth(setUp({ "t.csv": `file,title,price\n${rows}\n` }, "t.csv"));
  expect(problems).toMatchObject([{ severity: "error", line: 3, message: expect.stringMatching(message) }]);
});

test("an item's own table fills rows, first values and distinct values", async () => {
  const fields = {
    day: text,
    all: { type: "list", from: "Channel" },
    shows: { type: "rows", fields: { title: text } },
    name: { ...text, from: { pattern: "^(.)" } },
  };
  expect(
    await valuesOf(setUp({ "t/a.csv": "Day,Channel,Title\nMon,x,A\nTue,x,B\n" }, "t", fields, [item("a")])),
  ).toEqual({
    a: { day: "Mon", all: ["x"], shows: [{ title: "A" }, { title: "B" }], name: "a" },
  });
});

test("text, PAGE and ALTO pages are joined in reading order", async () => {
  const region = (id) =>
    `<TextRegion id="${id}"><TextLine><TextEquiv><Unicode>${id}</Unicode></TextEquiv></TextLine></TextRegion>`;
  const files = {
    "t/a_p1.txt": "\uFEFFone\r\n",
    "t/page/a_p2.xml": `<PcGts><Page><ReadingOrder><OrderedGroup><RegionRefIndexed index="0" regionRef="two"/></OrderedGroup></ReadingOrder>${region("three")}${region("two")}</Page></PcGts>`,
    "t/a_p3.xml": '<alto><TextBlock><TextLine><String CONTENT="four"/></TextLine></TextBlock></alto>',
  };
  const input = setUp(files, "t", { text: { type: "transcription" } }, [
    item("a", ["a_p1.jpg", "a_p2.jpg", "a_p3.jpg"]),
  ]);
  expect(await valuesOf(input)).toEqual({ a: { text: "one\ntwo\nthree\nfour" } });
});

test("an edit keeps a table's conventions, leaves a new row's other fields open, and can be undone", async () => {
  const input = setUp({ "t.csv": Buffer.from('file;title;price\r\na;"Bär";1,5\r\n', "latin1") }, "t.csv");
  const { id } = await edit(input, "a", "price", 2.25);
  await edit(input, "b", "title", "Öl");
  expect(read(input, "t.csv", "latin1")).toBe('file;title;price\r\na;"Bär";2,25\r\nb;Öl;?\r\n');
  await undoEdit(input, id);
  expect(read(input, "t.csv", "latin1")).toContain('"Bär";1,5');
  await expect(
    editTruth(input, { item: "a", field: "title", value: "x", reason: "", expectedVersion: "old" }),
  ).rejects.toThrow(/has changed/);
  await expect(edit(input, "a", "price", "lots")).rejects.toThrow(/"lots" is not/);
});

test("an edit to JSON moves nothing else, and an unlabelled item gets a file", async () => {
  const input = setUp({ "t/a.json": '{\n\t"price": 1.50,\n\t"title": "x"\n}' }, "t");
  await edit(input, "a", "title", "y");
  await edit(input, "b", "price", 3);
  expect(read(input, "t/a.json")).toBe('{\n\t"price": 1.50,\n\t"title": "y"\n}');
  expect(JSON.parse(read(input, "t/b.json"))).toEqual({ price: 3 });
});

test("a workbook's dates and zeros are read as shown, and its edits go to corrections.csv", async () => {
  const bytes = await writeXlsx([
    ["file", "day", "code"],
    ["a", { value: new Date("1926-02-16"), format: "dd/mm/yyyy" }, { value: 12, format: "00000" }],
  ]).toBuffer();
  const input = setUp({ "t.xlsx": bytes }, "t.xlsx", { day: { type: "date" }, code: { type: "exact" } });
  expect(await valuesOf(input)).toEqual({ a: { day: "1926-02-16", code: "00012" } });
  const { id, file } = await edit(input, "a", "code", "=1");
  expect([file, (await valuesOf(input)).a.code]).toEqual(["corrections.csv", "=1"]);
  await undoEdit(input, id);
  expect((await valuesOf(input)).a.code).toBe("00012");
});

test.each([
  ["t.json", '{"A.jpg": {"title": "x", "price": 1}}'],
  ["t.json", '{"file": "a", "title": "x", "price": 1}\n{"file": "b"}\n'],
  ["t.jsonl", '[\n{"file": "a", "title": "x", "price": 1}\n]'],
])("a file of all items is read and can be added to: %s %j", async (name, content) => {
  const input = setUp({ [name]: content }, name);
  expect(await edit(input, "box/007", "price", 2)).toMatchObject({ file: name });
  expect(await valuesOf(input)).toEqual({ a: { title: "x", price: 1 }, "box/007": { price: 2 } });
});

test("unmatched: skip keeps truth without a document, and passes over unrelated files", async () => {
  const files = {
    "t/a.json": { title: "x", price: 1 },
    "t/gone.json": { title: "y" },
    "t/people.json": "[NaN",
  };
  const { problems, unmatched } = await loadTruth(setUp(files, { path: "t", unmatched: "skip" }));
  expect([problems, [...unmatched]]).toEqual([[], [["gone", { title: "y" }]]]);
});
