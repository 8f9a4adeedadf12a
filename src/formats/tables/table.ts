import type { Json } from "../../support/json.ts";

/** Null and undefined are a blank cell, never 0. A list or object is written as JSON. */
export type Cell = Json | undefined;

export interface OutputTable {
  columns: readonly string[];
  /** Gone through once. */
  rows: Iterable<readonly Cell[]> | AsyncIterable<readonly Cell[]>;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a workbook cannot hold
const CONTROLS = /[\0-\x08\v\f\x0e-\x1f]/g;
const CONTROL_PICTURES = 0x2400;

/** A control character becomes its visible symbol (␀), since readers stop at one or drop it unseen. */
export function plainCell(cell: Cell): string | number | boolean | null {
  if (cell === undefined || cell === null) return null;
  if (typeof cell === "number") return Number.isFinite(cell) ? cell : null;
  if (typeof cell === "boolean") return cell;
  const text = typeof cell === "string" ? cell : JSON.stringify(cell);
  return text.replace(CONTROLS, (control) => String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)));
}
