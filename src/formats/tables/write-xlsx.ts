import { deflateRawSync, inflateRawSync } from "node:zlib";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";
import { type LastLook, replaceFile } from "./replace-file.ts";
import { type OutputTable, plainCell } from "./table.ts";
import { frameParts, rowXml, SHEET_END, sheetPart, sheetStart } from "./workbook-parts.ts";

/** Excel's own limits. */
const MOST_ROWS = 1_048_576;
const MOST_CHARACTERS = 32_767;
/** What one file in a plain zip archive can hold, less a margin. */
const MOST_BYTES = 4e9;
const CHARACTERS_AT_A_TIME = 2 ** 20;

export interface Sheet extends OutputTable {
  /** At most 31 characters, and none of `[ ] : * ? / \`. */
  name: string;
}

export interface WrittenWorkbook {
  /** For each sheet, without its heading. */
  rows: number[];
  warnings: Problem[];
}

interface Grid {
  columns: string[];
  rows: number;
  /** The rows' XML, packed: it must wait for the heading, to which the last row may still add. */
  packed: Buffer[];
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

async function gridOf(file: string, sheet: Sheet): Promise<Grid> {
  const grid: Grid = { columns: [...sheet.columns], rows: 0, packed: [], continued: [] };
  let [waiting, bytes] = ["", 0];
  const pack = (): void => {
    bytes += Buffer.byteLength(waiting);
    // A copy, as zlib's own result holds on to a larger buffer.
    grid.packed.push(Buffer.from(deflateRawSync(waiting, { level: 1 })));
    waiting = "";
  };
  for await (const cells of sheet.rows) {
    if (grid.rows === MOST_ROWS - 1 || bytes > MOST_BYTES) {
      throw new InputError(
        `"${sheet.name}" has more than ${count(grid.rows, "row")}, which is too many for a workbook. Write CSV instead.`,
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
    waiting += rowXml(++grid.rows + 1, row);
    if (waiting.length > CHARACTERS_AT_A_TIME) pack();
  }
  pack();
  return grid;
}

function* sheetXml({ columns, rows, packed }: Grid): Iterable<Buffer> {
  yield Buffer.from(sheetStart(columns, rows));
  for (const chunk of packed) yield inflateRawSync(chunk);
  yield Buffer.from(SHEET_END);
}

async function* zipped(files: [string, Iterable<Buffer>][]): AsyncIterable<Uint8Array> {
  const { Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  const zip = new Zip((fault, chunk) => {
    if (fault) throw fault;
    ready.push(chunk);
  });
  for (const [path, chunks] of files) {
    const entry = new ZipDeflate(path, { level: 1 });
    zip.add(entry);
    for (const chunk of chunks) {
      entry.push(chunk);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** Text stays text, so `007` and `=1+1` are kept. One too long for a cell goes on in further columns. */
export async function writeXlsx(
  file: string,
  sheets: readonly Sheet[],
  lastLook?: LastLook,
): Promise<WrittenWorkbook> {
  const written: WrittenWorkbook = { rows: [], warnings: [] };
  const frame = frameParts(sheets.map(({ name }) => name));
  const files = frame.map(([path, xml]): [string, Iterable<Buffer>] => [path, [Buffer.from(xml)]]);
  for (const [at, sheet] of sheets.entries()) {
    const grid = await gridOf(file, sheet);
    written.rows.push(grid.rows);
    if (grid.continued.length > 0) {
      const message = `a cell holds ${count(MOST_CHARACTERS, "character")}, so longer texts under ${listed(grid.continued)} go on in the last columns of "${sheet.name}".`;
      written.warnings.push(warning(message, { file }));
    }
    files.push([`xl/${sheetPart(at)}`, sheetXml(grid)]);
  }
  await replaceFile(file, zipped(files), lastLook);
  return written;
}
