import type { Field, Fields } from "../../fields/field.ts";
import { alternativesIn, isUnlabelled, parseIfJson } from "../../fields/loose-values.ts";
import { obtain } from "../../support/collections.ts";
import { isObject, type Json } from "../../support/json.ts";
import { withoutExtension } from "../file-names.ts";
import { type Found, findIn, type Lookup } from "./lookup.ts";

export function isBlank(value: Json): boolean {
  return value === null || (typeof value === "string" && value.trim() === "");
}

/** The column or path that holds a field's truth; undefined if the file name does. */
export function pathOf(name: string, { from }: Field): string | undefined {
  return typeof from === "object" ? from.path : (from ?? name);
}

export function patternOf({ from }: Field): string | undefined {
  return typeof from === "object" ? from.pattern : undefined;
}

/** The members of an object, of rows, or of a list of objects. */
export function membersOfField(field: Field): Fields | undefined {
  return field.fields ?? (field.of?.type === "object" ? field.of.fields : undefined);
}

export function isRows(field: Field): boolean {
  return field.type !== "object" && membersOfField(field) !== undefined;
}

function hasOrigins(field: Field): boolean {
  return Object.values(membersOfField(field) ?? {}).some(
    (member) => member.from !== undefined || hasOrigins(member),
  );
}

const patterns = new WeakMap<Field, RegExp>();

/** Groups named `or`, or `or_` and more, are further right answers. */
function cut(field: Field, text: string): Json | undefined {
  const pattern = obtain(patterns, field, () => new RegExp(patternOf(field) ?? "", "u"));
  const match = pattern.exec(text.normalize("NFC"));
  if (!match) return undefined;
  const value = match.slice(1).find((group) => group !== undefined) ?? match[0];
  const others = Object.entries(match.groups ?? {}).flatMap(([name, group]) =>
    /^or(?:_|$)/.test(name) && group && group !== value ? [group] : [],
  );
  return others.length > 0 ? { anyOf: [value, ...new Set(others)] } : value;
}

/** The pattern is tried on the bare name, then with its extension, then with its folders. */
export function fromFileName(field: Field, path: string): Json | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return cut(field, withoutExtension(name)) ?? cut(field, name) ?? cut(field, path);
}

export function withoutUnmatched(members: Json[]): Json {
  const matched = members.filter((member) => !isUnlabelled(member));
  return matched.length === 0 && members.length > 0 ? "?" : matched;
}

/** A value in which the pattern finds nothing says nothing about the field; such a member leaves its list. */
function cutValue(field: Field, value: Json): Json {
  if (Array.isArray(value)) return withoutUnmatched(value.map((member) => cutValue(field, member)));
  if (isBlank(value) || isUnlabelled(value)) return value;
  const alternatives = alternativesIn(value);
  if (alternatives) return { anyOf: cutValue(field, alternatives) };
  return (isObject(value) ? undefined : cut(field, String(value))) ?? "?";
}

export interface Scope {
  /** The item's whole record or row. */
  record: Lookup;
  fileName: string;
}

/** Applies the `from` of members, which is looked for beside the member and then in the whole record. */
function withMembers(field: Field, given: Json, scope: Scope): Json {
  const value = parseIfJson(given);
  if (Array.isArray(value)) return value.map((row) => withMembers(field, row, scope));
  if (!isObject(value)) return given;
  const alternatives = alternativesIn(value);
  if (alternatives) return { anyOf: withMembers(field, alternatives, scope) };
  const members = Object.entries(membersOfField(field) ?? {}).flatMap(([name, member]) => {
    const lookup: Lookup = (path) =>
      findIn(value, path) ?? (member.from === undefined ? undefined : scope.record(path));
    const found = findField(name, member, lookup, scope);
    return found ? [[name, found.value] as const] : [];
  });
  return members.length > 0 ? Object.fromEntries(members) : value;
}

/** A found value after the field's pattern and its members' `from`. */
export function applyOrigins(field: Field, found: Found, scope: Scope): Found {
  if (patternOf(field) !== undefined) return { value: cutValue(field, found.value) };
  return hasOrigins(field) ? { value: withMembers(field, found.value, scope) } : found;
}

/** An object whose members stand on their own, as `author.last_name` or wherever their `from` says. */
function gatherObject(path: string, field: Field, lookup: Lookup, scope: Scope): Found | undefined {
  let isFound = false;
  const members = Object.entries(field.fields ?? {}).map(([name, member]) => {
    const inner: Lookup = (step) =>
      lookup(`${path}.${step}`) ?? (member.from === undefined ? undefined : scope.record(step));
    const found = findField(name, member, inner, scope);
    isFound ||= found !== undefined && pathOf(name, member) !== undefined;
    return [name, found ? found.value : "?"] as const;
  });
  return isFound ? { value: Object.fromEntries(members) } : undefined;
}

export function findField(name: string, field: Field, lookup: Lookup, scope: Scope): Found | undefined {
  const path = pathOf(name, field);
  if (path === undefined) return { value: fromFileName(field, scope.fileName) ?? "?" };
  const found = lookup(path);
  if (found) return applyOrigins(field, found, scope);
  return field.type === "object" ? gatherObject(path, field, lookup, scope) : undefined;
}

/** The fields that a source may fill. */
export function fieldsOf(fields: Fields, only: string | undefined): [string, Field][] {
  return Object.entries(fields).filter(
    ([name, field]) => (only ?? name) === name && pathOf(name, field) !== undefined,
  );
}

export function headingsOf(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const path = pathOf(name, field) ?? name;
    return [path, ...headingsOf(membersOfField(field) ?? {}).flatMap((inner) => [inner, `${path}.${inner}`])];
  });
}
