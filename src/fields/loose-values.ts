import { isObject, type Json, type JsonObject, parseJson } from "../support/json.ts";
import type { ListShape, ObjectShape, ScalarShape, Shape } from "./shape.ts";
import { clean } from "./text/fold.ts";

/** Levels of `anyOf` or of needless brackets that are looked through. */
export const DEEPEST = 32;

export function alternativesIn(value: Json): Json[] | undefined {
  return isObject(value) && Array.isArray(value.anyOf) ? value.anyOf : undefined;
}

export function isUnlabelled(value: Json): boolean {
  return typeof value === "string" && /^\s*\?+\s*$/.test(value);
}

function looseName(name: string): string {
  return clean(name)
    .toLowerCase()
    .replace(/[\s_.-]+/g, "");
}

/** The member called `name`, in whatever case and spacing, unless that spelling is another of `names`. */
export function memberNamed(object: JsonObject, name: string, names: readonly string[]): Json | undefined {
  if (Object.hasOwn(object, name)) return object[name];
  const key = Object.keys(object).find((key) => !names.includes(key) && looseName(key) === looseName(name));
  return key === undefined ? undefined : object[key];
}

/** The filled scalars in a value, in order, however deep it is. */
export function filledParts(shape: Shape, value: Json): { text: string; value: Json }[] {
  const parts = [];
  const pending = [value];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (next === null) continue;
    if (typeof next === "object") {
      for (const member of Object.values(next).reverse()) pending.push(member);
      continue;
    }
    const text = clean(String(next));
    if (!shape.isNothing(text)) parts.push({ text, value: next });
  }
  return parts;
}

/** JSON that was typed into a cell or sent inside a string; any other value as it is. */
export function parseIfJson(value: Json): Json {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  // Spreadsheets and word processors curl the quotation marks as they are typed.
  const parsed =
    parseJson(value) ?? parseJson(value.replace(/[“”„]/g, '"')) ?? parseJson(value.replace(/['‘’]/g, '"'));
  // Square brackets also mark an editor's additions: this may be plain text.
  return parsed ?? value;
}

/** A value as one cell: undefined for nothing, and `fits: false` if it is several that cannot be joined. */
export function asScalar(
  shape: ScalarShape,
  value: Json,
): { text: string; value: Json; fits: boolean } | undefined {
  const parts = filledParts(shape, value);
  if (parts[0] === undefined) return undefined;
  if (parts.length === 1 || value === null || typeof value !== "object")
    return { text: parts[0].text, value: parts[0].value, fits: true };
  const texts = parts.map(({ text }) => text);
  const joined = shape.definition.join?.(texts, value);
  return { text: joined ?? texts.join(", "), value, fits: joined !== undefined };
}

function hasMembers(shape: ObjectShape, value: JsonObject): boolean {
  return shape.names.some((name) => memberNamed(value, name, shape.names) !== undefined);
}

/** The members of whatever stands where a list should. */
export function asList(shape: ListShape, given: Json): Json[] {
  const value = parseIfJson(given);
  const { member, field } = shape;
  if (Array.isArray(value)) {
    const isOneBox = member.field.type === "box" && value.length === 4 && value.every(Number.isFinite);
    return isOneBox ? [value] : value;
  }
  if (typeof value === "string") {
    if (shape.isNothing(clean(value))) return [];
    const separator = field.separator ?? ["|", ";", "\n"].find((mark) => value.trim().includes(mark));
    return separator === undefined ? [value] : value.split(separator);
  }
  if (!isObject(value)) return value === null ? [] : [value];
  if (member.kind === "object" && hasMembers(member, value)) return [value];
  // A list wrapped in an object, or rows filed under their numbers.
  const inner = Object.values(value);
  if (inner.length === 1 && Array.isArray(inner[0])) return asList(shape, inner[0]);
  return inner.every(isObject) && !alternativesIn(value) ? inner : [value];
}

/** Whatever stands where an object should, as one; undefined if it holds something that has no place. */
export function asObject(shape: ObjectShape, given: Json, depth = 0): JsonObject | undefined {
  const value = parseIfJson(given);
  if (isObject(value) && hasMembers(shape, value)) return value;
  if (filledParts(shape, value).length === 0) return {};
  const { names } = shape;
  const inner = value !== null && typeof value === "object" ? Object.values(value) : [];
  if (inner.length === 1 && typeof inner[0] === "object" && depth < DEEPEST) {
    const unwrapped = asObject(shape, inner[0], depth + 1);
    if (unwrapped) return unwrapped;
  }
  if (isObject(value)) return undefined;
  const cells = names.length === 1 ? [value] : inner;
  if (cells.length !== names.length || (names.length > 1 && cells.every(isObject))) return undefined;
  return Object.fromEntries(names.map((name, at) => [name, cells[at] ?? null]));
}
