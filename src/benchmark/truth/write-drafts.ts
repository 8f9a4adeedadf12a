import { resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { hasChanged } from "../../support/disk.ts";
import { InputError, messageOf, throwOnErrors } from "../../support/problems.ts";
import { decodeText } from "../../support/text-file.ts";
import { didYouMean } from "../../support/words.ts";
import { startOfLine } from "../tables/csv.ts";
import { correctionCell } from "./corrections.ts";
import type { TruthInput } from "./entry.ts";
import { type Gathered, gather } from "./gather.ts";
import { columnNamed } from "./lookup.ts";
import { DRAFT_HEADINGS, draftColumns, draftHeading, MODEL_DRAFTS } from "./model-drafts.ts";
import { csvCell, lineEndOf } from "./rewrite-text.ts";

export interface NewDraft {
  item: string;
  doubts: string[];
  models: string[];
  /** As they are to be written, by heading. */
  cells: Map<string, string>;
}

/** The sheet as it is now: a person may have saved it while the models were being asked. */
async function current(input: TruthInput): Promise<Gathered & { file: string }> {
  const file = resolve(input.folder, MODEL_DRAFTS);
  const gathered = await gather(input);
  throwOnErrors(gathered.loading.problems.filter((problem) => problem.file === file));
  if (gathered.sheet && gathered.sheet.table.separator === undefined)
    throw new InputError('this is a workbook under another name. Save it as "CSV UTF-8".', { file });
  return { ...gathered, file };
}

/** Keeps the separator, the line ends, and whatever was typed above, beside and below the drafts. */
function save({ file, sheet, contents }: Gathered & { file: string }, rows: string[][]): void {
  const original = contents.get(file);
  const old = original ? decodeText(original) : "\r\n";
  const { separator = ",", headerLine = 1, notes = [] } = sheet?.table ?? {};
  const lines = [...rows, ...(notes.length > 0 ? [[], ...notes.map(({ cells }) => cells)] : [])].map(
    (cells) => cells.map((cell) => csvCell(cell, separator)).join(separator) + lineEndOf(old),
  );
  if (hasChanged(file, original))
    throw new InputError("it has just been changed. Run the command again.", { file });
  try {
    // Without the mark, Excel does not take it for UTF-8.
    writeFileAtomic.sync(file, `\uFEFF${old.slice(0, startOfLine(old, headerLine))}${lines.join("")}`);
  } catch (cause) {
    const remedy = "Close it in other programs and run the command again; nothing is asked twice.";
    throw new InputError(`it cannot be saved (${messageOf(cause)}). ${remedy}`, { file });
  }
}

/** Adds a row for each item that has none, and returns those items. Rows that are there stay as they are. */
export async function addDrafts(input: TruthInput, drafts: NewDraft[]): Promise<string[]> {
  const now = await current(input);
  const fresh = drafts.filter(({ item }) => !now.sheet?.drafts.has(item));
  if (fresh.length === 0) return [];
  const { table } = now.sheet ?? {};
  const { item, confirmed, doubts, models } = DRAFT_HEADINGS;
  const valueHeadings = draftColumns(input.fields).map(({ path }) => draftHeading(path));
  const header = [...(table?.header ?? [])];
  const columns = new Map(
    [item, confirmed, doubts, ...valueHeadings, models].map((heading) => [
      heading,
      (table && columnNamed(table, heading)) ?? header.push(heading) - 1,
    ]),
  );
  // Nobody has drafted a new column for the earlier rows, and a blank would say "nothing".
  const padding = header
    .slice(table?.header.length)
    .map((heading) => (valueHeadings.includes(heading) ? "?" : ""));
  const earlier = (table?.rows ?? []).map(({ cells }) => [...cells, ...padding]);
  const added = fresh.map((draft) => {
    const own = new Map([
      ...draft.cells,
      [item, correctionCell(draft.item)],
      [doubts, correctionCell(draft.doubts.join("; "))],
      [models, correctionCell(draft.models.join("; "))],
    ]);
    const row = header.map(() => "");
    for (const [heading, column] of columns) row[column] = own.get(heading) ?? "";
    return row;
  });
  save(now, [header, ...earlier, ...added]);
  return fresh.map((draft) => draft.item);
}

/** Marks the drafts of the named items as confirmed, all or none, and returns the items' ids. */
export async function confirmDrafts(input: TruthInput, names: string[]): Promise<string[]> {
  const now = await current(input);
  const { sheet, loading, file } = now;
  if (!sheet) throw new InputError("There are no drafts to confirm. Make some first: leave out --confirm.");
  const chosen = names.map((name) => {
    const [match, another] = loading.match(name);
    const draft = match && !another ? sheet.drafts.get(match.item.id) : undefined;
    if (draft) return draft;
    const hint = another ? " Write its folder too." : didYouMean(name, sheet.drafts.keys());
    throw new InputError(`there is no draft of "${name}", so nothing was confirmed.${hint}`, { file });
  });
  const lines = new Set(chosen.map(({ line }) => line));
  const column = columnNamed(sheet.table, DRAFT_HEADINGS.confirmed) ?? 0;
  const rows = sheet.table.rows.map(({ cells, line }) =>
    lines.has(line) ? cells.with(column, "yes") : cells,
  );
  save(now, [sheet.table.header, ...rows]);
  return [...new Set(chosen.map(({ item }) => item))];
}
