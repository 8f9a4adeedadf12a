import type { Problem } from "../../support/problems.ts";
import { writeCsv } from "./write-csv.ts";
import { type Sheet, writeXlsx } from "./write-xlsx.ts";

/** Writes one table: as a workbook if `file` ends in .xlsx, and otherwise as CSV. */
export async function writeTable(file: string, table: Sheet): Promise<{ rows: number; warnings: Problem[] }> {
  if (!/\.xlsx$/i.test(file)) return { rows: await writeCsv(file, table), warnings: [] };
  const { rows, warnings } = await writeXlsx(file, [table]);
  return { rows: rows[0] ?? 0, warnings };
}
