import { join, resolve } from "node:path";
import type { Field } from "../../fields/field.ts";
import { isFolder, statOf } from "../../support/disk.ts";
import { isObject, type Json } from "../../support/json.ts";
import { decodeText } from "../../support/text-file.ts";
import { startOfLine } from "../tables/csv.ts";
import type { Table, TableRow } from "../tables/table.ts";
import { isWithin } from "../trust.ts";
import { underRoot } from "./claims.ts";
import { CORRECTION_HEADINGS, CORRECTIONS, correctionCell, FORMULA } from "./corrections.ts";
import type { TruthSource } from "./declaration.ts";
import type { Collection, Entry } from "./entry.ts";
import type { Gathered, Subject } from "./gather.ts";
import { columnNamed, stepsOf } from "./lookup.ts";
import { fieldsOf, pathOf, patternOf } from "./origins.ts";
import { sourcePath } from "./read-source.ts";
import { addRow, csvCell, encodeLike, lineEndOf, removeRow, setCells, setJson } from "./rewrite-text.ts";
import { columnsOf, type Placement, planOf } from "./table-values.ts";

export interface Change {
  gathered: Gathered;
  subject: Subject;
  name: string;
  field: Field;
  value: Json | undefined;
}

/** A file as it would be after the change. */
export interface Rewrite {
  file: string;
  /** Undefined removes the file. */
  bytes: Buffer | undefined;
}

export function rewritten(
  { gathered }: Change,
  file: string,
  rewrite: (text: string) => string | undefined,
): Rewrite[] {
  const original = gathered.contents.get(file) ?? Buffer.alloc(0);
  const old = decodeText(original);
  const text = encodeLike(original, old).equals(original) ? rewrite(old) : undefined;
  return text === undefined ? [] : [{ file, bytes: encodeLike(original, text) }];
}

function cellsFor(
  { column, members = [], field }: Placement,
  value: Json | undefined,
  table: Table,
  nothing: string,
): [number, string][] {
  if (column === undefined)
    return members.flatMap((member) =>
      cellsFor(member, isObject(value) ? (value[member.name] ?? null) : value, table, nothing),
    );
  if (value === undefined || value === null) return [[column, value === null ? nothing : "?"]];
  const hasDecimalComma = (): boolean =>
    table.rows.some(({ cells }) => /^-?[\d.]+,\d{1,2}$/.test(cells[column] ?? ""));
  if (typeof value === "number")
    return [[column, hasDecimalComma() ? String(value).replace(".", ",") : String(value)]];
  const isPlainList =
    Array.isArray(value) && value.every((one) => typeof one === "string" && !/[;|\n]/.test(one));
  if (isPlainList) return [[column, value.join(field.separator ?? "; ") || nothing]];
  return [[column, typeof value === "object" ? JSON.stringify(value) : String(value)]];
}

function tableRewrites(
  change: Change,
  source: TruthSource,
  table: Table,
  itemColumn: number | undefined,
  rows: TableRow[],
): Rewrite[] {
  const { gathered, subject, name, value } = change;
  const plan = planOf(gathered.loading, source, table, itemColumn);
  const placement = plan.placements.find((one) => one.name === name);
  if (table.separator === undefined || placement === undefined || placement.isPart) return [];
  const isNew = rows.every(plan.isBlank);
  const values = placement.members && Array.isArray(value) ? value : [value];
  if (values.length !== Math.max(1, rows.length)) return [];
  // A row that is all blank is unlabelled, so "nothing" may have to be spelt out.
  return ["", "null"].flatMap((nothing) =>
    rewritten(change, table.file, (text) => {
      let edited = text;
      for (const [at, one] of [...values.entries()].reverse()) {
        const row = rows[at];
        const open = isNew
          ? plan.placements.flatMap(columnsOf).filter((column) => column !== itemColumn)
          : [];
        const cells = new Map([
          ...open.map((column) => [column, "?"] as const),
          ...cellsFor(placement, one, table, nothing),
        ]);
        if (!row && itemColumn !== undefined) cells.set(itemColumn, subject.id);
        for (const [column, cell] of cells) if (row?.cells[column] === cell) cells.delete(column);
        if ([...cells.values()].some((cell) => FORMULA.test(cell))) return undefined;
        if (cells.size > 0)
          edited = row ? setCells(edited, table, row.line, cells) : addRow(edited, table, cells);
      }
      return edited;
    }),
  );
}

const stepsTo = ({ name, field }: Change): string[] =>
  field.from === undefined ? [name] : stepsOf(pathOf(name, field) ?? name);

function entryRewrites(change: Change, { content, file, source, line }: Entry): Rewrite[] {
  const { subject, name, value } = change;
  if (content.kind === "table")
    return tableRewrites(change, source, content.table, content.itemColumn, content.rows);
  if (content.kind === "text") {
    if (content.isXml || !subject.claims.has(name) || (typeof value !== "string" && value != null)) return [];
    const body = value === undefined ? "?" : (value ?? "");
    return rewritten(
      change,
      file,
      (text) => body.replace(/\r?\n/g, lineEndOf(text)) + text.slice(text.trimEnd().length),
    );
  }
  const inner = subject.claims.get(name)?.path ?? [
    ...(underRoot(source, content.record).path ?? []),
    ...stepsTo(change),
  ];
  return rewritten(change, file, (text) => {
    if (!content.isLine)
      return /\.json$/i.test(file)
        ? setJson(file, text.trim() ? text : "{}\n", [...content.path, ...inner], value)
        : undefined;
    const [start, end] = [startOfLine(text, line ?? 1), startOfLine(text, (line ?? 1) + 1)];
    const edited = setJson(file, text.slice(start, end), inner, value);
    return edited && text.slice(0, start) + edited + text.slice(end);
  });
}

function newRecord(change: Change, { root = "" }: TruthSource, key?: string): Json {
  const record = [...stepsOf(root), ...stepsTo(change)].reduceRight<Json>(
    (inner, step) => ({ [step]: inner }),
    change.value ?? null,
  );
  return key !== undefined && isObject(record) ? { [key]: change.subject.id, ...record } : record;
}

function additionRewrites(change: Change, collection: Collection): Rewrite[] {
  const { source, file } = collection;
  if (collection.kind === "table")
    return tableRewrites(change, source, collection.table, collection.itemColumn, []);
  const record = newRecord(change, source, collection.key);
  const last = collection.key === undefined ? change.subject.id : Number.MAX_SAFE_INTEGER;
  return rewritten(change, file, (text) =>
    collection.kind === "json"
      ? setJson(file, text, [...collection.path, last], record)
      : text + (/(?:^|[\r\n])$/.test(text) ? "" : lineEndOf(text)) + JSON.stringify(record) + lineEndOf(text),
  );
}

function newFileRewrites(change: Change, source: TruthSource): Rewrite[] {
  const { gathered, subject, value } = change;
  const folder = sourcePath(gathered.loading.folder, source);
  const isText =
    typeof value === "string" &&
    [...gathered.contents.keys()].some((file) => isWithin(folder, file) && file.endsWith(".txt"));
  const json = { extension: ".json", text: JSON.stringify(newRecord(change, source), null, 2) };
  return [...(isText ? [{ extension: ".txt", text: value }] : []), json]
    .map(({ extension, text }) => ({
      file: join(folder, subject.id + extension),
      bytes: Buffer.from(`${text}\n`),
    }))
    .filter(({ file }) => isFolder(folder) && !statOf(file) && isWithin(folder, file));
}

/** Ways to make the change in the user's own files, the most natural first. */
export function ownRewrites(change: Change): Rewrite[] {
  const { gathered, subject, name, field } = change;
  const claim = subject.claims.get(name);
  if (claim?.isDerived || patternOf(field) !== undefined) return [];
  if (claim?.entry) return entryRewrites(change, claim.entry);
  const { sources, collections, fields } = gathered.loading;
  const mayHold = (source: TruthSource): boolean =>
    fieldsOf(fields, source.field).some(([one]) => one === name);
  const isNewTo = (source: TruthSource): boolean =>
    mayHold(source) && !subject.entries.some((entry) => entry.source === source);
  return [
    ...subject.entries
      .filter(({ source }) => mayHold(source))
      .flatMap((entry) => entryRewrites(change, entry)),
    ...collections
      .filter(({ source }) => isNewTo(source))
      .flatMap((collection) => additionRewrites(change, collection)),
    ...sources.filter(isNewTo).flatMap((source) => newFileRewrites(change, source)),
  ];
}

/** The change as a row of corrections.csv. Going back to what the truth itself says removes the row. */
export function correctionRewrites(change: Change): Rewrite[] {
  const { gathered, subject, name, value } = change;
  const { correctionsTable: table, loading } = gathered;
  const file = resolve(loading.folder, CORRECTIONS);
  const claim = subject.claims.get(name);
  const cells = [subject.id, name, value === undefined ? "?" : value, claim ? claim.value : "?"].map(
    correctionCell,
  );
  if (table === undefined) {
    const lines = [CORRECTION_HEADINGS, cells].map(
      (row) => `${row.map((cell) => csvCell(cell, ",")).join(",")}\r\n`,
    );
    // Without the mark, Excel does not take it for UTF-8.
    return statOf(file) ? [] : [{ file, bytes: Buffer.from(`\uFEFF${lines.join("")}`) }];
  }
  const line = subject.corrections?.get(name)?.line;
  const byColumn = new Map(
    CORRECTION_HEADINGS.flatMap((heading, at) => {
      const column = columnNamed(table, heading);
      return column === undefined ? [] : [[column, cells[at] ?? ""] as const];
    }),
  );
  return rewritten(change, file, (text) => {
    if (line === undefined) return addRow(text, table, byColumn);
    return cells[2] === cells[3] ? removeRow(text, table, line) : setCells(text, table, line, byColumn);
  });
}
