import { isAscii } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTable, type Table } from "../../benchmark/tables/read-table.ts";
import { headerKey } from "../../benchmark/tables/table.ts";
import { csvCell, encodeLike, lineEndOf, setCells } from "../../benchmark/truth/rewrite-text.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { plainCell } from "../../formats/tables/table.ts";
import { hasChanged } from "../../support/disk.ts";
import { error, InputError, type Problem, throwOnErrors } from "../../support/problems.ts";
import { decodeText, readBytes } from "../../support/text-file.ts";
import { COLUMNS, type Draft, decisionOf, draftOf, NEEDED, type SheetRow, versionOf } from "./row.ts";

export const SHEET_FILE = "drafts.csv";
/** Beside the sheet. */
export const PICTURES_FOLDER = "pictures";
const WORKBOOK_FILE = "drafts.xlsx";
const BYTE_ORDER_MARK = "\uFEFF";
const CHANGED = "the sheet has changed meanwhile. Look at it again.";

interface Opened {
  table: Table;
  /** Undefined if there is no sheet yet. */
  bytes: Buffer | undefined;
  text: string;
}

const isOption = (column: string): boolean => column.length === 1;

const columnIn = ({ header }: Table, name: string): number => header.map(headerKey).indexOf(headerKey(name));

/** With its letter in front, a spreadsheet does not turn an option such as 3/4 into a date. */
function written(column: string, value: string): string {
  const text = String(plainCell(value.trim()));
  if (isOption(column)) return text && `${column}) ${text}`;
  return text.replace(/^(?=[=@+-])/, "'");
}

function meant(column: string, cell: string): string {
  return isOption(column) && cell.startsWith(`${column})`)
    ? cell.slice(2).trim()
    : cell.replace(/^'(?=[=@+-])/, "");
}

async function open(file: string): Promise<Opened> {
  const bytes = existsSync(file) ? readBytes(file) : undefined;
  const content = bytes ?? Buffer.from(`${COLUMNS.join()}\r\n`);
  const table = await readTable(file, { bytes: content, headings: [...COLUMNS] });
  const missing = [...NEEDED, "translates"].find((name) => columnIn(table, name) === -1);
  if (missing)
    throw new InputError(`the column "${missing}" is missing. Put it back.`, {
      file,
      line: table.headerLine,
    });
  if (table.separator === undefined && file.endsWith(SHEET_FILE))
    throw new InputError(`this is a workbook. Name it ${WORKBOOK_FILE}, or save it as "CSV UTF-8".`, {
      file,
    });
  return { table, bytes, text: table.separator === undefined ? "" : decodeText(content) };
}

function rowsOf({ table }: Opened): SheetRow[] {
  const places = COLUMNS.map((name) => [name, columnIn(table, name)] as const);
  return table.rows
    .map(({ cells, line }) => {
      const draft = draftOf(
        Object.fromEntries(places.map(([name, at]) => [name, meant(name, cells[at] ?? "")])),
      );
      return {
        ...draft,
        language: draft.language.normalize("NFKC").toLowerCase().replace(/\.$/, ""),
        file: table.file,
        line,
      };
    })
    .filter(({ question, decision }) => question !== "" || decision !== "");
}

/** The copy that was saved as a workbook is only read. Of a row that both have, the decided one counts. */
function merged(rows: SheetRow[], copies: SheetRow[]): SheetRow[] {
  const keyOf = ({ id, language, translates }: Draft): string => [id, language, translates].join("|");
  const places = new Map(rows.map((row, index) => [keyOf(row), index]));
  const all = [...rows];
  const problems: Problem[] = [];
  for (const copy of copies) {
    const at = places.get(keyOf(copy)) ?? -1;
    const row = rows[at];
    places.delete(keyOf(copy));
    if (!row) all.push(copy);
    else if (decisionOf(copy) === "undecided") continue;
    else if (decisionOf(row) === "undecided" || versionOf(row) === versionOf(copy)) all[at] = copy;
    else {
      const message = `line ${row.line} of ${SHEET_FILE} settles this row differently. Clear one of the two decisions.`;
      problems.push(error(message, { file: copy.file, line: copy.line }));
    }
  }
  throwOnErrors(problems);
  return all;
}

/** The rows as the expert has left them in `folder`; none if there is no sheet yet. */
export async function readSheet(folder: string): Promise<SheetRow[]> {
  const rows = rowsOf(await open(join(folder, SHEET_FILE)));
  const workbook = join(folder, WORKBOOK_FILE);
  return existsSync(workbook) ? merged(rows, rowsOf(await open(workbook))) : rows;
}

export function hasSheet(folder: string): boolean {
  return [SHEET_FILE, WORKBOOK_FILE].some((name) => existsSync(join(folder, name)));
}

function cellsOf(table: Table, draft: Partial<Draft>): Map<number, string> {
  const cells = Object.entries(draft).map(
    ([name, value]) => [columnIn(table, name), written(name, value)] as const,
  );
  return new Map(cells.filter(([column]) => column !== -1));
}

/** In the sheet's own encoding if that can hold the text, else in UTF-8 with the mark that Excel needs. */
async function save({ table: { file }, bytes }: Opened, text: string): Promise<void> {
  const alike = bytes && encodeLike(bytes, text);
  const isFit = bytes && alike && decodeText(alike) === text && isAscii(alike) === isAscii(bytes);
  if (hasChanged(file, bytes)) throw new InputError(CHANGED, { file });
  await replaceFile(file, isFit ? alike : BYTE_ORDER_MARK + text);
}

/** Adds rows at the end, in the sheet's own columns and separator. What is there stays as it is. */
export async function addDrafts(folder: string, drafts: Draft[]): Promise<void> {
  if (drafts.length === 0) return;
  const sheet = await open(join(folder, SHEET_FILE));
  const { table, text } = sheet;
  const { separator = ",", positions } = table;
  const lines = drafts.map((draft) => {
    const row: string[] = Array((positions.at(-1) ?? 0) + 1).fill("");
    for (const [column, cell] of cellsOf(table, draft))
      row[positions[column] ?? column] = csvCell(cell, separator);
    return row.join(separator);
  });
  await save(sheet, [text.replace(/\r?\n$|\r$/, ""), ...lines, ""].join(lineEndOf(text)));
}

/** Changes cells of one row, such as its decision. Refused if the row is no longer as it was `seen`. */
export async function updateDraft(seen: SheetRow, changes: Partial<Draft>): Promise<void> {
  const { file } = seen;
  if (!file.endsWith(SHEET_FILE))
    throw new InputError("a workbook is never rewritten. Change this row there.", { file, line: seen.line });
  const sheet = await open(file);
  const row = rowsOf(sheet).find((other) => other.line === seen.line && versionOf(other) === versionOf(seen));
  if (!row) throw new InputError(CHANGED, { file });
  await save(sheet, setCells(sheet.text, sheet.table, row.line, cellsOf(sheet.table, changes)));
}
