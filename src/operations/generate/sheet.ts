import { existsSync } from "node:fs";
import { readTable, type Table } from "../../benchmark/tables/read-table.ts";
import { headerKey } from "../../benchmark/tables/table.ts";
import { csvCell, lineEndOf, setCells } from "../../benchmark/truth/rewrite-text.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { plainCell } from "../../formats/tables/table.ts";
import { digest } from "../../support/digest.ts";
import { InputError } from "../../support/problems.ts";
import { decodeText, readBytes } from "../../support/text-file.ts";

export const SHEET_FILE = "drafts.csv";
/** Beside the sheet. */
export const PICTURES_FOLDER = "pictures";
export const LETTERS = ["A", "B", "C", "D", "E"] as const;
const NEEDED = ["id", "decision", "language", "picture", "question", ...LETTERS, "answer"] as const;
const COLUMNS = [
  ...NEEDED,
  "explanation",
  "note",
  "category",
  "source",
  "passage",
  "model",
  "translates",
] as const;

/**
 * One question in one language. A translation shares its original's `id`, takes its picture and answer from
 * it, and has in `translates` the mark of the wording that it was made from.
 */
export type Draft = Record<(typeof COLUMNS)[number], string>;
export type SheetRow = Draft & { line: number };
export type Decision = "accept" | "edit" | "reject" | "undecided";

const DECISIONS: [Decision, RegExp][] = [
  ["undecided", /^\??$/],
  ["accept", /^(accept(ed)?|yes|y|ok|keep)\.?$/i],
  ["edit", /^edit(ed)?\.?$/i],
  ["reject", /^(reject(ed)?|no|n|drop)\.?$/i],
];
const BYTE_ORDER_MARK = "\uFEFF";
const isOption = (column: string): boolean => column.length === 1;

/** Undefined for a word that is no decision. */
export function decisionOf({ decision }: Draft): Decision | undefined {
  return DECISIONS.find(([, words]) => words.test(decision))?.[0];
}

/** Changes when the expert rewords a question or its options. */
export function wordingMark(draft: Draft): string {
  const wording = [draft.question, ...LETTERS.map((letter) => draft[letter])].join("|");
  return `w${digest(wording.replace(/\s+/g, "")).slice(0, 8)}`;
}

/** Whether a translation was made from its original as that now stands, or has been revised by the expert. */
export function isUpToDate(translation: Draft, original: Draft): boolean {
  return translation.translates === wordingMark(original) || decisionOf(translation) === "edit";
}

export function optionsIn(draft: Draft): Record<string, string> {
  return Object.fromEntries(
    LETTERS.filter((letter) => draft[letter] !== "").map((letter) => [letter, draft[letter]]),
  );
}

export function draftOf(cells: Partial<Draft>): Draft {
  return Object.fromEntries(COLUMNS.map((column) => [column, cells[column] ?? ""])) as Draft;
}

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

const columnIn = ({ header }: Table, name: string): number => header.map(headerKey).indexOf(headerKey(name));

async function open(file: string): Promise<{ table: Table; text: string }> {
  const bytes = existsSync(file) ? readBytes(file) : Buffer.from(`${COLUMNS.join()}\r\n`);
  const table = await readTable(file, { bytes, headings: [...COLUMNS] });
  const missing = COLUMNS.filter((name) => columnIn(table, name) === -1).find(
    (name) => name === "translates" || (NEEDED as readonly string[]).includes(name),
  );
  if (table.separator === undefined)
    throw new InputError('this is a workbook. Save it as "CSV UTF-8".', { file });
  if (missing)
    throw new InputError(`the column "${missing}" is missing. Put it back.`, {
      file,
      line: table.headerLine,
    });
  return { table, text: decodeText(bytes) };
}

/** The rows as the expert has left them; none if there is no sheet yet. */
export async function readSheet(file: string): Promise<SheetRow[]> {
  const { table } = await open(file);
  const places = COLUMNS.map((name) => [name, columnIn(table, name)] as const);
  return table.rows
    .map(({ cells, line }) => {
      const draft = draftOf(
        Object.fromEntries(places.map(([name, at]) => [name, meant(name, cells[at] ?? "")])),
      );
      return { ...draft, language: draft.language.toLowerCase(), line };
    })
    .filter(({ question, decision }) => question !== "" || decision !== "");
}

function cellsOf(table: Table, draft: Partial<Draft>): Map<number, string> {
  const cells = Object.entries(draft).map(
    ([name, value]) => [columnIn(table, name), written(name, value)] as const,
  );
  return new Map(cells.filter(([column]) => column !== -1));
}

/** Adds rows at the end, in the sheet's own columns and separator. What is there stays as it is. */
export async function addDrafts(file: string, drafts: Draft[]): Promise<void> {
  if (drafts.length === 0) return;
  const { table, text } = await open(file);
  const { separator = ",", positions } = table;
  const lines = drafts.map((draft) => {
    const row: string[] = Array((positions.at(-1) ?? 0) + 1).fill("");
    for (const [column, cell] of cellsOf(table, draft))
      row[positions[column] ?? column] = csvCell(cell, separator);
    return row.join(separator);
  });
  const above = text.replace(/\r?\n$|\r$/, "");
  await replaceFile(file, BYTE_ORDER_MARK + [above, ...lines, ""].join(lineEndOf(text)));
}

/** Changes cells of one row, such as its decision. Refused if the row is no longer as it was `seen`. */
export async function updateDraft(file: string, seen: SheetRow, changes: Partial<Draft>): Promise<void> {
  const row = (await readSheet(file)).find((other) => COLUMNS.every((name) => other[name] === seen[name]));
  if (!row) throw new InputError(`the row ${seen.id} has changed meanwhile. Look at it again.`, { file });
  const { table, text } = await open(file);
  await replaceFile(file, BYTE_ORDER_MARK + setCells(text, table, row.line, cellsOf(table, changes)));
}
