import type { Field } from "../../fields/field.ts";
import { asList, asObject, filledParts, memberNamed } from "../../fields/loose-values.ts";
import { digest } from "../../support/digest.ts";
import type { Json } from "../../support/json.ts";
import { type Column, holdsRows, type Layout } from "./layout.ts";
import { normalised } from "./normal-form.ts";
import type { Alternative, Flag, ItemReading, Path } from "./reading.ts";

export interface ExtractedCell {
  column: Column;
  path: Path;
  /** Stands for its document and, in a row, for what that row said: a correction holds only while these do. */
  mark: string;
  /** Before any correction. */
  written: Json;
  /** In its normal form, and corrected. For a rows field, their number. */
  value: Json;
  /** The share of the readings that give this value. Null where there was only one. */
  agreement: number | null;
  alternatives: Alternative[];
  flags: Flag[];
  isChecked: boolean;
}

export interface ExtractedRow {
  layout: Layout;
  /** Its place in each rows field that it is in, from 1. */
  numbers: number[];
  cells: ExtractedCell[];
}

export const needsReview = ({ flags, isChecked }: ExtractedCell): boolean => !isChecked && flags.length > 0;

/** What a person has put in a cell's place, if anything. */
export type Corrected = (path: Path, mark: string, declared: Field) => Json | undefined;

/** `programmes.2.title`, with rows counted from 1. */
export const nameOfPath = (path: Path): string =>
  path.map((step) => (typeof step === "number" ? step + 1 : step)).join(".");

/** The letter keeps a spreadsheet from taking it for a number. */
export const markOf = (content: Json): string => `m${digest(JSON.stringify(content)).slice(0, 12)}`;

/** As in scoring, something that stands where an object should goes to the object's first member. */
function valueIn(row: Json, { steps }: Column): { written: Json; fits: boolean } {
  let [written, fits] = [row, true];
  for (const { object, name } of steps) {
    const members = asObject(object, written);
    fits &&= members !== undefined;
    if (members) written = memberNamed(members, name, object.names) ?? null;
    else if (name !== object.names[0]) written = null;
  }
  return { written, fits };
}

interface Place {
  path: Path;
  mark: string;
  /** Whether a person has given the whole row. */
  isGiven: boolean;
}

/** An item's row, followed by the rows of its rows fields. The flags are decided here and nowhere else. */
export function rowsOf(
  main: Layout,
  reading: ItemReading,
  mark: string,
  corrected?: Corrected,
): ExtractedRow[] {
  const rows: ExtractedRow[] = [];
  const addRow = (layout: Layout, values: Json, place: Place): void => {
    const numbers = place.path.filter((step) => typeof step === "number").map((step) => step + 1);
    const row: ExtractedRow = { layout, numbers, cells: [] };
    rows.push(row);
    for (const column of layout.columns) row.cells.push(cellOf(column, values, place));
  };

  const cellOf = (column: Column, values: Json, place: Place): ExtractedCell => {
    const { shape } = column;
    const path = [...place.path, ...column.steps.map(({ name }) => name)];
    const { written, fits } = valueIn(values, column);
    const correction = corrected?.(path, place.mark, shape.field);
    const isChecked = place.isGiven || correction !== undefined;
    const current = correction === undefined ? written : correction;
    const count = (): number | null => {
      const filled = addRows(column, current, { path, mark: place.mark, isGiven: isChecked });
      return reading.values || isChecked ? filled : null;
    };
    const { value, doubt = fits || isChecked ? undefined : "invalid" } = column.rows
      ? { value: count(), doubt: undefined }
      : normalised(shape, current);
    const support = place.isGiven ? undefined : reading.supportAt?.(path, column, written);
    // A spreadsheet that saves the corrections may turn a date into something else.
    const own = doubt ? [doubt] : [];
    const flags = isChecked ? own : [...reading.flags, ...own, ...(support?.flags ?? [])];
    const { agreement = null, alternatives = [] } = support ?? {};
    const asRead = place.isGiven ? null : written;
    return {
      column,
      path,
      mark: place.mark,
      written: asRead,
      value,
      agreement,
      alternatives,
      flags,
      isChecked,
    };
  };

  const addRows = ({ shape, rows: layout }: Column, list: Json, place: Place): number => {
    if (!layout || !holdsRows(shape)) return 0;
    let filled = 0;
    asList(shape, list).forEach((member, at) => {
      if (filledParts(shape.member, member).length === 0) return;
      filled++;
      addRow(layout, member, { ...place, path: [...place.path, at], mark: markOf([place.mark, member]) });
    });
    return filled;
  };

  addRow(main, reading.values ?? {}, { path: [], mark, isGiven: false });
  return rows;
}
