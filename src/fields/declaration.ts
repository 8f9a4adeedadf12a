import { z } from "zod";
import { isObject, type JsonObject } from "../support/json.ts";
import { didYouMean } from "../support/words.ts";
import type { Field, Fields, FieldType } from "./field.ts";
import { OPTIONS, type OptionName, squash } from "./options.ts";
import { SCALAR_TYPES } from "./scalar-types.ts";

type Path = string[];
type Complain = (path: Path, message: string) => undefined;

const DEEPEST_FIELD = 8;
const EVERY_FIELD = [
  "type",
  "description",
  "weight",
  "score",
  "equate",
  "empty",
  "optional",
  "pattern",
  "from",
];
const HANDED_DOWN = ["ignore", "dateOrder", "separator"];
const OWN_OPTIONS = new Map<string, string[]>([
  ...Object.entries(SCALAR_TYPES).map(([type, { options }]): [string, string[]] => [type, options]),
  ["list", ["of", "ordered", ...HANDED_DOWN]],
  ["rows", ["fields", "ordered", ...HANDED_DOWN]],
  ["object", ["fields", ...HANDED_DOWN]],
]);
const TYPES = [...OWN_OPTIONS.keys()] as FieldType[];
const KEYS = ["type", "of", "fields", ...Object.keys(OPTIONS)];
/** Written on a list, these are meant for its members. */
const OF_MEMBERS = ["values", "threshold", "aliases"];
const OTHER_NAMES = new Map(
  Object.entries({
    string: "text",
    str: "text",
    integer: "number",
    int: "number",
    float: "number",
    year: "date",
    bool: "boolean",
    array: "list",
    table: "rows",
    person: "name",
  }),
);

function readType(given: unknown, path: Path, complain: Complain): FieldType | undefined {
  const choices = `The types are ${TYPES.join(", ")}.`;
  if (typeof given !== "string") return complain(path, `this field needs a type, such as text. ${choices}`);
  const type = TYPES.find((known) => known === squash(given));
  if (type) return type;
  const meant = OTHER_NAMES.get(squash(given));
  const hint = meant ? ` Did you mean "${meant}"?` : didYouMean(given, TYPES);
  return complain(path, `"${given}" is not a type of field.${hint} ${choices}`);
}

/** The settings under their proper names, each with the key as it was typed. */
function settingsOf(given: JsonObject, path: Path, complain: Complain): Map<string, [string, unknown]> {
  const settings = new Map<string, [string, unknown]>();
  for (const [typed, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const key =
      squash(typed) === "options" ? "values" : KEYS.find((known) => squash(known) === squash(typed));
    const hint = didYouMean(typed, KEYS) || ` The options are ${KEYS.join(", ")}.`;
    if (key === undefined) complain([...path, typed], `"${typed}" is not an option of a field.${hint}`);
    else if (settings.has(key)) complain([...path, typed], `"${typed}" repeats ${key}. Keep one of the two.`);
    else settings.set(key, [typed, value]);
  }
  return settings;
}

/** Options may be written with their letters, as `{ A: oil, B: ink }`. */
function optionTexts(given: unknown): unknown {
  if (!isObject(given)) return given;
  const isInOrder = Object.keys(given).every((key, at) => key.toUpperCase() === String.fromCharCode(65 + at));
  return isInOrder ? Object.values(given) : given;
}

function readField(
  given: unknown,
  path: Path,
  depth: number,
  complain: Complain,
  outer = new Map<string, [Path, unknown]>(),
): Field | undefined {
  if (depth > DEEPEST_FIELD)
    return complain(path, `fields are nested more than ${DEEPEST_FIELD} deep. Move this one further out.`);
  if (Array.isArray(given))
    return complain(
      path,
      "a field is a type, not a list. For a choice of values write { type: enum, values: [a, b] }; for several values, { type: list, of: text }.",
    );
  const settings = new Map(outer);
  if (!isObject(given)) settings.set("type", [path, given]);
  else
    for (const [key, [typed, value]] of settingsOf(given, path, complain))
      settings.set(key, [[...path, typed], value]);

  const implied = settings.has("of") ? "list" : settings.has("values") ? "enum" : undefined;
  const [typePath, typeName] = settings.get("type") ?? [path, implied];
  const type = readType(typeName, typePath, complain);
  if (type === undefined) return undefined;

  if (depth > 1 && (type === "judged" || type === "choice"))
    return complain(typePath, `a ${type} field cannot be inside another. Move it to the top of "fields".`);
  const listed = settings.get("values");
  if (type === "choice" && listed) settings.set("values", [listed[0], optionTexts(listed[1])]);

  const field: Field = { type };
  const forMembers = new Map<string, [Path, unknown]>();
  for (const [key, [place, value]] of settings) {
    if (type === "list" && OF_MEMBERS.includes(key)) forMembers.set(key, [place, value]);
    else if (!EVERY_FIELD.includes(key) && !OWN_OPTIONS.get(type)?.includes(key)) {
      const fitting = TYPES.filter((other) => OWN_OPTIONS.get(other)?.includes(key)).join(", ");
      complain(
        place,
        `${key} does not apply to the type ${type}. Remove it, or use a type that has it: ${fitting}.`,
      );
    } else if (Object.hasOwn(OPTIONS, key)) {
      const { schema, mustBe } = OPTIONS[key as OptionName];
      const read = schema.safeParse(value);
      if (read.success) Object.assign(field, { [key]: read.data });
      else complain(place, `${key} must be ${mustBe}.`);
    }
  }

  if (type === "enum" && !settings.has("values"))
    complain(path, "an enum needs its values, as in { type: enum, values: [letter, postcard] }.");
  if (type === "list") {
    const [place, member] = settings.get("of") ?? [path, settings.has("values") ? "enum" : "text"];
    field.of = readField(member, place, depth + 1, complain, forMembers);
  }
  if (type === "rows" || type === "object") {
    const [place, members] = settings.get("fields") ?? [path, undefined];
    field.fields = readFields(members, place, depth + 1, complain);
  }
  return field;
}

function readFields(given: unknown, path: Path, depth: number, complain: Complain): Fields | undefined {
  if (!isObject(given) || Object.keys(given).length === 0)
    return complain(
      path,
      "fields must name at least one field with its type, as in fields: { title: text, year: number }.",
    );
  const fields: Fields = {};
  for (const [name, declared] of Object.entries(given)) {
    const place = [...path, name];
    const field = ["", "__proto__", "anyOf"].includes(name.trim())
      ? complain(
          place,
          `"${name}" cannot be the name of a field. Choose another, and name the truth's column with from.`,
        )
      : readField(declared, place, depth, complain);
    if (field) fields[name] = field;
  }
  return fields;
}

const typeName = z.enum(TYPES).describe("How the field's values are compared.");
const options = Object.entries(OPTIONS).map(([name, { schema, help }]) => [
  name,
  schema.optional().describe(help),
]);

/** What editors are told. `readFields` does the checking, since a union cannot say which part is wrong. */
const describedField: z.ZodType = z
  .union([
    typeName,
    z.strictObject({
      type: typeName.optional(),
      ...Object.fromEntries(options),
      options: z
        .union([OPTIONS.values.schema, z.record(z.string(), z.string())])
        .optional()
        .describe("The options of a choice, or another word for values."),
      of: z
        .lazy(() => describedField)
        .optional()
        .describe("The type of a list's members."),
      fields: z
        .lazy(() => describedFields)
        .optional()
        .describe("The members of an object, or the columns of rows."),
    }),
  ])
  .meta({ id: "field" });
const describedFields: z.ZodType = z.record(z.string(), describedField);

/** The value of `fields:` in a benchmark, with its shorthands written out. */
export const fieldsDeclaration = z
  .preprocess(
    (given, context) =>
      readFields(given, [], 1, (path, message) => {
        context.issues.push({ code: "custom", path, message, input: given });
        return undefined;
      }),
    describedFields,
  )
  .describe(
    "What to extract: each field's name, with its type or its type and options.",
  ) as z.ZodType<Fields>;
