import { checkTableSize, type TableRow } from "./table.ts";

export interface CellSpan {
  start: number;
  end: number;
}

export interface ScannedRow {
  cells: string[];
  /** Where the next row starts. */
  next: number;
  /** Line breaks inside its quoted cells. */
  breaks: number;
  /** A quotation mark opens a cell and nothing closes it. */
  broken: boolean;
}

export const LINE_BREAK = /\r\n?|\n/g;

/** Counted from 1. */
export function startOfLine(text: string, line: number): number {
  const breaks = new RegExp(LINE_BREAK);
  for (let passed = 1; passed < line; passed++) if (!breaks.test(text)) return text.length;
  return breaks.lastIndex;
}

function cellEnd(text: string, from: number, separator: string): number {
  let at = from;
  while (at < text.length && text[at] !== separator && text[at] !== "\n" && text[at] !== "\r") at++;
  return at;
}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at !== -1 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/**
 * Reads the row at `from`. An edit replaces one cell and no other byte, so it needs each cell's place
 * (`spans`), which CSV libraries do not give.
 */
export function scanRow(text: string, from: number, separator: string, spans?: CellSpan[]): ScannedRow {
  const row: ScannedRow = { cells: [], next: from, breaks: 0, broken: false };
  for (let start = from; ; ) {
    let opening = start;
    while (text[opening] === " ") opening++;
    let end = cellEnd(text, opening, separator);
    let cell = text.slice(opening, end);
    if (text[opening] === '"') {
      const closing = closingQuote(text, opening);
      const after = closing === -1 ? -1 : cellEnd(text, closing + 1, separator);
      if (closing !== -1 && text.slice(closing + 1, after).trim() === "") {
        cell = text.slice(opening + 1, closing).replaceAll('""', '"');
        cell = cell.replace(LINE_BREAK, () => {
          row.breaks++;
          return "\n";
        });
        end = after;
      } else if (closing === -1 || closing > end) {
        // Otherwise the marks are part of the text, as in: "Faust" and other plays
        return { ...row, next: text.length, broken: true };
      }
    }
    row.cells.push(cell.trim());
    spans?.push({ start, end });
    start = end + 1;
    if (text[end] !== separator) {
      row.next = text.startsWith("\r\n", end) ? end + 2 : end + 1;
      return row;
    }
  }
}

/** The rows that are not blank, up to the first with broken quotes. */
export function scanCsv(
  file: string,
  text: string,
  separator: string,
  most = Number.POSITIVE_INFINITY,
): { rows: TableRow[]; brokenLine?: number } {
  const rows: TableRow[] = [];
  let cells = 0;
  for (let at = 0, line = 1; at < text.length && rows.length < most; ) {
    const row = scanRow(text, at, separator);
    if (row.broken) return { rows, brokenLine: line + row.breaks };
    if (row.cells.some(Boolean)) {
      rows.push({ line, cells: row.cells });
      cells += row.cells.length;
      checkTableSize(file, { rows: rows.length - 1, cells });
    }
    line += row.breaks + 1;
    at = row.next;
  }
  return { rows };
}
