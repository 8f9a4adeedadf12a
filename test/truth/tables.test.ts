import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readTable } from "../../src/benchmark/tables/read-table.ts";
import { TABLE_LIMITS } from "../../src/benchmark/tables/table.ts";
import { loadTruth } from "../../src/benchmark/truth/load-truth.ts";
import { setUp } from "./setting.ts";

const HEADINGS = ["file", "title", "note"];
const tableOf = (content) => readTable("t.csv", { bytes: Buffer.from(content), headings: HEADINGS });

test("a table comes back as it was written, whatever its separator, quoting, line ends and encoding", async () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'ab1ä𝔄 ,;\t|"\n'), maxLength: 8 })
    .map((text) => text.trim());
  const style = fc.record({
    separator: fc.constantFrom(",", ";", "\t", "|"),
    end: fc.constantFrom("\n", "\r\n", "\r"),
    quotesAll: fc.boolean(),
    gap: fc.constantFrom("", " "),
    encoding: fc.constantFrom("utf8", "utf16le"),
  });
  const comesBack = async (pairs, { separator, end, quotesAll, gap, encoding }) => {
    const rows = pairs.map((pair, at) => [`scan${at}`, ...pair]);
    const quoted = (text) =>
      quotesAll || /[,;\t|"\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    const lines = [HEADINGS, ...rows].map((row) => row.map(quoted).join(separator + gap));
    const text = `\uFEFF${lines.join("\n")}`.replaceAll("\n", end);
    const table = await tableOf(Buffer.from(text, encoding));
    expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
    expect(table.rows.map(({ line }) => line)).toEqual(
      rows.map(
        (_, at) =>
          lines
            .slice(0, at + 1)
            .join("\n")
            .split("\n").length + 1,
      ),
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.tuple(cell, cell), { maxLength: 6 }), style, comesBack), {
    seed: 5,
    numRuns: 400,
  });
});

test("quotation marks typed into a cell are text, and line ends may be mixed", async () => {
  const { rows } = await tableOf('file,title\r\na,"Faust" and other plays\nb,5" disc\rc,"x, y"');
  expect(rows.map(({ cells }) => cells[1])).toEqual(['"Faust" and other plays', '5" disc', "x, y"]);
});

test("an unclosed quotation mark is named by its line, though a later one could close it", async () => {
  await expect(tableOf('file,title\na,x\nb,"open\nc,"y"\n')).rejects.toThrow(/line 3: a quotation mark/);
});

test("a table past a limit is refused", async () => {
  await expect(tableOf(`file\n${"a\n".repeat(TABLE_LIMITS.rows + 1)}`)).rejects.toThrow("1,000,000 rows");
  const wide = Array.from({ length: TABLE_LIMITS.columns + 1 }, (_, at) => `c${at}`);
  await expect(tableOf(wide.join())).rejects.toThrow("2,000 columns");
  expect((await tableOf(wide.slice(1).join())).header).toHaveLength(2000);
  const sparse = `${wide.slice(1).join()}\n${"a,b\n".repeat(10_001)}`;
  await expect(tableOf(sparse)).rejects.toThrow("20,000,000 cells");
});

test("a workbook is refused by the size that it declares, before it is unpacked", async () => {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": randomBytes(300_000) }));
  const sizeInDirectory = zip.lastIndexOf("PK\x01\x02") + 24;
  zip.writeUInt32LE(TABLE_LIMITS.bytes + 1, sizeInDirectory);
  await expect(tableOf(zip)).rejects.toThrow("200,000,000 bytes");
});

test("JSON nested past the limit is refused", async () => {
  const { problems } = await loadTruth(setUp({ "t.json": "[".repeat(101) + "]".repeat(101) }, "t.json"));
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining("100 levels")]);
});
