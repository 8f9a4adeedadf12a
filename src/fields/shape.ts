import { obtain } from "../support/collections.ts";
import type { Field } from "./field.ts";
import type { Comparer, ScalarDefinition } from "./scalar-type.ts";
import { SCALAR_TYPES } from "./scalar-types.ts";
import { clean, escapeRegExp, textKey } from "./text/fold.ts";

interface Common {
  /** With the options that it inherits from the fields around it. */
  field: Field;
  /** What each cell in it counts for within its top-level field. */
  weight: number;
  /** Whether a cleaned text is a spelling of nothing. */
  isNothing(text: string): boolean;
}

export interface ScalarShape extends Common {
  kind: "scalar";
  definition: ScalarDefinition;
  comparer: Comparer;
  /** If `optional` covers a truth text: the value that it stands for. */
  optionalValue(text: string): string | undefined;
}

export interface ListShape extends Common {
  kind: "list";
  member: Shape;
}

export interface ObjectShape extends Common {
  kind: "object";
  names: string[];
  /** The scored members. */
  members: { name: string; shape: Shape }[];
}

/** A field, made ready for reading and comparing many values. */
export type Shape = ScalarShape | ListShape | ObjectShape;

/** What a `list` or `rows` field is a list of. */
export function memberOf(field: Field): Field {
  return field.type === "rows" ? { type: "object", fields: field.fields } : (field.of ?? { type: "text" });
}

function inherit(member: Field, outer: Field): Field {
  const both = <T>(a: T[] = [], b: T[] = []): T[] => [...a, ...b];
  return {
    ...member,
    ignore: both(outer.ignore, member.ignore),
    empty: both(outer.empty, member.empty),
    optional: both(outer.optional, member.optional),
    equate: { ...outer.equate, ...member.equate },
    dateOrder: member.dateOrder ?? outer.dateOrder,
    // A list inside a list cannot be split at the same mark.
    separator: member.separator ?? (outer.type === "list" ? undefined : outer.separator),
  };
}

function nothingTest(field: Field): Common["isNothing"] {
  const spellings = new Set(field.empty?.map(textKey));
  const longest = Math.max(0, ...[...spellings].map(({ length }) => length));
  return (text) =>
    text === "" ||
    text === "null" ||
    (longest > 0 && text.length <= 3 * longest && spellings.has(textKey(text)));
}

/** An entry is a value, or has one `*` that stands for the value, as in `<*>`. */
function optionalTest(field: Field): ScalarShape["optionalValue"] {
  const entries = (field.optional ?? []).map(clean).sort((a, b) => b.length - a.length);
  const values = new Set(entries.map(textKey));
  const wrappers = entries
    .map((entry) => entry.split("*").map(escapeRegExp))
    .filter((ends) => ends.length === 2)
    .map((ends) => new RegExp(`^${ends.join("(.+)")}$`, "is"));
  const unwrap = (text: string): string | undefined =>
    wrappers.map((wrapper) => wrapper.exec(text)?.[1]).find((inner) => inner !== undefined);
  return (text) => {
    if (entries.length === 0) return undefined;
    const inner = unwrap(text)?.trim();
    if (inner !== undefined) return unwrap(inner)?.trim() ?? inner;
    return values.has(textKey(text)) ? text : undefined;
  };
}

function build(field: Field, weight: number): Shape {
  const isNothing = nothingTest(field);
  const inner = (member: Field): Shape => build(inherit(member, field), weight * (member.weight ?? 1));
  if (field.type === "list" || field.type === "rows")
    return { kind: "list", field, weight, isNothing, member: inner(memberOf(field)) };
  if (field.type === "object") {
    const declared = Object.entries(field.fields ?? {});
    const members = declared
      .filter(([, member]) => member.score !== false)
      .map(([name, member]) => ({ name, shape: inner(member) }));
    return { kind: "object", field, weight, isNothing, names: declared.map(([name]) => name), members };
  }
  const definition = SCALAR_TYPES[field.type];
  const comparer = definition.comparer(field);
  return {
    kind: "scalar",
    field,
    weight,
    isNothing,
    definition,
    comparer,
    optionalValue: optionalTest(field),
  };
}

const shapes = new WeakMap<Field, Shape>();

export function shapeOf(field: Field): Shape {
  return obtain(shapes, field, () => build(field, 1));
}
