import { join } from "node:path";
import { writeCsv } from "../../formats/tables/write-csv.ts";
import { count } from "../../support/words.ts";
import { loadBoards } from "../boards.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";
import { resultTables } from "./tables/result-tables.ts";
import { spareTruth } from "./tables/spare-truth.ts";

/** `out` is a folder for the three tables, or the file of the answers, with the others beside it. */
function fileOf(out: string, table: string): string {
  if (!/\.csv$/i.test(out)) return join(out, `${table}.csv`);
  return table === "answers" ? out : `${out.slice(0, -".csv".length)}-${table}.csv`;
}

export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  const { boards, problems } = await loadBoards(workspace, options);
  const tables = resultTables(workspace, boards, options);
  const files = tables.map(({ name }) => fileOf(out, name));
  await spareTruth(workspace, files);
  const written: string[] = [];
  for (const table of tables) {
    const file = fileOf(out, table.name);
    written.push(`${file} (${count(await writeCsv(file, table), "row")})`);
  }
  return { files, summary: `Wrote ${written.join(", ")}.`, warnings: problems };
}
