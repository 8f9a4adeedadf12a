import { sum } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import { decodeText, readBytes } from "../../support/text-file.ts";
import { didYouMean, listed } from "../../support/words.ts";
import { csvRows } from "./csv.ts";
import { findHeader, knownHeadings, layOut, TOP_ROWS } from "./layout.ts";
import { checkTableSize, headerKey, type Table, type TableRow } from "./table.ts";

export type { Table, TableRow } from "./table.ts";

export interface TableOptions {
  /** A workbook's sheet, by name or counted from 1. Otherwise the first that fits `headings` best. */
  sheet?: string | number;
  /** Headings that the table may have. They help to tell the header from a title. */
  headings?: string[];
  /** The file's content, if it has been read. */
  bytes?: Buffer;
}

const SEPARATORS = ["\t", ";", ",", "|"];
const TOP_CHARACTERS = 200_000;

function headerHits(rows: TableRow[], known: Set<string>): number {
  const header = rows[findHeader(rows, known)];
  return header ? knownHeadings(header, known) : -1;
}

/**
 * The separator that gives the most known headings, and then the most rows as wide as their header.
 * Papa Parse's own guess goes by the first rows, which may be a title or be full of decimal commas.
 */
function findSeparator(file: string, text: string, known: Set<string>): string {
  const fits = SEPARATORS.map((separator) => {
    const { rows } = csvRows(file, text.slice(0, TOP_CHARACTERS), separator, TOP_ROWS);
    const table = rows.slice(findHeader(rows, known));
    const width = table[0]?.cells.length ?? 0;
    const fitting = table.map(({ cells: { length } }) =>
      length === 1 || length > width ? 0 : length === width ? 1 : 0.9,
    );
    return Math.max(0, headerHits(rows, known)) * TOP_ROWS + sum(fitting) + (width > 1 ? width / 1e4 : 0);
  });
  const best = Math.max(...fits);
  // A table of one column is not split at the commas in its values.
  return SEPARATORS[fits.indexOf(best)] ?? ",";
}

function readCsv(file: string, content: string, known: Set<string>): Table {
  if (content.includes("\0")) {
    const message =
      'this is not a table that can be read. Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).';
    throw new InputError(message, { file });
  }
  const declared = /^"?sep=(.)[^\r\n]*/i.exec(content);
  const text = content.slice(declared?.[0].length ?? 0);
  const separator = declared?.[1] ?? findSeparator(file, text, known);
  const { rows, brokenLine } = csvRows(file, text, separator);
  if (brokenLine !== undefined) {
    const message =
      'a quotation mark opens a cell that is not properly closed. Close it, and write "" for a quotation mark inside a quoted cell.';
    throw new InputError(message, { file, line: brokenLine });
  }
  return layOut({ file, separator }, rows, known);
}

async function readSheet(
  file: string,
  bytes: Buffer,
  wanted: TableOptions["sheet"],
  known: Set<string>,
): Promise<Table> {
  const { openWorkbook } = await import("./workbook.ts");
  const sheets = openWorkbook(file, bytes);
  if (wanted !== undefined) {
    const names = sheets.map(({ name }) => name);
    const sheet =
      sheets.find(({ name }) => headerKey(name) === headerKey(String(wanted))) ?? sheets[Number(wanted) - 1];
    if (sheet) return layOut({ file, sheet: sheet.name }, sheet.rows(), known);
    const hint = didYouMean(String(wanted), names);
    throw new InputError(`there is no sheet "${wanted}". The sheets are ${listed(names, 20)}.${hint}`, {
      file,
    });
  }
  const visible = sheets
    .filter(({ hidden }) => !hidden)
    .map((sheet) => {
      const rows = sheet.rows();
      const isTable = rows.length > 1 && rows.some(({ cells }) => cells.filter(Boolean).length > 1);
      return { name: sheet.name, rows, fit: headerHits(rows, known) + (isTable ? 0.5 : 0) };
    });
  const [best] = visible.sort((a, b) => b.fit - a.fit);
  return layOut({ file, sheet: best?.name }, best?.rows ?? [], known);
}

/** Reads CSV, TSV or XLSX, known by content. Throws `InputError`. */
export async function readTable(file: string, options: TableOptions = {}): Promise<Table> {
  const bytes = options.bytes ?? readBytes(file);
  checkTableSize(file, { bytes: bytes.length });
  const known = new Set(options.headings?.map(headerKey));
  known.delete("");
  const start = bytes.toString("hex", 0, 4);
  if (start === "d0cf11e0") {
    const message =
      "this is an old Excel file (.xls), or one with a password. Save it as an Excel workbook (.xlsx) without a password, or as CSV.";
    throw new InputError(message, { file });
  }
  return start === "504b0304"
    ? readSheet(file, bytes, options.sheet, known)
    : readCsv(file, decodeText(bytes), known);
}
