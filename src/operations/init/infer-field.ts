import { headerKey } from "../../benchmark/tables/table.ts";
import type { Field, Fields } from "../../fields/field.ts";
import { alternativesIn, parseIfJson } from "../../fields/loose-values.ts";
import { obtain } from "../../support/collections.ts";
import { isObject, type Json, type JsonObject } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import { plainName, suggests } from "./headings.ts";
import { inferScalar, type Scalar } from "./infer-scalar.ts";

const MOST_FIELDS = 300;
const DEEPEST = 6;

/** Each key's values over all records, in the order in which the keys first appear. */
export function columnsOf(records: JsonObject[]): Map<string, Json[]> {
  const columns = new Map<string, { heading: string; values: Json[] }>();
  for (const record of records) {
    const seen = new Set<string>();
    for (const [heading, value] of Object.entries(record)) {
      // "Title" in one file is "title" in the next, but two keys of one record are two columns.
      const key = seen.has(headerKey(heading)) ? `=${heading}` : headerKey(heading);
      seen.add(key);
      obtain(columns, key, () => ({ heading, values: [] })).values.push(value);
    }
  }
  if (columns.size > MOST_FIELDS) {
    const examples = listed([...columns.values()].map(({ heading }) => heading));
    throw new InputError(
      `The truth has more than ${MOST_FIELDS} different headings (${examples}). Give every document the same ones.`,
    );
  }
  return new Map([...columns.values()].map(({ heading, values }) => [heading, values]));
}

/** Adds a field under a name made of its heading, which is one of `headings`. */
export function addField(fields: Fields, heading: string, field: Field, headings: string[] = []): void {
  const plain = plainName(heading) || "field";
  let name = plain;
  for (let copy = 2; Object.hasOwn(fields, name); copy++) name = `${plain}_${copy}`;
  const isAlone = headings.every((other) => other === heading || headerKey(other) !== headerKey(heading));
  const isFound = isAlone && headerKey(name) === headerKey(heading);
  // What the name has lost, such as a unit, may matter to the model.
  fields[name] = isFound ? field : { description: heading, ...field, from: heading };
}

function opened(given: Json): Json[] {
  const parsed = parseIfJson(given);
  const alternatives = alternativesIn(parsed);
  if (alternatives) return alternatives.flatMap(opened);
  // "[1926]" is a cataloguer's bracket.
  const isBracket = Array.isArray(parsed) && parsed.length === 1 && typeof parsed[0] === "number";
  return [isBracket ? given : parsed];
}

/** The field that holds these values; undefined if none is filled. */
export function inferField(heading: string, given: Json[], depth = 0): Field | undefined {
  if (depth > DEEPEST) return undefined;
  const values = given.flatMap(opened).filter((value) => value !== null && value !== "");
  const lists = values.filter((value) => Array.isArray(value));
  if (lists.length > 0) {
    const isBox = (list: Json[]): boolean => list.length === 4 && list.every(Number.isFinite);
    if (suggests(heading, "box") && lists.every(isBox)) return { type: "box" };
    const of = inferField(heading, (values as Json[][]).flat(), depth + 1);
    if (of?.type === "object") return { type: "rows", fields: of.fields };
    return of && { type: "list", of: of.separator && of.of ? of.of : of };
  }
  const objects = values.filter(isObject);
  if (objects.length * 2 <= values.length)
    return inferScalar(
      heading,
      values.filter((value): value is Scalar => typeof value !== "object"),
    );
  const fields: Fields = {};
  const columns = columnsOf(objects);
  for (const [key, members] of columns) {
    const member = key === "" ? undefined : inferField(key, members, depth + 1);
    if (member) addField(fields, key, member, [...columns.keys()]);
  }
  return Object.keys(fields).length > 0 ? { type: "object", fields } : undefined;
}
