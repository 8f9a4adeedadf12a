import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { writeCsv } from "../../src/formats/tables/write-csv.ts";
import { writeXlsx } from "../../src/formats/tables/write-xlsx.ts";
import { folderWith } from "../support/files.ts";

const tableOf = (values) => ({
  name: "t",
  columns: ["n", "value"],
  rows: values.map((value, n) => [n, value]),
});
const KEPT = ["Bâle ſ 𝔄", "007", 'a, "b"\nc', "-5", "-", "__proto__", "constructor", "<b>&amp;"];

test("a CSV file keeps text, leaves unknown blank, and holds no formula", async () => {
  const file = join(folderWith(), "new", "t.csv");
  const values = [...KEPT, 22.5, -1, true, null, Number.NaN, ["a"], "a\0b", "=1+1", "-1+A1", " @x", "=1\n+1"];
  expect(await writeCsv(file, tableOf(values))).toBe(values.length);
  const text = readFileSync(file, "utf8");
  expect(text.startsWith("\uFEFFn,value\r\n")).toBe(true);
  expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data.map(({ value }) => value)).toEqual([
    ...KEPT,
    ...["22.5", "-1", "TRUE", "", "", '["a"]', "a␀b", "'=1+1", "'-1+A1", "' @x", "'=1\n+1"],
  ]);
});

test("a workbook keeps text as text and numbers as numbers", async () => {
  const file = join(folderWith(), "t.xlsx");
  const values = [...KEPT, "=1+1", 22.5, 0, false, null];
  await writeXlsx(file, [tableOf(values)]);
  expect((await readSheet(file)).slice(1).map((row) => row[1])).toEqual(values);
});

test("a text too long for a cell goes on in further columns, between characters", async () => {
  const file = join(folderWith(), "t.xlsx");
  const long = "𝔄".repeat(40_000);
  const { warnings } = await writeXlsx(file, [tableOf(["short", long])]);
  const [heading, , row] = await readSheet(file);
  expect(heading).toEqual(["n", "value", "value (part 2)", "value (part 3)"]);
  expect(row.slice(1).join("")).toBe(long);
  expect(warnings[0].message).toContain("32,767");
});

test("more rows than Excel holds are refused", async () => {
  const table = { name: "cells", columns: ["n"], rows: Array(1_048_576).fill([1]) };
  await expect(writeXlsx(join(folderWith(), "t.xlsx"), [table])).rejects.toThrow(/1,048,575 rows.*CSV/);
});

test("a failure half way leaves the earlier file and nothing else", async () => {
  const place = folderWith();
  const file = join(place, "t.csv");
  writeFileSync(file, "earlier");
  function* rows() {
    for (let n = 0; n < 2000; n++) yield [n];
    throw new Error("stopped");
  }
  await expect(writeCsv(file, { columns: ["n"], rows: rows() })).rejects.toThrow("stopped");
  expect(readdirSync(place)).toEqual(["t.csv"]);
  expect(readFileSync(file, "utf8")).toBe("earlier");
});
