import type { JsonObject } from "../support/json.ts";
import type { Field, Fields } from "./field.ts";
import { SCALAR_TYPES } from "./scalar-types.ts";
import { memberOf } from "./shape.ts";

function orNull(schema: JsonObject): JsonObject {
  const nullable = { ...schema, type: [schema.type ?? "string", "null"] };
  return Array.isArray(schema.enum) ? { ...nullable, enum: [...schema.enum, null] } : nullable;
}

/** Nothing is null for a value, no members for a list, and nothing in each member for an object. */
function schemaOf(field: Field, inList = false): JsonObject {
  let schema: JsonObject;
  if (field.type === "object") schema = replySchema(field.fields ?? {});
  else if (field.type === "list" || field.type === "rows")
    schema = { type: "array", items: schemaOf(memberOf(field), true) };
  else {
    const filled = SCALAR_TYPES[field.type].schema?.(field) ?? { type: "string" };
    schema = inList ? filled : orNull(filled);
  }
  if (!field.description) return schema;
  return { ...schema, description: [field.description, schema.description].filter(Boolean).join(" ") };
}

/**
 * The JSON Schema that a reply must follow. It is part of a request's key, so it holds nothing that only
 * affects comparison, and is the same for all types that are written as text.
 */
export function replySchema(fields: Fields): JsonObject {
  return {
    type: "object",
    properties: Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, schemaOf(field)])),
    required: Object.keys(fields),
    additionalProperties: false,
  };
}
