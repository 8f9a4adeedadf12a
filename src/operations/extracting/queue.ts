import type { Field } from "../../fields/field.ts";
import { memberOf } from "../../fields/shape.ts";
import { isObject, type Json } from "../../support/json.ts";
import { type ExtractedCell, nameOfPath } from "./cells.ts";
import { type Corrections, correctedValue } from "./corrections.ts";
import { type Alternative, type Flag, hasReply, type Path } from "./reading.ts";
import type { ExtractedItem } from "./tables.ts";

type Spot = Pick<ExtractedCell, "path" | "mark">;

export interface QueuedCell extends Spot {
  value: Json;
  flags: Flag[];
  alternatives: Alternative[];
  /** For a rows field, whose value is then all its rows: the cells in them. */
  inner?: Spot[];
}

/** The cells of one item that wait for a person: those flagged, or all if it is in the sample. */
export interface QueuedItem {
  item: string;
  isSampled: boolean;
  pages: { path: string; index: number; hash: string }[];
  cells: QueuedCell[];
}

const isInside = ({ path }: Spot, outer: Spot): boolean =>
  path.length > outer.path.length && outer.path.every((step, at) => step === path[at]);

export function queuedOf(
  { item, reading, rows, sampled }: ExtractedItem,
  shortened: (path: string) => string,
): QueuedItem | undefined {
  const all = rows.flatMap((row) => row.cells);
  const waiting = all.filter(({ flags, isChecked }) => !isChecked && (sampled || flags.length > 0));
  if (!hasReply(reading) || waiting.length === 0) return undefined;
  const queued = (cell: ExtractedCell): QueuedCell => {
    const { path, mark, value, flags, alternatives } = cell;
    if (!cell.column.rows) return { path, mark, value, flags, alternatives };
    const inner = all.filter((one) => isInside(one, cell)).map((one) => ({ path: one.path, mark: one.mark }));
    return { path, mark, value: cell.written, flags, alternatives, inner };
  };
  return {
    item: item.id,
    isSampled: sampled !== undefined,
    pages: item.pages.map(({ file, index }) => ({ path: shortened(file.path), index, hash: file.hash })),
    cells: waiting.map(queued),
  };
}

export function declaredAt(whole: Field, [step, ...rest]: Path): Field {
  if (step === undefined) return whole;
  return declaredAt(typeof step === "number" ? memberOf(whole) : (whole.fields?.[step] ?? whole), rest);
}

function replacedAt(whole: Json, [step, ...rest]: Path, value: Json): Json {
  if (step === undefined) return value;
  if (Array.isArray(whole)) return whole.map((one, at) => (at === step ? replacedAt(one, rest, value) : one));
  const members = isObject(whole) ? whole : {};
  return { ...members, [step]: replacedAt(members[step] ?? null, rest, value) };
}

/** What is left of an item after the corrections made since. Rows are shown with those made in them. */
export function stillWaiting(
  { item, cells }: QueuedItem,
  corrections: Corrections,
  whole: Field,
): QueuedCell[] {
  const correctionOf = ({ path, mark }: Spot) => corrections.of({ item, field: nameOfPath(path), mark });
  const settled = cells.filter(correctionOf);
  const withCorrections = (value: Json, { path: own, inner = [] }: QueuedCell): Json =>
    inner.reduce((rows, spot) => {
      const correction = correctionOf(spot);
      if (!correction) return rows;
      return replacedAt(
        rows,
        spot.path.slice(own.length),
        correctedValue(correction, declaredAt(whole, spot.path)),
      );
    }, value);
  return cells
    .filter((cell) => !settled.some((other) => other === cell || isInside(cell, other)))
    .map((cell) =>
      cell.inner
        ? {
            ...cell,
            value: withCorrections(cell.value, cell),
            alternatives: cell.alternatives.map((one) => ({
              ...one,
              value: withCorrections(one.value, cell),
            })),
          }
        : cell,
    );
}
