import { parseIfJson } from "../../fields/loose-values.ts";
import { obtain } from "../../support/collections.ts";
import { isObject, type Json, type JsonObject } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";
import { cellValue, headerKey, type Table, type TableRow } from "../tables/table.ts";
import type { JsonPath } from "./json-file.ts";

export interface Found {
  value: Json;
  /** Where it is in a JSON record, if in one place. */
  path?: JsonPath;
}

/** Finds a name or a dotted path in one record or row. */
export type Lookup = (name: string) => Found | undefined;

function keyIn(object: JsonObject, name: string): string | undefined {
  if (Object.hasOwn(object, name)) return name;
  const wanted = headerKey(name);
  return wanted === "" ? undefined : Object.keys(object).find((key) => headerKey(key) === wanted);
}

function walk(value: Json, steps: string[]): Found | undefined {
  const [step, ...rest] = steps;
  if (step === undefined) return { value, path: [] };
  // The members of nothing are nothing.
  if (value === null) return { value };
  if (typeof value !== "object") return undefined;
  if (step === "*" || (Array.isArray(value) && !/^\d+$/.test(step))) {
    const members = Object.values(value);
    const found = members.flatMap((member) => walk(member, step === "*" ? rest : steps) ?? []);
    return found.length === 0 && members.length > 0
      ? undefined
      : { value: found.flatMap((one) => one.value) };
  }
  const key = Array.isArray(value) ? Number(step) : keyIn(value, step);
  const member = key === undefined ? undefined : (value as Record<string | number, Json>)[key];
  const inner = member === undefined ? undefined : walk(member, rest);
  return (
    inner && { value: inner.value, path: inner.path && key !== undefined ? [key, ...inner.path] : undefined }
  );
}

export function stepsOf(path: string): string[] {
  return path.split(/[.[\]]+/).filter(Boolean);
}

/** `name` is a key, or a path such as `a.b`, `a[0].b` or `a.*.b`, in whatever case and spacing. */
export function findIn(record: Json, name: string): Found | undefined {
  if (isObject(record) && Object.hasOwn(record, name)) return { value: record[name] ?? null, path: [name] };
  if (record === null) return undefined;
  const steps = stepsOf(name);
  return (
    walk(record, steps) ??
    (steps.length > 1 && isObject(record) && !name.includes("*") ? walk(record, [name]) : undefined)
  );
}

const columnFinders = new WeakMap<Table, (name: string) => number | undefined>();

function columnFinder(table: Table): (name: string) => number | undefined {
  const keys = table.header.map(headerKey);
  const known = new Map<string, number | null>();
  const find = (name: string): number | null => {
    const key = headerKey(name);
    const similar = [...keys.keys()].filter((column) => key !== "" && keys[column] === key);
    const same = [...keys.keys()].filter((column) => table.header[column] === name);
    const columns = same.length > 0 ? same : similar;
    if (columns.length < 2) return columns[0] ?? null;
    const place = { file: table.file, line: table.headerLine };
    throw new InputError(`${columns.length} columns are headed "${name}". Rename all but one.`, place);
  };
  return (name) => obtain(known, name, () => find(name)) ?? undefined;
}

export function columnNamed(table: Table, name: string): number | undefined {
  return obtain(columnFinders, table, () => columnFinder(table))(name);
}

export function rowLookup(table: Table, row: TableRow): Lookup {
  return (name) => {
    const column = columnNamed(table, name);
    if (column !== undefined) return { value: cellValue(row, column) };
    if (!/[.[]/.test(name)) return undefined;
    const [first = "", ...rest] = stepsOf(name);
    const outer = columnNamed(table, first);
    const inner = outer === undefined ? undefined : walk(parseIfJson(cellValue(row, outer)), rest);
    return inner && { value: inner.value };
  };
}
