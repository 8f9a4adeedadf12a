import type { Field } from "../../fields/field.ts";
import { alternativesIn, isUnlabelled } from "../../fields/loose-values.ts";
import { isObject, type Json } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";
import type { TruthSource } from "./declaration.ts";
import type { Claim, Entry, Loading } from "./entry.ts";
import type { JsonPath } from "./json-file.ts";
import { findIn, type Lookup } from "./lookup.ts";
import { applyOrigins, fieldsOf, findField, isBlank, isRows, pathOf } from "./origins.ts";
import { tableClaims } from "./table-values.ts";

/** The field that a text, or a list with no name, is about: the only one that the first fitting test leaves. */
function soleField(
  loading: Loading,
  { source, file }: Pick<Entry, "source" | "file">,
  tests: ((field: Field) => boolean)[],
): [string, Field] {
  const fields = fieldsOf(loading.fields, source.field);
  const scored = fields.filter(([, field]) => field.score !== false);
  const [sole, another] =
    [...tests.map((test) => scored.filter(([, field]) => test(field))), scored, fields].find(
      ({ length }) => length > 0,
    ) ?? [];
  if (sole && !another) return sole;
  const message = `it is not clear which field this is the truth of. Say so in the benchmark: truth: { path: ${source.path}, field: ${sole?.[0] ?? "NAME"} }`;
  throw new InputError(message, { file });
}

/** The part of a record that `root` names. A record without it is taken whole. */
export function underRoot(source: TruthSource, record: Json): { value: Json; path?: JsonPath } {
  return (source.root === undefined ? undefined : findIn(record, source.root)) ?? { value: record, path: [] };
}

function jsonClaims(loading: Loading, entry: Entry, record: Json, fileName: string): [string, Claim][] {
  const { value, path: root } = underRoot(entry.source, record);
  const lookup: Lookup = (name) => findIn(value, name);
  const scope = { record: lookup, fileName };
  const claims = fieldsOf(loading.fields, entry.source.field).flatMap(([name, field]): [string, Claim][] => {
    const found =
      isObject(value) || field.from !== undefined ? findField(name, field, lookup, scope) : undefined;
    const path = root && found?.path && [...root, ...found.path];
    return found ? [[name, { value: found.value, entry, path, isDerived: !path }]] : [];
  });
  if (claims.length > 0 || value === null) return claims;
  const hasKeys = isObject(value) && !alternativesIn(value);
  if (hasKeys && (entry.source.field === undefined || Object.keys(value).length === 0)) return [];
  const tests = Array.isArray(value) ? [isRows, ({ type }: Field) => type === "list"] : [];
  const [name, field] = soleField(loading, entry, tests);
  if (hasKeys && field.fields === undefined) return [];
  const found = applyOrigins(field, { value, path: root }, scope);
  return [[name, { value: found.value, entry, path: found.path, isDerived: !found.path }]];
}

function textClaims(loading: Loading, entry: Entry, text: string): [string, Claim][] {
  const [name, field] = soleField(loading, entry, [({ type }) => type === "transcription"]);
  // Other fields can take their part of the text by a pattern.
  const scope = { record: () => undefined, fileName: entry.name };
  const parts = fieldsOf(loading.fields, entry.source.field)
    .filter(
      ([other, { from }]) =>
        other !== name && typeof from === "object" && pathOf(other, { ...field, from }) === name,
    )
    .map(([other, part]): [string, Claim] => [
      other,
      { ...applyOrigins(part, { value: text }, scope), entry, isDerived: true },
    ]);
  return [[name, { value: text, entry }], ...parts];
}

/** With `blank: unlabelled`, a blank is a `?` at any depth. */
function openBlanks(value: Json): Json {
  if (isBlank(value)) return "?";
  if (Array.isArray(value)) return value.map((member) => (isObject(member) ? openBlanks(member) : member));
  if (!isObject(value) || alternativesIn(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, openBlanks(member)]));
}

function isOpen(value: Json): boolean {
  if (!isObject(value)) return isUnlabelled(value);
  const members = Object.values(value);
  return members.length > 0 && members.every(isOpen);
}

/** The labelled fields of one entry. */
export function claimsOf(loading: Loading, entry: Entry): [string, Claim][] {
  const { content, source } = entry;
  const item = entry.matches[0]?.item;
  const fileName = item?.names[0] ?? entry.name;
  const claims =
    content.kind === "table"
      ? tableClaims(loading, entry, content, fileName)
      : content.kind === "json"
        ? jsonClaims(loading, entry, content.record, fileName)
        : textClaims(loading, entry, content.text);
  if ((source.blank ?? loading.blank) === "unlabelled")
    for (const [, claim] of claims) claim.value = openBlanks(claim.value);
  return claims.filter(([, { value }]) => !isOpen(value));
}
