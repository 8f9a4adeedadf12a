import type { Table, TableRow } from "./table.ts";

const BRACKETED = /^[([].*[)\]]$/s;
const LABEL = /^(?:units?|einheit(?:en)?|unités?|unità|unidad(?:es)?):?$/i;

/** Whether a row is the first, and has units or hints such as `CHF` or `(cm)` where values should be. */
export function isUnitsRow({ rows }: Table, row: TableRow, itemColumn: number): boolean {
  if (row !== rows[0]) return false;
  const name = row.cells[itemColumn] ?? "";
  if (name !== "") return BRACKETED.test(name) || LABEL.test(name);
  const standsOverFigures = (cell: string, column: number): boolean =>
    /[\p{L}\p{Sc}%]/u.test(cell) && /^\P{L}+$/u.test(rows[1]?.cells[column] ?? "");
  return row.cells.some((cell, column) => BRACKETED.test(cell) || standsOverFigures(cell, column));
}
