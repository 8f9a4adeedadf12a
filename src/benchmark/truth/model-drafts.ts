import { resolve } from "node:path";
import type { Field, Fields } from "../../fields/field.ts";
import { isUnlabelled } from "../../fields/loose-values.ts";
import { normalKey } from "../../fields/read-value.ts";
import type { Json } from "../../support/json.ts";
import { error, InputError, warning } from "../../support/problems.ts";
import { readTable } from "../tables/read-table.ts";
import { headerKey, type Table } from "../tables/table.ts";
import { reportCellFaults } from "./cell-faults.ts";
import { readCell } from "./corrections.ts";
import { DISMISSALS, dismissedIn, suggestionId } from "./dismissals.ts";
import type { Loading } from "./entry.ts";
import { columnNamed } from "./lookup.ts";

export const MODEL_DRAFTS = "model-drafts.csv";
export const DRAFT_HEADINGS = {
  item: "item",
  confirmed: "confirmed",
  doubts: "look closely at",
  models: "drafted by",
} as const;

/** What models say of one item. It is truth only if it is confirmed, and the truth itself says nothing. */
export interface ModelDraft {
  item: string;
  line: number;
  isConfirmed: boolean;
  /** The columns that the models disagreed on, and who they were, as the sheet has them. */
  doubts: string;
  models: string;
  /** By top-level field, without what was dismissed. */
  values: Map<string, Json>;
}

export interface DraftSheet {
  table: Table;
  /** By item id. */
  drafts: Map<string, ModelDraft>;
}

const OWN_HEADINGS = new Set(Object.values(DRAFT_HEADINGS).map(headerKey));
const YES_OR_NO: Field = { type: "boolean" };

export function draftHeading(path: string[]): string {
  const heading = path.join(".");
  return OWN_HEADINGS.has(headerKey(heading)) ? `field ${heading}` : heading;
}

/** An object has a column for each member; anything else has one column. */
export function draftColumns(fields: Fields, above: string[] = []): { path: string[]; field: Field }[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    field.type === "object"
      ? draftColumns(field.fields ?? {}, [...above, name])
      : [{ path: [...above, name], field }],
  );
}

export function draftId(item: string, field: string, value: Json): string {
  return suggestionId(item, field, value);
}

function valueAt(table: Table, cells: string[], path: string[], field: Field): Json {
  if (field.type !== "object") {
    const column = columnNamed(table, draftHeading(path));
    const cell = column === undefined ? "?" : (cells[column] ?? "");
    return cell === "" ? null : readCell(cell, field);
  }
  const members = Object.entries(field.fields ?? {}).map(
    ([name, member]) => [name, valueAt(table, cells, [...path, name], member)] as const,
  );
  return members.every(([, value]) => isUnlabelled(value)) ? "?" : Object.fromEntries(members);
}

function readConfirmed(cell: string): boolean | undefined {
  if (cell === "") return false;
  if (/^(?:x|ok|confirmed|[✓✔])$/i.test(cell)) return true;
  return [true, false].find((one) => normalKey(YES_OR_NO, one) === normalKey(YES_OR_NO, cell));
}

export async function readModelDrafts(loading: Loading): Promise<DraftSheet> {
  const { folder, fields, problems } = loading;
  const file = resolve(folder, MODEL_DRAFTS);
  const headings = Object.values(DRAFT_HEADINGS);
  const table = await readTable(file, { bytes: loading.read(file), headings });
  const [items, confirmed, doubts = -1, models = -1] = headings.map((name) => columnNamed(table, name));
  if (items === undefined || confirmed === undefined) {
    const message = "drafts need the columns item and confirmed. Put them back.";
    throw new InputError(message, { file, line: table.headerLine });
  }
  const dismissed = dismissedIn(folder);
  const drafts = new Map<string, ModelDraft>();
  for (const { cells, line } of table.rows) {
    const place = { file, line };
    const name = String(readCell(cells[items] ?? ""));
    const [match, another] = loading.match(name);
    const isConfirmed = readConfirmed(cells[confirmed] ?? "");
    if (isConfirmed === undefined)
      problems.push(warning(`"${cells[confirmed]}" does not confirm this draft. Write yes.`, place));
    if (!match || another) {
      const message = `this draft is not used: "${name}" names ${match ? "several documents" : "no document"}.`;
      if (isConfirmed) problems.push(warning(message, place));
      continue;
    }
    const item = match.item.id;
    if (drafts.has(item)) problems.push(error(`"${item}" has two drafts. Delete one row.`, place));
    const values = new Map<string, Json>();
    for (const [key, field] of Object.entries(fields)) {
      const value = valueAt(table, cells, [key], field);
      if (isUnlabelled(value)) continue;
      if (dismissed.size === 0 || !dismissed.has(draftId(item, key, value))) values.set(key, value);
      else if (isConfirmed) {
        const message = `"${key}" was dismissed, and does not count. Change it, put ? there, or take its line out of ${DISMISSALS}.`;
        problems.push(warning(message, place));
      }
    }
    const notes = { doubts: cells[doubts] ?? "", models: cells[models] ?? "" };
    drafts.set(item, { item, line, isConfirmed: isConfirmed ?? false, ...notes, values });
  }
  const counted = new Set(
    [...drafts.values()].flatMap(({ line, isConfirmed }) => (isConfirmed ? [line] : [])),
  );
  const columns = draftColumns(fields).flatMap(({ path }) => columnNamed(table, draftHeading(path)) ?? []);
  reportCellFaults(
    loading,
    { ...table, rows: table.rows.filter(({ line }) => counted.has(line)) },
    columns.map((column) => ({ column })),
  );
  return { table, drafts };
}
