import { unzipSync } from "fflate";
import { Parser } from "saxen";
import { InputError, messageOf } from "../../support/problems.ts";
import { decodeText } from "../../support/text-file.ts";
import { checkTableSize, type TableRow } from "./table.ts";
import { builtInFormat, numberReader } from "./workbook-numbers.ts";

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Those that are not blank. */
  rows(): TableRow[];
}

interface Visitor {
  open?(tag: string, attributes: () => Record<string, string>, decode: (text: string) => string): void;
  /** `text` is that of the `t` and `v` elements since `si` or `c` opened. */
  close?(tag: string, text: string): void;
}

function damaged(file: string, cause: unknown): InputError {
  const message = `the workbook is damaged (${messageOf(cause).split("\n")[0]}). Open it in Excel and save it again.`;
  return cause instanceof InputError ? cause : new InputError(message, { file });
}

function visit(file: string, part: Uint8Array | undefined, visitor: Visitor): void {
  if (part === undefined) return;
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = new Parser();
  let [text, inText, inPhonetics] = ["", false, false];
  parser.on("openTag", (name, attributes, decode) => {
    const tag = local(name);
    if (tag === "si" || tag === "c") text = "";
    if (tag === "rPh") inPhonetics = true;
    inText = (tag === "t" || tag === "v") && !inPhonetics;
    visitor.open?.(tag, attributes, decode);
  });
  parser.on("text", (value, decode) => {
    if (inText) text += decode(value);
  });
  parser.on("closeTag", (name) => {
    const tag = local(name);
    inText = false;
    if (tag === "rPh") inPhonetics = false;
    visitor.close?.(tag, text);
  });
  parser.on("error", (cause) => {
    throw damaged(file, cause);
  });
  parser.parse(decodeText(part));
}

function unpack(file: string, bytes: Buffer): Map<string, Uint8Array> {
  let unpacked = 0;
  try {
    const parts = unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        if (!/^xl\/(?:worksheets\/|_rels\/)?[^/]+\.(?:xml|rels)$/.test(name)) return false;
        unpacked += originalSize;
        checkTableSize(file, { bytes: unpacked });
        return true;
      },
    });
    return new Map(Object.entries(parts));
  } catch (cause) {
    throw damaged(file, cause);
  }
}

function cellText(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, "\n")
    .trim();
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < 3 && reference.charCodeAt(at) > 64; at++)
    column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

function readFormats(file: string, part: Uint8Array | undefined): string[] {
  const custom = new Map<string | undefined, string>();
  const formats: string[] = [];
  let inCellStyles = false;
  visit(file, part, {
    open(tag, attributes, decode) {
      if (tag === "cellXfs") inCellStyles = true;
      const { numFmtId, formatCode = "" } = attributes();
      if (tag === "numFmt") custom.set(numFmtId, decode(formatCode));
      if (tag === "xf" && inCellStyles) formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
    close(tag) {
      if (tag === "cellXfs") inCellStyles = false;
    },
  });
  return formats;
}

type CellReader = (text: string, attributes: Record<string, string>) => string | number;

function setCell(row: TableRow, column: number, value: string | number): void {
  while (row.cells.length < column) row.cells.push("");
  row.cells[column] = String(value);
  if (typeof value !== "number") return;
  row.numbers ??= [];
  row.numbers[column] = value;
}

/** A cell that is merged downwards is stored in its first row only, but is shown for all. */
function fillMerged(file: string, rows: TableRow[], ranges: string[], cells: number): void {
  const places = new Map(ranges.length === 0 ? [] : rows.map(({ line }, at) => [line, at]));
  for (const range of ranges) {
    const [first = 0, last = 0] = range.match(/\d+/g)?.map(Number) ?? [];
    const [column, start = rows.length] = [columnOf(range), places.get(first)];
    const { cells: { [column]: text } = [], numbers } = rows[start] ?? {};
    for (let at = start + 1, row = rows[at]; text && row && row.line <= last; row = rows[++at]) {
      cells += Math.max(1, column + 1 - row.cells.length);
      checkTableSize(file, { cells });
      setCell(row, column, numbers?.[column] ?? text);
    }
  }
}

function readRows(file: string, part: Uint8Array | undefined, readCell: CellReader): TableRow[] {
  const rows: TableRow[] = [];
  const merged: string[] = [];
  let row: TableRow = { line: 0, cells: [] };
  let cell: Record<string, string> = {};
  let [column, cells] = [-1, 0];
  visit(file, part, {
    open(tag, attributes) {
      if (tag === "row") [row, column] = [{ line: Number(attributes().r ?? row.line + 1), cells: [] }, -1];
      if (tag === "mergeCell") merged.push(attributes().ref ?? "");
      if (tag !== "c") return;
      cell = attributes();
      column = cell.r === undefined ? column + 1 : columnOf(cell.r);
    },
    close(tag, text) {
      if (tag === "row" && row.cells.length > 0) {
        cells += row.cells.length;
        checkTableSize(file, { rows: rows.push(row) - 1, cells });
      }
      const value = tag === "c" && text !== "" ? readCell(text, cell) : "";
      if (value !== "") setCell(row, column, value);
    },
  });
  fillMerged(file, rows, merged, cells);
  return rows;
}

/**
 * Only unpacking and XML are left to libraries. read-excel-file gives values without their number format,
 * which it takes to tell `00123` from 123, a month from its first day, and a time from a date; nor does it
 * tell which sheets are hidden.
 */
export function openWorkbook(file: string, bytes: Buffer): Sheet[] {
  const parts = unpack(file, bytes);
  if (!parts.has("xl/workbook.xml")) {
    const kind = bytes.includes("opendocument") ? "an OpenDocument file (.ods)" : "not an Excel workbook";
    throw new InputError(`this is ${kind}. Save it as an Excel workbook (.xlsx) or as CSV.`, { file });
  }
  const targets = new Map<string | undefined, string>();
  visit(file, parts.get("xl/_rels/workbook.xml.rels"), {
    open(_, attributes) {
      const { Id, Target = "" } = attributes();
      targets.set(Id, Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`);
    },
  });
  const strings: string[] = [];
  visit(file, parts.get("xl/sharedStrings.xml"), {
    close(tag, text) {
      if (tag === "si") strings.push(cellText(text));
    },
  });

  const sheets: Sheet[] = [];
  let from1904 = false;
  visit(file, parts.get("xl/workbook.xml"), {
    open(tag, attributes, decode) {
      const { name = "", state = "visible", date1904 = "", ...others } = attributes();
      if (tag === "workbookPr") from1904 ||= ["1", "true"].includes(date1904);
      if (tag !== "sheet") return;
      const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
      const part = parts.get(targets.get(id) ?? "");
      sheets.push({
        name: decode(name),
        hidden: state !== "visible",
        rows: () => readRows(file, part, readCell),
      });
    },
  });

  const readers = readFormats(file, parts.get("xl/styles.xml")).map((format) =>
    numberReader(format, from1904),
  );
  const readCell: CellReader = (text, { t: type = "n", s: style = "0" }) => {
    if (type === "s") return strings[Number(text)] ?? "";
    if (type === "b") return text === "1" ? "TRUE" : "FALSE";
    if (type === "d") return text.replace(/T00:00:00.*/, "");
    if (type !== "n") return cellText(text);
    return readers[Number(style)]?.(Number(text)) ?? Number(text);
  };
  return sheets;
}
