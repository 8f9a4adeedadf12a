import { isDeepStrictEqual } from "node:util";
import { truthInput } from "../../benchmark/benchmark.ts";
import { readEdits } from "../../benchmark/truth/edit-log.ts";
import { editTruth, undoEdit } from "../../benchmark/truth/edit-truth.ts";
import type { TruthInput } from "../../benchmark/truth/entry.ts";
import { gather, writtenIn } from "../../benchmark/truth/gather.ts";
import { memberNamed } from "../../fields/loose-values.ts";
import type { Board } from "../../run/board.ts";
import { isObject, type Json } from "../../support/json.ts";
import type { ItemPage, SavedChange, TruthChange } from "./page-data.ts";

const inputOf = ({ benchmark, fields }: Board): TruthInput => truthInput(benchmark, benchmark.items, fields);

/** What the editor needs beside an item's page. An item that has only imported answers cannot be edited. */
export function editingOf(
  { benchmark, fields, truth }: Board,
  id: string,
): Pick<ItemPage, "versions" | "lastEdit"> {
  if (!benchmark.items.some((item) => item.id === id)) return {};
  const edits = readEdits(benchmark.folder).filter(
    ({ item, field }) => item === id && Object.hasOwn(fields, field),
  );
  const undone = new Set(edits.map(({ undoes }) => undoes));
  const last = edits.findLast((edit) => !edit.undoes && !undone.has(edit.id));
  return {
    versions: Object.fromEntries(Object.keys(fields).map((name) => [name, truth.version(id, name)])),
    lastEdit: last && { id: last.id, field: last.field, file: last.file },
  };
}

/**
 * The form shows the truth cleaned, and without members that no field declares. This carries an edit over to
 * the value as the user wrote it, so that their notes and spellings stay wherever nothing was changed.
 */
function overlaid(written: Json | undefined, shown: Json | undefined, edited: Json): Json {
  if (written === undefined) return edited;
  if (isDeepStrictEqual(shown, edited)) return written;
  if (Array.isArray(written) && Array.isArray(shown) && Array.isArray(edited)) {
    const filled =
      written.length === shown.length ? written : written.filter((row) => row !== null && row !== "");
    if (filled.length !== shown.length) return edited;
    const sources = sourcesOf(shown, edited);
    return edited.map((row, at) => overlaid(filled[sources[at] ?? -1], shown[sources[at] ?? -1], row));
  }
  if (!isObject(written) || !isObject(shown) || !isObject(edited)) return edited;
  if ("anyOf" in shown !== "anyOf" in edited) return edited;
  const names = Object.keys(edited);
  const members = new Map(Object.entries(written));
  for (const [name, value] of Object.entries(edited)) {
    const key = [...members.keys()].find((one) => memberNamed({ [one]: true }, name, names)) ?? name;
    members.set(key, overlaid(members.get(key), Object.hasOwn(shown, name) ? shown[name] : undefined, value));
  }
  return Object.fromEntries(members);
}

/** For each edited row, the shown row that it came from: an equal one, or else the free one most like it. */
function sourcesOf(shown: Json[], edited: Json[]): number[] {
  const free = new Set(shown.keys());
  const take = (likeness: (row: Json | undefined) => number): number => {
    let [best, most] = [-1, 0];
    for (const at of free) if (likeness(shown[at]) > most) [best, most] = [at, likeness(shown[at])];
    free.delete(best);
    return best;
  };
  const shared = (a: Json, b: Json | undefined): number =>
    isObject(a) && isObject(b)
      ? Object.keys(a).filter((name) => a[name] !== null && isDeepStrictEqual(a[name], b[name])).length
      : 0;
  return edited
    .map((row) => ({ row, equal: take((other) => Number(isDeepStrictEqual(row, other))) }))
    .map(({ row, equal }) => (equal >= 0 ? equal : take((other) => shared(row, other))))
    .map((source, at) => (source < 0 && shown.length === edited.length && free.delete(at) ? at : source));
}

export async function saveChange(
  board: Board,
  { item, field, value, version, reason, origin }: TruthChange,
): Promise<SavedChange> {
  const input = inputOf(board);
  let stored = value;
  if (typeof value === "object" && value !== null) {
    const subject = (await gather(input)).matched.get(item);
    const written = writtenIn(subject, field);
    stored = overlaid(written, board.truth.values.get(item)?.[field], value);
  }
  const { id, file } = await editTruth(input, {
    item,
    field,
    value: stored,
    expectedVersion: version,
    reason,
    origin,
  });
  return { id, file };
}

export async function undoChange(board: Board, edit: string): Promise<SavedChange> {
  const { id, file } = await undoEdit(inputOf(board), edit);
  return { id, file };
}
