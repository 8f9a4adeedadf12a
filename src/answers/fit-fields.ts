import type { Fields, Values } from "../fields/field.ts";
import { isObject, type Json, type JsonObject } from "../support/json.ts";
import { type Found, flagged, PROSE } from "./find-json.ts";
import { CUT_OFF } from "./scan-json.ts";

export interface Fit {
  values: Values;
  repairs: string[];
}

const MAX_WRAPPERS = 3;

const loosely = (key: string): string =>
  key
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");

function byKeys(object: JsonObject, repairs: string[], fields: Fields): Fit | undefined {
  const strangers = Object.keys(object).filter((key) => !Object.hasOwn(fields, key));
  if (strangers.length === 0) return { values: object, repairs };
  const respelt = new Map(strangers.map((key) => [loosely(key), key]));
  const entries: [string, Json][] = [];
  let renamed = false;
  for (const name of Object.keys(fields)) {
    const key = Object.hasOwn(object, name) ? name : respelt.get(loosely(name));
    if (key === undefined) continue;
    renamed ||= key !== name;
    entries.push([name, object[key] ?? null]);
  }
  if (entries.length === 0) return undefined;
  return { values: Object.fromEntries(entries), repairs: renamed ? [...repairs, "key spelling"] : repairs };
}

function asOnlyCollection(members: Json[], repairs: string[], fields: Fields): Fit | undefined {
  const [only, another] = Object.entries(fields).filter(([, { type }]) => type === "rows" || type === "list");
  if (!only || another) return undefined;
  const [name, field] = only;
  const columns = field.fields ?? field.of?.fields;
  const suits = (member: Json): boolean =>
    columns ? isObject(member) && byKeys(member, [], columns) !== undefined : !isObject(member);
  // In running text, "[1]" is a footnote.
  const footnote = repairs.includes(PROSE) && members.length < 2 && typeof (members[0] ?? 0) === "number";
  if (footnote || (members.length > 0 && !members.some(suits))) return undefined;
  return { values: { [name]: members }, repairs: [...repairs, "bare array"] };
}

function fit(found: Found, fields: Fields, wrappers = 0): Fit | undefined {
  const { value, repairs } = found;
  if (typeof value !== "object" || value === null) return undefined;
  const members = Object.values(value);
  if (members.length === 0) {
    const meant = wrappers === 0 && !repairs.includes(PROSE) && !repairs.includes(CUT_OFF);
    if (!meant) return undefined;
  }
  const inner = (): Fit | undefined =>
    members.length === 1 && wrappers < MAX_WRAPPERS
      ? fit(flagged({ value: members[0] ?? null, repairs }, "wrapper"), fields, wrappers + 1)
      : undefined;
  // Rows filed under headings of the model's own, such as dates, are still the rows.
  const regrouped = (): Fit | undefined =>
    members.flat().length > 0 && members.every((rows) => Array.isArray(rows) && rows.every(isObject))
      ? asOnlyCollection(members.flat(), flagged(found, "wrapper").repairs, fields)
      : undefined;
  if (!Array.isArray(value)) return byKeys(value, repairs, fields) ?? inner() ?? regrouped();
  const unwrapped = inner();
  const collection = asOnlyCollection(value, repairs, fields);
  // One row may share a column's name with a top-level field; it is the whole answer only if it holds the rows.
  const holdsRows = Object.keys(collection?.values ?? {}).every((name) =>
    Object.hasOwn(unwrapped?.values ?? {}, name),
  );
  return holdsRows ? (unwrapped ?? collection) : collection;
}

function merit({ values, repairs }: Fit): number {
  const filled = Object.values(values).filter((value) => value !== null && value !== "" && value !== "...");
  const doubts = repairs.filter((repair) => repair === "bare array" || repair === CUT_OFF);
  return Object.keys(values).length + filled.length - doubts.length / 4;
}

/** The candidate that holds most of the fields; of equals the last, since drafts come before answers. */
export function bestFit(candidates: Found[], fields: Fields): Fit | undefined {
  let best: Fit | undefined;
  for (const candidate of candidates) {
    const next = fit(candidate, fields);
    if (next && (!best || merit(next) >= merit(best))) best = next;
  }
  return best;
}
