import { InputError, type Problem, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";
import { type LastLook, replaceFile } from "./replace-file.ts";
import { type OutputTable, plainCell } from "./table.ts";

/** Excel's own limits. */
const MOST_ROWS = 1_048_576;
const MOST_CHARACTERS = 32_767;
/** A workbook is put together in memory. */
const MOST_CELLS = 8_000_000;

export interface Sheet extends OutputTable {
  /** At most 31 characters, and none of `[ ] : * ? / \`. */
  name: string;
}

export interface WrittenWorkbook {
  /** For each sheet, without its heading. */
  rows: number[];
  warnings: Problem[];
}

type Value = ReturnType<typeof plainCell>;

interface Grid {
  columns: string[];
  rows: Value[][];
  /** The columns that had a text too long for one cell. */
  continued: string[];
}

function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let from = 0; from < text.length; ) {
    const splitsCharacter = (text.codePointAt(from + MOST_CHARACTERS - 1) ?? 0) > 0xffff;
    const to = from + MOST_CHARACTERS - Number(splitsCharacter);
    pieces.push(text.slice(from, to));
    from = to;
  }
  return pieces;
}

function literal(value: Value): Value {
  if (typeof value !== "string") return value;
  // The library files texts in a plain object, where "constructor" is taken. It drops the NUL on writing.
  if (value in Object.prototype) return `${value}\0`;
  // Excel reads _x0041_ as an A, unless its underscore is itself written that way.
  return value.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
}

async function gridOf(file: string, sheet: Sheet, room: number): Promise<Grid> {
  const grid: Grid = { columns: [...sheet.columns], rows: [], continued: [] };
  const mostRows = Math.min(MOST_ROWS - 1, Math.floor(room / sheet.columns.length));
  for await (const cells of sheet.rows) {
    if (grid.rows.length === mostRows) {
      throw new InputError(
        `"${sheet.name}" has more than ${count(mostRows, "row")}, which is too many for a workbook. Write CSV instead.`,
        { file },
      );
    }
    const row = cells.map(plainCell);
    sheet.columns.forEach((column, at) => {
      const value = row[at];
      if (typeof value !== "string" || value.length <= MOST_CHARACTERS) return;
      if (!grid.continued.includes(column)) grid.continued.push(column);
      piecesOf(value).forEach((piece, index) => {
        const heading = `${column} (part ${index + 1})`;
        if (index > 0 && !grid.columns.includes(heading)) grid.columns.push(heading);
        row[index === 0 ? at : grid.columns.indexOf(heading)] = piece;
      });
    });
    grid.rows.push(Array.from(row, (value) => literal(value ?? null)));
  }
  return grid;
}

/** Text stays text, so `007` and `=1+1` are kept. One too long for a cell goes on in further columns. */
export async function writeXlsx(
  file: string,
  sheets: readonly Sheet[],
  lastLook?: LastLook,
): Promise<WrittenWorkbook> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  const written: WrittenWorkbook = { rows: [], warnings: [] };
  const workbook = [];
  let room = MOST_CELLS;
  for (const sheet of sheets) {
    const { columns, rows, continued } = await gridOf(file, sheet, room);
    room -= rows.length * sheet.columns.length;
    written.rows.push(rows.length);
    if (continued.length > 0) {
      const message = `a cell holds ${count(MOST_CHARACTERS, "character")}, so longer texts under ${listed(continued)} go on in the last columns of "${sheet.name}".`;
      written.warnings.push(warning(message, { file }));
    }
    workbook.push({
      sheet: sheet.name,
      data: [
        columns.map((value) => ({ value: String(literal(value)), fontWeight: "bold" as const })),
        ...rows,
      ],
      columns: columns.map((heading) => ({ width: Math.min(40, Math.max(14, heading.length + 2)) })),
      stickyRowsCount: 1,
    });
  }
  await replaceFile(file, await writeExcelFile(workbook).toBuffer(), lastLook);
  return written;
}
