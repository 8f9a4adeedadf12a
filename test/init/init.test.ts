import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { check, init, run } from "../../dist/index.js";
import { foliobench } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { completion, serve } from "../support/servers.ts";

const scans = (...names) => Object.fromEntries(names.map((name) => [`scans/${name}.txt`, `scan ${name}`]));
const ABC = scans("a", "b", "c");
const typesOf = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).map(([name, { type }]) => [name, type]));
const errorsOf = async (project) =>
  (await check({ project })).problems
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => message);

async function made(files, options = {}) {
  const project = folderWith(files);
  const result = await init({ project, name: "cards", documents: "scans", truth: "truth.csv", ...options });
  return { ...result, errors: await errorsOf(project) };
}

test("init, check and run lead from a spreadsheet to a ranking, and no answer reaches the request", async () => {
  const server = await serve(() => completion({ place: "Basel", grosse_cm: 12.5 }));
  const project = folderWith({ ...ABC, "t.csv": "Bild;Place;Größe (cm)\na;Basel;12,5\nb;Chur;12,5\n" });
  const lab = ["--endpoint", `lab=${server.url}/v1`, "-m", "lab/reader"];
  const started = await foliobench(
    project,
    "init",
    "cards",
    "--documents",
    "scans",
    "--truth",
    "t.csv",
    ...lab,
  );
  expect(started.stdout).toContain('3 documents, 2 with truth (named by "Bild")');
  const yaml = readFileSync(join(project, "benchmarks/cards/benchmark.yaml"), "utf8");
  expect(yaml).toContain("truth: ../../t.csv");
  expect(existsSync(fileURLToPath(/^# yaml-language-server: \$schema=(.*)/.exec(yaml)[1]))).toBe(true);
  expect((await foliobench(project, "check")).status).toBe(0);
  expect((await run({ project })).benchmarks[0].contenders[0].score).toBe(0.75);
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toMatch(/Basel|Chur|12[.,]5/);
});

describe("a sheet as people save it scores as the clean one", async () => {
  const clean =
    "file,date,price,code,place\n007,1920-04-03,12.5,0042,Zürich\nBâle,1926-02-16,1234.5,0107,Genève\n";
  const german =
    "file;date;price;code;place\r\n007;03.04.1920;12,5;0042;Zürich\r\nBâle;16.02.1926;1.234,5;0107;Genève\r\n";
  const day = (iso) => ({ value: new Date(iso), format: "dd/mm/yyyy" });
  const rows = [
    ["file", "date", "price", "code", "place"],
    [7, day("1920-04-03"), 12.5, "0042", "Zürich"],
    ["Bâle", day("1926-02-16"), 1234.5, "0107", "Genève"],
  ];
  const sheets = [
    {
      sheet: "Help",
      data: [
        ["file", "means"],
        ["date", "when"],
      ],
    },
    { sheet: "Cards", data: rows },
  ];
  test.each([
    ["clean", clean],
    ["semicolons, decimal commas and Windows-1252", Buffer.from(german, "latin1")],
    ["UTF-16 with tabs", Buffer.from(`\uFEFF${german.replaceAll(";", "\t")}`, "utf16le")],
    ["a title and blank rows", `Our cards,,,,\n\n${clean.replaceAll("\n", "\n,,,,\n")}`],
    [
      "lost zeros, other case and decomposed accents",
      clean.replace("007", "7").replace("Bâle", "BA\u0302LE.TXT").replace("place", "PLACE "),
    ],
    [
      "slashed dates that the column settles",
      clean.replace("1920-04-03", "04/03/1920").replace("1926-02-16", "02/16/1926"),
    ],
    ["a workbook with date cells, after a sheet of help", await writeXlsx(sheets).toBuffer()],
  ])("%s", async (_, truth) => {
    const server = await serve(() =>
      completion({ date: "1920-04-03", price: 1234.5, code: "42", place: "Zürich" }),
    );
    const name = truth[0] === 0x50 ? "t.xlsx" : "t.csv";
    const { project } = await made(
      { ...scans("007", "Ba\u0302le"), [name]: truth },
      { truth: name, endpoints: { lab: server.url }, models: ["lab/reader"] },
    );
    expect((await run({ project })).benchmarks[0].contenders[0]).toMatchObject({ score: 3 / 8, items: 2 });
  });
});

test("an ambiguous date is asked about, and nothing is written until it is settled", async () => {
  const project = folderWith({ ...ABC, "truth.csv": "file,date\na,03/04/1920\nb,05/06/1921\n" });
  const options = { project, documents: "scans", truth: "truth.csv" };
  await expect(init(options)).rejects.toThrow(/"03\/04\/1920" may mean.*--date-order/);
  expect(existsSync(join(project, "benchmarks"))).toBe(false);
  expect((await init({ ...options, dateOrder: "mdy" })).values.date.example).toBe("1920-03-04");
});

test("truth that would give wrong or leaking fields is refused with its cause", async () => {
  await expect(made({ ...ABC, "truth.csv": "file,date\na,9544\nb,11650\n" })).rejects.toThrow(
    "count of days",
  );
  const keyed = { "gt/a.json": { "3r": "x" }, "gt/b.json": { "4v": "y" }, "gt/c.json": { "7r": "z" } };
  await expect(made({ ...ABC, ...keyed }, { truth: "gt" })).rejects.toThrow("the same key");
});

test("each field reads its own column, however odd or alike the headings", async () => {
  const { values, errors } = await made({ ...ABC, "truth.csv": "file,Name,name,__proto__,#\na,A,B,C,D\n" });
  expect([Object.values(values).map(({ example }) => example), errors]).toEqual([["A", "B", "C", "D"], []]);
});

test("notes, row numbers and empty columns are left out, unless they are chosen", async () => {
  const files = {
    ...ABC,
    "truth.csv": "No,file,place,year,Notes\n1,a,Bern,,torn\n2,b,Chur,,\n3,c,,,later\n",
  };
  const result = await made(files);
  expect(result).toMatchObject({ fields: { place: { type: "text" } }, labelled: 2, errors: [] });
  expect(result.leftOut.map(({ column }) => column)).toEqual(["No", "year", "Notes"]);
  const chosen = await made(files, { fields: "notes:fuzzy, year:date" });
  expect(chosen.fields).toEqual({ year: { type: "date", score: false }, notes: { type: "fuzzy" } });
  await expect(made(files, { fields: "plaec" })).rejects.toThrow('Did you mean "place"?');
});

test("a column that stops half-way is unlabelled below, and scattered blanks mean nothing", async () => {
  const names = [..."abcdefghijkl"];
  const blankOf = async (isFilled) => {
    const rows = names.map((name, at) => `${name},Bern,${isFilled(at) ? 1900 + at : ""}\n`);
    return (await made({ ...scans(...names), "truth.csv": `file,place,year\n${rows.join("")}` })).blank;
  };
  expect([await blankOf((at) => at < 5), await blankOf((at) => at % 2 === 0)]).toEqual([
    "unlabelled",
    "empty",
  ]);
});

const PAGE =
  "<PcGts><Page><TextRegion><TextLine><TextEquiv><Unicode>Hello</Unicode></TextEquiv></TextLine></TextRegion></Page></PcGts>";
const TABLE = "paper,time,title\nPost,20:15,News\nPost,21:00,Film\n";
test.each([
  ["texts", "gt", { "gt/a.txt": "one", "gt/b.txt": "two" }, { text: "transcription" }],
  [
    "PAGE",
    "gt",
    { "gt/page/a.xml": PAGE, "gt/page/b.xml": PAGE, "gt/mets.xml": "<mets/>" },
    { text: "transcription" },
  ],
  ["a table each", "gt", { "gt/a.csv": TABLE, "gt/b.csv": TABLE }, { paper: "text", rows: "rows" }],
  [
    "several rows each",
    "t.csv",
    { "t.csv": "file,paper,n\na,Post,4\n,,7\nb,Mail,5\nb,Mail,9\n" },
    { paper: "text", rows: "rows" },
  ],
  [
    "wrapped JSON",
    "gt",
    {
      "gt/a.json": { model: "m", response_text: { Guests: [{ age: 3 }] } },
      "gt/b.json": { response_text: { guests: [] } },
    },
    { guests: "rows" },
  ],
  [
    "JSON Lines",
    "t.jsonl",
    { "t.jsonl": '{"scan":"a","ok":true}\n{"scan":"b","ok":false}\n' },
    { ok: "boolean" },
  ],
])("truth as %s loads", async (_, truth, files, types) => {
  const result = await made({ ...ABC, ...files }, { truth });
  expect([typesOf(result), result.labelled, result.errors]).toEqual([types, 2, []]);
});

test("the unit follows what the truth names", async () => {
  const unitOf = async (names, rows) =>
    (await made({ ...scans(...names), "truth.csv": `file,place\n${rows}` })).item;
  expect(await unitOf(["a_p1", "a_p2"], "a_p1,Bern\n")).toBe("document");
  expect(await unitOf(["a_p1", "a_p2"], "a_p1,Bern\na_p2,Chur\n")).toBe("page");
  expect(await unitOf(["x/front", "x/back", "y/front"], "x,Bern\ny,Chur\n")).toBe("folder");
});

test("the documents may be the project's folder, with the truth among them", async () => {
  const card = (n) =>
    readFileSync(new URL(`../../sample/project/benchmarks/cards/scans/card_0${n}.jpg`, import.meta.url));
  const pictures = { "a.JPG": card(1), "b.jpg": card(2) };
  const sheet = await made(
    { ...pictures, "truth.csv": "file,place\na,Bern\n", "old.csv": "x" },
    { documents: ".", models: ["tesseract/eng"] },
  );
  const texts = await made(
    { ...pictures, "a.txt": "one", "b.gt.txt": "two" },
    { documents: ".", truth: "." },
  );
  for (const { project, errors } of [sheet, texts])
    expect([(await check({ project })).benchmarks[0].items, errors]).toEqual([2, []]);
});

test("only the paths that were given are trusted", async () => {
  const outside = folderWith({ ...ABC, "truth.csv": "file,place\na,Bern\n" });
  const options = { documents: join(outside, "scans"), truth: join(outside, "truth.csv") };
  expect((await made({}, options)).errors).toEqual([]);
  symlinkSync(join(folderWith({ "d.txt": "d" }), "d.txt"), join(outside, "scans/d.txt"));
  expect((await made({}, options)).errors).toEqual([expect.stringContaining("foliobench trust")]);
});

test("models are suggested only for a project that has none, and nothing is overwritten", async () => {
  const files = {
    ...ABC,
    "truth.csv": "file,place\na,Bern\n",
    ".env": "MISTRAL_API_KEY=made-up",
    "benchmarks/cards/README.md": "mine",
  };
  const { models, project } = await made(files);
  expect(models).toContain("mistral/mistral-small-latest");
  expect(readFileSync(join(project, "benchmarks/cards/README.md"), "utf8")).toBe("mine");
  await expect(init({ project, name: "cards", documents: "scans" })).rejects.toThrow("there already");
  expect((await made({ ...files, "foliobench.yaml": "models: [openai/gpt-5]" })).models).toEqual([
    "openai/gpt-5",
  ]);
});

test("with no truth, a sheet is written that works once it is filled in", async () => {
  const { sheet, project, errors } = await made(scans("007", "=b"), {
    truth: undefined,
    fields: "place,Sent on:date",
  });
  const text = readFileSync(sheet, "utf8");
  expect(text).toBe("\uFEFFfile,place,sent_on\r\n007.txt,,\r\n./=b.txt,,\r\n");
  expect(errors[0]).toContain("Fill it in");
  writeFiles(project, { "benchmarks/cards/truth.csv": text.replaceAll(",,", ",Bern,1920") });
  expect((await check({ project })).benchmarks[0].labelled).toBe(2);
});

describeWithShared("RISE's library cards", () => {
  test("are understood from their own JSON files", async () => {
    const folder = shared("corpora/rise/benchmarks/library_cards");
    const result = await made(
      {},
      { documents: join(folder, "images"), truth: join(folder, "ground_truths") },
    );
    expect([result.labelled, result.errors]).toEqual([263, []]);
    expect(typesOf(result.fields.publication)).toMatchObject({ title: "fuzzy", year: "date", pages: "text" });
  });
});
