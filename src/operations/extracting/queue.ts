import type { Json } from "../../support/json.ts";
import { nameOfPath } from "./cells.ts";
import { type Alternative, type Flag, hasReply, type Path } from "./reading.ts";
import type { ExtractedItem } from "./tables.ts";

export interface QueuedCell {
  field: string;
  path: Path;
  mark: string;
  value: Json;
  flags: Flag[];
  alternatives: Alternative[];
}

/** The cells of one item that wait for a person: those flagged, or all if it is in the sample. */
export interface QueuedItem {
  item: string;
  isSampled: boolean;
  pages: { path: string; index: number; hash: string }[];
  cells: QueuedCell[];
}

export function queuedOf(
  { item, reading, rows, sampled }: ExtractedItem,
  shortened: (path: string) => string,
): QueuedItem | undefined {
  if (!hasReply(reading)) return undefined;
  const waiting = rows
    .flatMap((row) => row.cells)
    .filter(({ flags, isChecked }) => !isChecked && (sampled || flags.length > 0));
  if (waiting.length === 0) return undefined;
  return {
    item: item.id,
    isSampled: sampled !== undefined,
    pages: item.pages.map(({ file, index }) => ({ path: shortened(file.path), index, hash: file.hash })),
    cells: waiting.map(({ path, mark, column, written, value, flags, alternatives }) => ({
      field: nameOfPath(path),
      path,
      mark,
      value: column.rows ? written : value,
      flags,
      alternatives,
    })),
  };
}
