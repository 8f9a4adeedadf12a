import Papa from "papaparse";
import { escapeRegExp } from "../../fields/text/fold.ts";
import { InputError } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { checkTableSize, type TableRow } from "./table.ts";

export const LINE_BREAK = /\r\n?|\n/g;

/** `="0042"` and `'0042` keep a spreadsheet from dropping the zeros, and it shows neither mark. */
const GUARDED_DIGITS = /^(?:="(\d+)"|'(0\d{2,}))$/;

/** In one cell. A pattern that followed several million would run out of stack. */
const MOST_QUOTES = 500_000;

/** Counted from 1. */
export function startOfLine(text: string, line: number): number {
  const breaks = new RegExp(LINE_BREAK);
  for (let passed = 1; passed < line; passed++) if (!breaks.test(text)) return text.length;
  return breaks.lastIndex;
}

/** Any number of `characters`, with doubled quotation marks among them. */
const withDoubled = (characters: string): string => `${characters}*(?:""${characters}*){0,${MOST_QUOTES}}`;

/** A quoted cell, whose content is the first group; a typed one that goes on after its quotation; and whatever does not end a cell. */
function cellPatterns(separator: string): { quoted: string; typed: string; inside: string } {
  const ends = `${escapeRegExp(separator)}\\r\\n`;
  return {
    quoted: ` *"(${withDoubled('[^"]')})"[^\\S${ends}]*(?![^${ends}])`,
    typed: ` *"${withDoubled(`[^"${ends}]`)}"(?!")[^${ends}]*`,
    inside: `[^${ends}]`,
  };
}

/** Papa Parse takes neither a space before a quoted cell nor a typed `"Faust" and other plays`, so these are requoted. */
function withStandardQuotes(file: string, text: string, separator: string): string {
  const { quoted, typed, inside } = cellPatterns(separator);
  const overfull = ` *"(?:[^"]*""){${MOST_QUOTES + 1}}`;
  return text.replace(
    new RegExp(`(?<!${inside})(?:${quoted}|${typed}|(${overfull}))`, "g"),
    (cell, content: string | undefined, excess: string | undefined, offset: number) => {
      if (excess === undefined) return `"${content ?? cell.replaceAll('"', '""')}"`;
      const message = `a cell holds more than ${count(MOST_QUOTES, "quotation mark")}. Shorten it, or remove the row.`;
      throw new InputError(message, { file, line: text.slice(0, offset).split("\n").length });
    },
  );
}

/** The rows that are not blank, up to the first with broken quotes. */
export function csvRows(
  file: string,
  text: string,
  separator: string,
  most = Number.POSITIVE_INFINITY,
): { rows: TableRow[]; brokenLine?: number } {
  const hasQuotes = text.includes('"');
  const lines = text.replace(/\r\n?/g, "\n");
  const rows: TableRow[] = [];
  let [line, size] = [1, 0];
  let brokenLine: number | undefined;
  Papa.parse<string[]>(hasQuotes ? withStandardQuotes(file, lines, separator) : lines, {
    delimiter: separator,
    newline: "\n",
    step({ data, errors }, parser) {
      if (errors.length > 0) brokenLine = line;
      if (errors.length > 0 || rows.length === most) return parser.abort();
      const cells = data.map((cell) => cell.trim().replace(GUARDED_DIGITS, "$1$2"));
      if (cells.some(Boolean)) {
        size += cells.length;
        checkTableSize(file, { rows: rows.push({ line, cells }) - 1, cells: size });
      }
      line++;
      for (const cell of data) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    },
  });
  return { rows, brokenLine };
}

/** The cells of the row at `start` as they are written. An edit changes no other byte, and Papa Parse keeps only values. */
export function writtenCells(text: string, start: number, separator: string): string[] {
  const { quoted, inside } = cellPatterns(separator);
  const cell = new RegExp(`${quoted}|${inside}*`, "y");
  const cells: string[] = [];
  cell.lastIndex = start;
  do cells.push(cell.exec(text)?.[0] ?? "");
  while (text[cell.lastIndex++] === separator);
  return cells;
}
