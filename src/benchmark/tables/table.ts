import type { Json, JsonObject } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";

export const TABLE_LIMITS = { bytes: 200_000_000, rows: 1_000_000, columns: 2000, cells: 20_000_000 };

const UNITS = ["bytes", "rows", "columns", "cells"] as const;

export interface TableRow {
  /** The line on which it starts, or its row number in a workbook. */
  line: number;
  /** One for each header, trimmed. A workbook's dates and times are in ISO form. */
  cells: string[];
  /** The cells that a workbook holds as numbers: their point is a decimal point in any country. */
  numbers?: (number | undefined)[];
}

export interface Table {
  file: string;
  /** Only a text file has one. */
  separator?: string;
  /** Only a workbook has one. */
  sheet?: string;
  /** Blank columns are left out. A column with values but no heading is "". */
  header: string[];
  headerLine: number;
  /** Where each column is in the file, counted from 0. */
  positions: number[];
  /** Without blank rows. */
  rows: TableRow[];
  /** Remarks below the table. */
  notes: TableRow[];
}

export function cellValue(row: TableRow, column: number): Json {
  return row.numbers?.[column] ?? row.cells[column] ?? "";
}

export function rowAsObject({ header }: Table, row: TableRow): JsonObject {
  return Object.fromEntries(header.map((name, column) => [name, cellValue(row, column)]));
}

/** Equal for headers and keys that differ in case, spacing or the marks between their words. */
export function headerKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}_.:*-]+/gu, "");
}

export function checkTableSize(file: string, size: Partial<typeof TABLE_LIMITS>): void {
  for (const unit of UNITS) {
    if ((size[unit] ?? 0) <= TABLE_LIMITS[unit]) continue;
    const most = TABLE_LIMITS[unit].toLocaleString("en");
    throw new InputError(`the table has more than ${most} ${unit}. Split it into several files.`, { file });
  }
}
