import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { completion } from "../support/servers.ts";
import { boxOf, csvIn, extractIn, jsonlIn, withFields } from "./support.ts";

const GUIDE = withFields({
  date: "date",
  page: "text",
  author: { type: "object", fields: { name: "text", living: "boolean" } },
  tags: { type: "list", of: "text" },
  programmes: { type: "rows", fields: { time: "time", title: "text" } },
});
const guide = (request) =>
  completion({
    n: `${numberIn(request)}.0`,
    date: "16. II. 1926",
    page: "=1+1",
    author: { name: "007", living: "no" },
    tags: ["a", "b"],
    programmes: [
      { time: "8.15 pm", title: "News" },
      { time: null, title: null },
      { time: "late", title: "Film" },
    ],
  });

test("values are normalised beside what the model wrote, and rows get a table of their own", async () => {
  const { project, requests } = await cardProject({ benchmark: GUIDE, files: boxOf(10, 9), respond: guide });
  const done = await foliobench(project, "extract", "cards", "box", "--out", "out.csv");
  expect(done.status).toBe(0);
  expect(done.stdout).toContain("Wrote out.programmes.csv: 4 rows.");
  expect(csvIn(project)).toMatchObject([
    {
      ...{ item: "doc9", file: "doc9.txt", "source page": "1", status: "read", flagged: "0" },
      ...{ n: "9", "n (as written)": "9.0", date: "1926-02-16", "date (as written)": "16. II. 1926" },
      ...{ page: "'=1+1", "author.name": "007", "author.living": "FALSE", tags: "a | b", programmes: "2" },
    },
    { item: "doc10" },
  ]);
  expect(csvIn(project, "out.programmes.csv").slice(0, 2)).toMatchObject([
    { item: "doc9", file: "doc9.txt", page: "1", row: "1", time: "20:15", "time (flag)": "", title: "News" },
    { row: "3", time: "late", "time (flag)": "invalid", flagged: "1" },
  ]);

  await extractIn(project, { out: "out.jsonl" });
  expect(jsonlIn(project)[0]).toMatchObject({ n: 9, page: "=1+1", tags: ["a", "b"], "author.living": false });
  expect(jsonlIn(project, "out.programmes.jsonl")).toHaveLength(4);
  await extractIn(project, { out: "out.xlsx" });
  const [documents, programmes] = await readWorkbook(join(project, "out.xlsx"));
  expect([documents.sheet, programmes.sheet, programmes.data.length]).toEqual(["documents", "programmes", 5]);
  expect(documents.data[1]).toEqual(expect.arrayContaining([9, "1926-02-16", "=1+1", "007"]));
  expect(requests).toHaveLength(2);
});

test("every document gets a row, whatever goes wrong with it", async () => {
  const replies = {
    11: completion("I see a card."),
    12: completion('{"n": 12, "date": "19', { finish: "length" }),
    13: completion('{"n": 13 "date": "1926"}'),
    14: completion('```json\n{"n": 14, "date": "03/04/1926"}\n```'),
    15: { status: 400, body: { error: { message: "Too blurred." } } },
  };
  const { project, requests } = await cardProject({
    benchmark: withFields({ date: "date" }),
    files: {
      ...boxOf(11, 12, 13, 14, 15, 16),
      "box/torn.jpg": "",
      "box/notes.docx": "x",
      "box/.hidden": "x",
    },
    respond: (request) => replies[numberIn(request)],
  });
  symlinkSync(join(project, "gone"), join(project, "box/link.txt"));
  symlinkSync(join(folderWith({ "far.txt": "number 99" }), "far.txt"), join(project, "box/out.txt"));
  const done = await foliobench(project, "extract", "cards", "box", "--out", "out.csv");
  expect(done.status).toBe(1);
  const rows = csvIn(project);
  expect(rows.map((row) => [row.item, row.status, row.n, row["n (flag)"], row["date (flag)"]])).toEqual([
    ["doc11", "unparseable", "", "unparseable", "unparseable"],
    ["doc12", "cut off", "12", "cut off", expect.stringContaining("cut off")],
    ["doc13", "read", "13", "repaired", "repaired"],
    ["doc14", "read", "14", "", "ambiguous"],
    ["doc15", "failed", "", "failed", "failed"],
    ["doc16", "read", "16", "", ""],
    ...["link", "notes.docx", "out", "torn"].map((item) => [
      item,
      "unreadable",
      "",
      "unreadable",
      "unreadable",
    ]),
  ]);
  expect(rows[3].date).toBe("03/04/1926");
  expect(rows[4].problem).toContain("Too blurred.");
  expect(rows.slice(6).every(({ problem }) => problem.length > 10)).toBe(true);

  const asked = requests.length;
  replies[15] = undefined;
  await extractIn(project);
  expect(requests.slice(asked).map(numberIn)).toEqual([15]);
  expect(csvIn(project)[4]).toMatchObject({ status: "read", n: "15" });
});

test("a document that lacks a variable of the prompt does not stop the others", async () => {
  const { project } = await cardProject({
    benchmark: { prompt: "Read card {{code}}.", variables: { code: "(\\d+)" } },
    files: { ...boxOf(7), "box/plain.txt": "number 8" },
  });
  await extractIn(project);
  expect(csvIn(project)).toMatchObject([
    { n: "7" },
    { status: "unreadable", problem: expect.stringMatching(/\{\{code\}\}/) },
  ]);
});

test("only foliobench's own, unedited files are replaced, and that is found out before anything is sent", async () => {
  const files = { ...boxOf(7), "mine.csv": "a,b\n" };
  const { project, requests } = await cardProject({ benchmark: GUIDE, files, respond: guide });
  await expect(extractIn(project, { out: "mine.csv" })).rejects.toThrow("foliobench did not write it");
  await expect(extractIn(project, { out: "mine.csv/out.csv" })).rejects.toThrow("not a folder");
  await expect(extractIn(project, { out: "out.xls" })).rejects.toThrow(".csv, .xlsx or .jsonl");
  await expect(extractIn(project, { documents: "bx" })).rejects.toThrow("no such folder");
  expect(requests).toHaveLength(0);

  await extractIn(project);
  await extractIn(project);
  writeFiles(project, boxOf(8));
  appendFileSync(join(project, "out.programmes.csv"), "my note");
  await expect(extractIn(project)).rejects.toThrow(/out.programmes.csv: it has been edited/);
  expect(requests).toHaveLength(1);
  expect(csvIn(project)).toHaveLength(1);
});

test("an edit made while the requests are under way is kept too", async () => {
  const respond = (request) =>
    void (numberIn(request) === 8 && writeFileSync(join(project, "out.csv"), "mine"));
  const { project, requests } = await cardProject({ files: boxOf(7), respond });
  await extractIn(project);
  writeFiles(project, boxOf(8));
  await expect(extractIn(project)).rejects.toThrow("has been edited");
  expect(readFileSync(join(project, "out.csv"), "utf8")).toBe("mine");
  expect(readdirSync(project).filter((name) => name.endsWith(".part"))).toEqual([]);
  await extractIn(project, { out: "other.csv" });
  expect(requests).toHaveLength(2);
});

test("neither the output nor the truth is taken for a document", async () => {
  const { project } = await cardProject({ cards: 2 });
  const options = { documents: "benchmarks/cards", out: "benchmarks/cards/out.csv" };
  await extractIn(project, options);
  expect((await extractIn(project, options)).items).toBe(2);
});

test("a sample is repeatable, and lists each value as extracted and as checked, with its chance", async () => {
  const { project } = await cardProject({ files: boxOf(...Array.from({ length: 20 }, (_, at) => at + 11)) });
  const drawn = async (seed) => (await extractIn(project, { sample: 5, seed })).sample.items;
  const [other, items] = [await drawn(8), await drawn(7)];
  expect(items).not.toEqual(other);
  writeFiles(project, { "out.corrections.csv": `Item;Field;Value\n${items[0]};n;1000\n${items[0]};m;1\n` });
  const { sample, output } = await extractIn(project, { sample: 5, seed: 7 });
  expect(sample.items).toEqual(items);
  expect(output.warnings).toMatchObject([
    { line: 3, message: expect.stringMatching(/1 correction is not applied/) },
  ]);
  expect(
    csvIn(project)
      .filter((row) => row["in sample"] === "TRUE")
      .map(({ item }) => item),
  ).toEqual(items);
  expect(csvIn(project, "out.sample.csv").slice(0, 2)).toMatchObject([
    { item: items[0], extracted: items[0].slice(3), "checked value": "1000", "sample chance": "0.25" },
    { item: items[1], checked: "FALSE", "checked value": "" },
  ]);
});

test("a dry run sends and writes nothing", async () => {
  const { project, requests } = await cardProject({ files: boxOf(7, 8) });
  const done = await foliobench(
    project,
    "extract",
    "cards",
    "box",
    "--out",
    "out.csv",
    "--dry-run",
    "--json",
  );
  expect([done.status, done.json.estimate.requests, requests.length]).toEqual([0, 2, 0]);
  expect(existsSync(join(project, "out.csv"))).toBe(false);
});

// Permissions do not bind root, but nobody can open a folder whose name is not UTF-8.
describeIf(process.platform === "linux", "Linux")("a subfolder that cannot be read", () => {
  test("gets a row, and the rest is read", async () => {
    const { project } = await cardProject({ files: boxOf(7) });
    const folder = Buffer.concat([Buffer.from(join(project, "box", "Z")), Buffer.from("ürich", "latin1")]);
    mkdirSync(folder);
    const { unreadable } = await extractIn(project).finally(() => rmdirSync(folder));
    expect(unreadable).toBe(1);
    expect(csvIn(project)).toMatchObject([
      { item: "doc7", status: "read" },
      { status: "unreadable", problem: expect.stringContaining("this folder cannot be read") },
    ]);
  });
});
