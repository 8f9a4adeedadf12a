import { renameSync } from "node:fs";
import { join, relative } from "node:path";
import type { Item } from "../../benchmark/item.ts";
import type { LastLook } from "../../formats/tables/replace-file.ts";
import type { Cell } from "../../formats/tables/table.ts";
import { writeCsv } from "../../formats/tables/write-csv.ts";
import { writeJsonl } from "../../formats/tables/write-jsonl.ts";
import { type Sheet, writeXlsx } from "../../formats/tables/write-xlsx.ts";
import { type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import type { Workspace } from "../workspace.ts";
import { type Corrected, markOf, nameOfPath, needsReview, rowsOf } from "./cells.ts";
import { type Correction, Corrections, correctedValue } from "./corrections.ts";
import type { Destination } from "./destination.ts";
import type { Layout } from "./layout.ts";
import type { Prepared } from "./prepare.ts";
import { type QueuedItem, queuedOf } from "./queue.ts";
import { hasReply, type ItemStatus, readItem, withoutValues } from "./reading.ts";
import { Spool } from "./spool.ts";
import type { ExtractedItem, ExtractionTable } from "./tables.ts";

const MOST_PROBLEMS = 5;

export interface OutputPlan {
  destination: Destination;
  layout: Layout;
  tables: ExtractionTable[];
  sample: ReadonlySet<Item>;
}

export interface Output {
  /** The table of documents comes first. */
  tables: { name: string; file: string; rows: number }[];
  statuses: Partial<Record<ItemStatus, number>>;
  /** The first few items that have no reply, each with another reason. */
  problems: { item: string; problem: string }[];
  /** Of the items that have a reply. */
  cells: number;
  flagged: number;
  checked: number;
  warnings: Problem[];
}

export function filesOf(destination: Destination, tables: ExtractionTable[]): string[] {
  return tables.map(({ name }, at) => (at === 0 ? destination.file : destination.fileOf(name)));
}

function tally(output: Output, { item, reading, rows }: ExtractedItem): void {
  const { status, problem } = reading;
  output.statuses[status] = (output.statuses[status] ?? 0) + 1;
  const cells = rows.flatMap((row) => row.cells);
  output.checked += cells.filter(({ isChecked }) => isChecked).length;
  if (hasReply(reading)) {
    output.cells += cells.length;
    output.flagged += cells.filter(needsReview).length;
  } else if (problem && output.problems.length < MOST_PROBLEMS) {
    if (output.problems.every((other) => other.problem !== problem))
      output.problems.push({ item: item.id, problem });
  }
}

function unusedWarnings(file: string, unused: Correction[]): Problem[] {
  const [first] = unused;
  if (!first) return [];
  const message = `${count(unused.length, "correction is", "corrections are")} not applied, first that of "${first.field}" in "${first.item}". There is no such cell now, or its document or row has changed since.`;
  return [warning(message, { file, line: first.line })];
}

async function writeSheets(
  files: string[],
  sheets: Sheet[],
  claim: LastLook,
): Promise<{ rows: number[]; warnings: Problem[] }> {
  const [main = ""] = files;
  if (/\.xlsx$/i.test(main)) return writeXlsx(main, sheets, claim);
  const write = /\.csv$/i.test(main) ? writeCsv : writeJsonl;
  const rows: number[] = [];
  for (const [at, sheet] of sheets.entries()) rows.push(await write(files[at] ?? main, sheet, claim));
  return { rows, warnings: [] };
}

/** Writes every item as the stored answers and the corrections have it, one at a time. */
export async function writeOutput(
  workspace: Workspace,
  { entry, collection }: Prepared,
  { destination, layout, tables, sample }: OutputPlan,
): Promise<Output> {
  const output: Output = {
    tables: [],
    statuses: {},
    problems: [],
    cells: 0,
    flagged: 0,
    checked: 0,
    warnings: [],
  };
  const ledger = workspace.store.ledger({ adhoc: true });
  const corrections = await Corrections.read(destination.corrections);
  const unused = new Set(corrections.standing);
  /** Corrections within rows that were then corrected as a whole have served their purpose. */
  const use = (correction: Correction): void => {
    unused.delete(correction);
    for (const earlier of corrections.within(correction)) unused.delete(earlier);
  };
  const extracted = (item: Item): ExtractedItem => {
    const fault = collection.faults.get(item);
    const reading = fault === undefined ? readItem(entry, item, ledger) : withoutValues("unreadable", fault);
    const mark = markOf(item.pages.map(({ file, index }) => [file.hash, index]));
    const corrected: Corrected = (path, own, declared) => {
      const correction = corrections.of({ item: item.id, field: nameOfPath(path), mark: own });
      if (correction) use(correction);
      return correction && correctedValue(correction, declared);
    };
    const sampled = sample.has(item) ? rowsOf(layout, reading, mark) : undefined;
    return { item, reading, rows: rowsOf(layout, reading, mark, corrected), sampled };
  };

  const spools = tables.map((_, at) => new Spool<Cell[]>(join(destination.folder, `table-${at}.part`)));
  const queue = new Spool<QueuedItem>(`${destination.queue}.part`);
  try {
    workspace.store.database.reading(() => {
      for (const item of collection.items) {
        const one = extracted(item);
        tally(output, one);
        for (const [at, table] of tables.entries())
          for (const line of table.linesOf(one)) spools[at]?.add(line);
        const queued = queuedOf(one, (path) => relative(workspace.project.root, path));
        if (queued) queue.add(queued);
      }
    });
    const files = filesOf(destination, tables);
    for (const file of files) await destination.requireReplaceable(file);
    const sheets = tables.map(({ name, columns }, at) => ({
      name,
      columns,
      rows: spools[at]?.values() ?? [],
    }));
    const about = { benchmark: entry.benchmark.name, fields: entry.task.fields };
    const { rows, warnings } = await writeSheets(files, sheets, (file, draft) =>
      destination.claim(file, draft, about),
    );
    queue.flush();
    renameSync(queue.file, destination.queue);
    output.tables = tables.map(({ name }, at) => ({ name, file: files[at] ?? "", rows: rows[at] ?? 0 }));
    output.warnings = [...warnings, ...unusedWarnings(destination.corrections, [...unused])];
    return output;
  } finally {
    for (const spool of [...spools, queue]) spool.remove();
  }
}
