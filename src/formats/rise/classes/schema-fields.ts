import type { Field, Fields } from "../../../fields/field.ts";
import { arrayIn, type Dict, isDict, member, membersOf, stringIn, type Value } from "../python-json.ts";

export interface DerivedFields {
  fields: Fields;
  /** Decisions that a person should look over, each naming its field. */
  notes: string[];
}

interface Walk {
  root: Value;
  notes: string[];
  /** Classes that use each other twice over would otherwise unfold without bound. */
  fieldsLeft: number;
}

const MOST_FIELDS = 2000;
const BY_NAME: [RegExp, Field["type"]][] = [
  [/(^|_)(transcript(ion)?|(full_?)?text)$/i, "transcription"],
  [/(^|_)date$|^date_/i, "date"],
  [/(^|_)xml$/i, "xml"],
];

/** The schemas that a value may follow, with references, unions and null resolved. */
function alternatives(
  schema: Value,
  walk: Walk,
  open: string[],
): { schema: Dict; open: string[] }[] | "recursive" {
  if (!isDict(schema) || schema.type === "null") return [];
  const reference = stringIn(member(schema, "$ref"));
  if (reference !== undefined) {
    if (open.includes(reference) || walk.fieldsLeft-- <= 0) return "recursive";
    return alternatives(reference.split("/").slice(1).reduce(member, walk.root), walk, [...open, reference]);
  }
  const members = ["anyOf", "oneOf", "allOf"].flatMap((key) => arrayIn(member(schema, key)));
  const types = arrayIn(member(schema, "type")).map((type) => ({ ...schema, type }));
  if (members.length + types.length === 0) return [{ schema, open }];
  const found = [...members, ...types].map((inner) => alternatives(inner, walk, open));
  const usable = found.flatMap((inner) => (inner === "recursive" ? [] : inner));
  return usable.length === 0 && found.includes("recursive") ? "recursive" : usable;
}

/** What a docstring's `name: meaning` lines say about the attributes. */
function meaningsIn(docstring: Value): Map<string, string> {
  const lines = (stringIn(docstring) ?? "").split("\n");
  return new Map(
    lines.flatMap((line) => {
      const [, name, meaning] = /^(\w+)(?: \([^)]*\))?: (.+)/.exec(line.trim()) ?? [];
      return name && meaning ? [[name, meaning] as const] : [];
    }),
  );
}

function fieldsOf(schema: Dict, path: string, walk: Walk, open: string[]): Fields {
  const meanings = meaningsIn(member(schema, "description"));
  const fields = membersOf(member(schema, "properties")).flatMap(([name, property]) => {
    const field = fieldOf(property, name, path ? `${path}.${name}` : name, walk, open);
    const description = stringIn(member(property, "description"))?.trim() ?? meanings.get(name);
    return field ? [[name, description ? { ...field, description } : field] as const] : [];
  });
  return Object.fromEntries(fields);
}

function stringField(schema: Dict, name: string, note: (text: string) => void): Field {
  if (schema.format === "date" || schema.format === "time") return { type: schema.format };
  const type = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  if (type) note(`is compared as "${type}", going by its name`);
  return { type: type ?? "text" };
}

function fieldOf(
  declared: Value,
  name: string,
  path: string,
  walk: Walk,
  outer: string[],
): Field | undefined {
  const note = (text: string): undefined => void walk.notes.push(`${path} ${text}`);
  const options = alternatives(declared, walk, outer);
  if (options === "recursive") return note("is left out, because it contains itself or nests too deeply");
  const values = options.map(({ schema }) =>
    Object.hasOwn(schema, "const") ? [member(schema, "const")] : arrayIn(member(schema, "enum")),
  );
  if (values.length > 0 && values.every((some) => some.length > 0)) {
    return {
      type: "enum",
      values: [
        ...new Set(
          values
            .flat()
            .filter((value) => value !== null)
            .map(String),
        ),
      ],
    };
  }
  // Of several types, the one that can hold the others.
  const widest = ["array", "object", "string"].map((type) =>
    options.find(({ schema }) => schema.type === type),
  );
  const { schema, open } = widest.find(Boolean) ?? options[0] ?? { schema: {} as Dict, open: outer };
  const kinds = new Set(options.map((one) => (one.schema.type === "integer" ? "number" : one.schema.type)));
  if (kinds.size > 1 || options.filter((one) => one.schema.properties).length > 1) {
    note(`may have several types, and is declared as one ${schema.type}`);
  }
  if (schema.type === "array") {
    const of = fieldOf(
      arrayIn(member(schema, "prefixItems"))[0] ?? member(schema, "items"),
      name,
      path,
      walk,
      open,
    );
    if (of?.type === "number" && /(^|_)b?box$/i.test(name)) return { type: "box" };
    return of && (of.type === "object" ? { type: "rows", fields: of.fields } : { type: "list", of });
  }
  if (schema.type === "object" || schema.properties) {
    const fields = fieldsOf(schema, path, walk, open);
    return Object.keys(fields).length > 0
      ? { type: "object", fields }
      : note("is left out, because its keys are not fixed. Declare it as rows");
  }
  if (schema.type === "integer" || schema.type === "number") return { type: "number" };
  if (schema.type === "boolean") return { type: "boolean" };
  if (schema.type !== "string") note("has no type that could be read, and is compared as text");
  return stringField(schema, name, note);
}

export function fieldsFromSchema(root: Value): DerivedFields {
  const walk: Walk = { root, notes: [], fieldsLeft: MOST_FIELDS };
  const options = alternatives(root, walk, []);
  const top = options === "recursive" ? undefined : options[0];
  const fields = top ? fieldsOf(top.schema, "", walk, top.open) : {};
  return { fields, notes: [...new Set(walk.notes)] };
}

/** A schema that fits `samples`, for a benchmark that has truths but no classes. */
export function schemaFromSamples(samples: Value[]): Dict {
  const filled = samples.filter((sample) => sample !== null && sample !== "");
  if (filled.some(Array.isArray)) return { type: "array", items: schemaFromSamples(filled.flatMap(arrayIn)) };
  if (filled.some(isDict)) {
    const keys = new Set(filled.flatMap((sample) => membersOf(sample).map(([key]) => key)));
    const properties = [...keys].map((key) => [
      key,
      schemaFromSamples(filled.map((sample) => member(sample, key))),
    ]);
    return { type: "object", properties: Object.fromEntries(properties) };
  }
  if (filled.length === 0 || filled.some((sample) => typeof sample === "string")) return { type: "string" };
  return { type: typeof filled[0] === "boolean" ? "boolean" : "number" };
}
