import type { TableRow } from "./table.ts";

const LABEL = /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|insgesamt|totale|average|mean|durchschnitt)\b/i;

export const TOTAL_LEFT_OUT = "this row looks like a total, and is left out.";

export function isTotalLabel(cell: string): boolean {
  return LABEL.test(cell);
}

/** For a table with no documents to go by: a word such as "Total", and after it nothing but figures. */
export function isBareTotal({ cells }: TableRow): boolean {
  const [label = "", ...figures] = cells.filter(Boolean);
  return isTotalLabel(label) && /^:?$/.test(label.replace(LABEL, "")) && !/\p{L}/u.test(figures.join(""));
}

/** The rows at the end that pass `isTotal`. */
export function totalsOf(rows: TableRow[], isTotal: (row: TableRow) => boolean): Set<TableRow> {
  return new Set(rows.slice(rows.findLastIndex((row) => !isTotal(row)) + 1));
}
