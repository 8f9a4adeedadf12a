import Papa from "papaparse";
import { type LastLook, replaceFile } from "./replace-file.ts";
import { type Cell, type OutputTable, plainCell } from "./table.ts";

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = "\uFEFF";
const ROWS_AT_A_TIME = 500;
/** Text that a spreadsheet would run. A lone sign or a signed number is harmless, and stays as it is. */
const FORMULA = /^\s*(?:[=@]|[+-](?![\d.,]*$))/;

function written(cell: Cell): string | number | null {
  const value = plainCell(cell);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return value;
}

export function csvLines(rows: readonly (readonly Cell[])[]): string {
  const options = { escapeFormulae: FORMULA, newline: "\r\n" };
  const values = rows.map((row) => row.map(written));
  return rows.length === 0 ? "" : `${Papa.unparse(values, options)}\r\n`;
}

/** Streams a table to `file`, and returns its number of rows. Text like `=1+1` gets a `'` in front. */
export async function writeCsv(
  file: string,
  { columns, rows }: OutputTable,
  lastLook?: LastLook,
): Promise<number> {
  let total = 0;
  async function* chunks(): AsyncIterable<string> {
    yield BYTE_ORDER_MARK + csvLines([columns]);
    const waiting: (readonly Cell[])[] = [];
    for await (const row of rows) {
      total++;
      if (waiting.push(row) === ROWS_AT_A_TIME) yield csvLines(waiting.splice(0));
    }
    yield csvLines(waiting);
  }
  await replaceFile(file, chunks(), lastLook);
  return total;
}
