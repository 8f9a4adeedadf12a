import { join } from "node:path";
import { writeXlsx } from "../../formats/tables/write-xlsx.ts";
import { isFolder } from "../../support/disk.ts";
import { count } from "../../support/words.ts";
import { loadBoards } from "../boards.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";
import { resultTables } from "./tables/result-tables.ts";
import { spareTruth } from "./tables/spare-truth.ts";

export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  // Excel goes by the extension.
  const file = isFolder(out) ? join(out, "results.xlsx") : /\.xlsx$/i.test(out) ? out : `${out}.xlsx`;
  const { boards, problems } = await loadBoards(workspace, options);
  await spareTruth(workspace, [file]);
  const tables = resultTables(workspace, boards, options);
  const { rows, warnings } = await writeXlsx(file, tables);
  const sheets = tables.map(({ name }, at) => `${name} (${count(rows[at] ?? 0, "row")})`);
  return {
    files: [file],
    summary: `Wrote ${file}: ${sheets.join(", ")}.`,
    warnings: [...problems, ...warnings],
  };
}
