import { isObject, type Json, type JsonObject } from "../support/json.ts";
import { objectOf, objectsOf, textOf } from "./wire.ts";

/** How a reply's schema reaches a model. */
export interface SchemaPlan {
  /** `strict`: enforced. `loose`: sent as a guide. `prompt`: only spelled out in the system prompt. */
  mode: "strict" | "loose" | "prompt";
  schema: JsonObject;
  /** For servers that enforce a schema without showing it, and its descriptions, to the model. */
  alsoInPrompt?: boolean;
}

const NAMED_SCHEMAS = ["properties", "$defs"];
const NESTED_SCHEMAS = ["items", "anyOf", "prefixItems"];
const BOUNDS = [
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  ...["minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "pattern"],
];
const MOST_CLAUDE_UNIONS = 16;

/** Applies `change` to every schema within `schema`, innermost first. Fields' names are not keywords. */
function rewrite(schema: JsonObject, change: (node: JsonObject) => JsonObject): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? rewrite(value, change) : value;
  };
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (!NAMED_SCHEMAS.includes(keyword))
      return [keyword, NESTED_SCHEMAS.includes(keyword) ? visit(value) : value];
    const named = Object.entries(objectOf(value)).map(([name, inner]) => [name, visit(inner)]);
    return [keyword, Object.fromEntries(named)];
  });
  return change(Object.fromEntries(entries));
}

function total(schema: JsonObject, countIn: (node: JsonObject) => number): number {
  let found = 0;
  rewrite(schema, (node) => {
    found += countIn(node);
    return node;
  });
  return found;
}

const fieldsOf = (node: JsonObject): JsonObject[] => objectsOf(Object.values(objectOf(node.properties)));
const lengthOf = (value: Json | undefined): number => (Array.isArray(value) ? value.length : 0);

function depthOf(node: JsonObject): number {
  const inner = [...fieldsOf(node), ...objectsOf([node.items ?? null]), ...objectsOf(node.anyOf)];
  const deepest = inner.reduce((most, schema) => Math.max(most, depthOf(schema)), 0);
  return deepest + (node.properties === undefined && node.items === undefined ? 0 : 1);
}

/** `type: [a, "null"]` as `anyOf`, the one spelling of a union that all of these APIs take. */
function spelledOut(node: JsonObject): JsonObject {
  const { type, description, ...rest } = node;
  if (!Array.isArray(type)) return node;
  if (Array.isArray(rest.enum)) rest.enum = rest.enum.filter((value) => value !== null);
  const anyOf = type.map((one) => (one === "null" ? { type: one } : { type: one, ...rest }));
  return description === undefined ? { anyOf } : { description, anyOf };
}

/** Moves bounds that an API would reject into the description, where the model still reads them. */
function unbounded(node: JsonObject): JsonObject {
  const bounds = BOUNDS.filter((keyword) => keyword in node);
  if (bounds.length === 0) return node;
  const notes = bounds.map((keyword) => `${keyword}: ${JSON.stringify(node[keyword])}`).join(", ");
  const kept = Object.entries(node).filter(([keyword]) => !BOUNDS.includes(keyword));
  return { ...Object.fromEntries(kept), description: `${textOf(node.description) ?? ""} (${notes})`.trim() };
}

/** Free text and lists can say "nothing" by being empty. A number or a choice needs its null. */
function emptyForNull(node: JsonObject): JsonObject {
  const { anyOf, ...outer } = node;
  const [only, ...others] = objectsOf(anyOf).filter(({ type }) => type !== "null");
  if (only === undefined || others.length > 0) return node;
  const isFreeText = only.type === "string" && !("enum" in only || "format" in only || "const" in only);
  if (!isFreeText && only.type !== "array") return node;
  const description = `${textOf(outer.description ?? only.description) ?? ""} (empty if there is none)`;
  return { ...only, ...outer, description: description.trim() };
}

function strictWithin(schema: JsonObject, properties: number, depth: number): SchemaPlan {
  const isOpen = (node: JsonObject): boolean =>
    node.properties !== undefined &&
    (node.additionalProperties !== false || lengthOf(node.required) < fieldsOf(node).length);
  const fits =
    total(schema, (node) => Number(isOpen(node))) === 0 &&
    total(schema, (node) => fieldsOf(node).length) <= properties &&
    total(schema, (node) => lengthOf(node.enum)) <= 1000 &&
    depthOf(schema) <= depth;
  return { mode: fits ? "strict" : "loose", schema };
}

export function openAiSchema(schema: JsonObject): SchemaPlan {
  return strictWithin(schema, 5000, 10);
}

export function azureSchema(schema: JsonObject): SchemaPlan {
  return strictWithin(rewrite(schema, unbounded), 100, 5);
}

export function geminiSchema(schema: JsonObject): SchemaPlan {
  return { mode: "strict", schema: rewrite(schema, spelledOut) };
}

export function cohereSchema(schema: JsonObject): SchemaPlan {
  return { mode: "strict", schema: rewrite(schema, (node) => spelledOut(unbounded(node))) };
}

export function claudeSchema(schema: JsonObject, version: number): SchemaPlan {
  const plain = cohereSchema(schema).schema;
  const fitting = [plain, rewrite(plain, emptyForNull)].find(
    (candidate) => total(candidate, (node) => Number("anyOf" in node)) <= MOST_CLAUDE_UNIONS,
  );
  return fitting && version >= 4.5 ? { mode: "strict", schema: fitting } : { mode: "prompt", schema };
}
