import { lettered, type Options, optionLetter } from "../fields/choice/options.ts";
import type { Field, Values } from "../fields/field.ts";
import { parseIfJson } from "../fields/loose-values.ts";
import { obtain } from "../support/collections.ts";
import { isObject, type Json, type JsonObject } from "../support/json.ts";
import type { BenchmarkFile } from "./benchmark-file.ts";
import type { Item } from "./item.ts";
import { type FiledRecord, malformed, membersOfRecord } from "./item-records.ts";
import { headerKey } from "./tables/table.ts";
import { stepsOf } from "./truth/lookup.ts";

const ROLES = {
  id: ["id"],
  documents: ["documents", "document", "files", "file", "filename", "images", "image", "picture", "picpath"],
  variables: ["variables", "vars"],
  truth: ["truth"],
  groups: ["groups"],
  options: ["options", "choices"],
  languages: ["languages", "variants"],
};
type Role = keyof typeof ROLES | "field" | "option" | "variable";

const LANGUAGE = /^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$/;
const OPTION_COLUMN = /^(?:option|choice)?([a-h])$/;

export interface ItemMaker {
  /** What a table of these records may have as headings. */
  headings: string[];
  /** One item, or one for each language. Their `pages` are still empty. */
  itemsOf(record: FiledRecord): Item[];
}

function textOf(value: Json): string {
  if (Array.isArray(value) && !value.some(isObject)) return value.map(textOf).join(", ");
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}

/** A list, or a cell that holds one. */
function listOf(given: Json, marks: RegExp): string[] {
  const value = parseIfJson(given);
  const members = Array.isArray(value) ? value.map(textOf) : textOf(value).split(marks);
  return members.map((member) => member.trim()).filter(Boolean);
}

function objectIn(record: FiledRecord, key: string, given: Json): JsonObject {
  const value = parseIfJson(given);
  if (isObject(value)) return value;
  if (value === null || value === "") return {};
  throw malformed(record, `has "${key}" without names. Write it as { "name": "value" }.`);
}

function optionsIn(record: FiledRecord, given: Json): Options | undefined {
  const value = parseIfJson(given);
  if (!isObject(value)) {
    const texts = Array.isArray(value) ? value.map(textOf) : listOf(value, /[|\n]/);
    if (texts.length > 26) throw malformed(record, "has more options than there are letters. Keep 26.");
    return texts.length > 0 ? lettered(texts) : undefined;
  }
  if (Object.keys(value).every((key) => /^[A-Z]$/.test(key) && typeof value[key] === "string"))
    return value as Options;
  const options: Options = {};
  for (const [key, text] of Object.entries(value)) {
    const letter = optionLetter(key);
    if (letter === undefined || letter in options)
      throw malformed(record, `has an option called "${key}". Give each option its own letter: A, B, C.`);
    options[letter] = textOf(text);
  }
  return options;
}

/** Spreading would give each of a large set's objects a layout of its own, which doubles their memory. */
function extended<T>(base: Record<string, T> | undefined, added: [string, T][]): Record<string, T> {
  const all: Record<string, T> = Object.assign({}, base);
  for (const [name, value] of added) if (name !== "__proto__") all[name] = value;
  return all;
}

/** With every member from the start, for the same reason. */
function newItem(id: string, base: Partial<Item> = {}): Item {
  const { document = id, pages = [], names = [], variables, groups, truth, options } = base;
  return { id, document, pages, names, variables, groups, truth, options };
}

function columnsOf([name, { from }]: [string, Field]): string[] {
  const path = (typeof from === "string" ? from : from?.path) ?? name;
  return [name, path, ...stepsOf(path).slice(0, 1)];
}

export function itemMaker(config: BenchmarkFile): ItemMaker {
  const variants = Object.values(config.prompts ?? {}).map((one) => ("fields" in one && one.fields) || {});
  const fields = [config.fields, ...variants].flatMap((some) => Object.entries(some));
  const truthColumns = new Set(fields.flatMap(columnsOf).map(headerKey));
  const hasChoice = fields.some(([, { type }]) => type === "choice");
  const [soleField, secondField] = Object.entries(config.fields);
  const kinds = new Map([
    ["category", "category"],
    ["language", "language"],
    ...Object.entries(config.groups).map(([kind, column]) => [headerKey(column), kind] as const),
  ]);

  const columns = new Map<string, { role: Role; key: string }>();
  const columnOf = (name: string): { role: Role; key: string } =>
    obtain(columns, name, () => {
      const key = headerKey(name);
      if (truthColumns.has(key)) return { role: "field", key };
      const named = Object.entries(ROLES).find(([, names]) => names.includes(key))?.[0] as Role | undefined;
      return { role: named ?? (hasChoice && OPTION_COLUMN.test(key) ? "option" : "variable"), key };
    });

  function truthIn(record: FiledRecord, given: Json): Values {
    const parsed = parseIfJson(given);
    // In a text, "[12]" is an editor's bracket: the field's type decides what a cell means.
    const value = isObject(parsed) ? parsed : given;
    if (isObject(value) && !("anyOf" in value)) return value;
    if (soleField && !secondField) return { [columnsOf(soleField)[1] ?? soleField[0]]: value };
    return objectIn(record, "truth", value);
  }

  /** Adds what `members` say to `item`, and gives the languages among them. */
  function fill(item: Item, members: JsonObject, record: FiledRecord): [string, Json][] {
    const languages: [string, Json][] = [];
    const variables: [string, string][] = [];
    const group = (kind: string, value: Json): void => {
      item.groups = extended(item.groups, [[kind, listOf(value, /\|/)]]);
    };
    for (const [name, value] of Object.entries(members)) {
      const { role, key } = columnOf(name);
      if (role === "field") item.truth = extended(item.truth, [[name, value]]);
      else if (role === "truth") item.truth = extended(item.truth, Object.entries(truthIn(record, value)));
      else if (role === "documents")
        item.names = listOf(value, /[|;\n]/).map((path) => path.normalize("NFC").replaceAll("\\", "/"));
      else if (role === "options") item.options = optionsIn(record, value);
      else if (role === "option") {
        if (textOf(value))
          item.options = extended(item.options, [[key.slice(-1).toUpperCase(), textOf(value)]]);
      } else if (role === "groups")
        for (const [kind, values] of Object.entries(objectIn(record, name, value))) group(kind, values);
      else if (role === "variables")
        for (const [own, text] of Object.entries(objectIn(record, name, value)))
          variables.push([own, textOf(text)]);
      else if (role === "languages" && isObject(value)) languages.push(...Object.entries(value));
      else if (isObject(value) && LANGUAGE.test(name)) languages.push([name, value]);
      else variables.push([name, textOf(value)]);
      const kind = kinds.get(key);
      if (kind !== undefined && (role !== "field" || Object.hasOwn(config.groups, kind))) group(kind, value);
    }
    if (variables.length > 0) item.variables = extended(item.variables, variables);
    return languages;
  }

  // A large set has few distinct combinations of groups, so its items share them.
  const groupings = new Map<string, Map<string, Item["groups"]>>();
  const inLanguages = (groups: Item["groups"]): Map<string, Item["groups"]> =>
    obtain(groupings, JSON.stringify(groups ?? {}), () => new Map());
  return {
    headings: [...Object.values(ROLES).flat(), ...truthColumns, ...kinds.keys(), "question"],
    itemsOf(record) {
      const members = membersOfRecord(record);
      const idColumn = Object.keys(members).find((name) => columnOf(name).key === "id");
      const written = idColumn === undefined ? "" : (members[idColumn] ?? "");
      if (typeof written === "object")
        throw malformed(record, "has an id that is no text. Give it one word.");
      const id = String(written).trim().normalize("NFC") || String(record.number);
      const item = newItem(id);
      const languages = fill(item, members, record);
      // A row whose truth is not filled in yet does not say that the right answer is "nothing".
      if (record.isRow && Object.values(item.truth ?? {}).every((cell) => cell === ""))
        item.truth = undefined;
      if (languages.length === 0) return [item];
      const shared = inLanguages(item.groups);
      return languages.map(([language, own]) => {
        const variant = newItem(`${id}@${language}`, item);
        fill(variant, objectIn(record, language, own), record);
        const { groups } = variant;
        variant.groups = obtain(groups === item.groups ? shared : inLanguages(groups), language, () =>
          extended(groups, [["language", [language]]]),
        );
        return variant;
      });
    },
  };
}
