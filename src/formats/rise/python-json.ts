import { isObject, type Json } from "../../support/json.ts";

/** A number that Python writes differently from JavaScript, such as `1945.0`, `1e-05` or `nan`. */
export class PythonNumber {
  readonly value: number;
  /** As it stood in the JSON text. */
  readonly source: string;

  constructor(source: string) {
    this.source = source;
    this.value = Number(source);
  }

  toString(): string {
    if (/^-?\d+$/.test(this.source)) return BigInt(this.source).toString();
    const size = Math.abs(this.value);
    if (Number.isNaN(size)) return "nan";
    const sign = this.source.startsWith("-") ? "-" : "";
    if (size === Infinity) return `${sign}inf`;
    if (size >= 1e16 || (size > 0 && size < 1e-4)) {
      return sign + size.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
    }
    return `${sign}${size}${Number.isInteger(size) ? ".0" : ""}`;
  }
}

export type Value = string | number | boolean | null | PythonNumber | Value[] | Dict;
export type Dict = { [key: string]: Value };

export function isDict(value: unknown): value is Dict {
  return isObject(value) && !(value instanceof PythonNumber);
}

/** The member `key` of an object; null if there is none, or if `value` is no object. */
export function member(value: Value, key: string): Value {
  return isDict(value) && Object.hasOwn(value, key) ? (value[key] ?? null) : null;
}

export function numberIn(value: Value): number | undefined {
  const number = value instanceof PythonNumber ? value.value : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export function stringIn(value: Value): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function arrayIn(value: Value): Value[] {
  return Array.isArray(value) ? value : [];
}

// JavaScript lists integer-like keys first, so the written order of such objects is kept apart.
const writtenOrder = new WeakMap<Dict, string[]>();

/** An object's members in the order in which they were written. */
export function membersOf(value: Value): [string, Value][] {
  if (!isDict(value)) return [];
  return (writtenOrder.get(value) ?? Object.keys(value)).map((key) => [key, value[key] ?? null]);
}

const MAY_DIFFER = /(?:^|[:,[])\s*-?(?:\d+[.eE][\d.eE+-]+|\d{16,}|NaN|Infinity)\s*(?:[,\]}]|$)|"\d+"\s*:/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?(\s*:)?|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity/g;
// A noncharacter, which Unicode reserves for a program's internal use.
const MARK = "\ufdd0";

function restore(key: string, value: Value): Value {
  if (!isDict(value) || key === MARK) return value;
  const source = value[MARK];
  if (typeof source === "string") return new PythonNumber(source);
  if (!Object.keys(value).some((name) => name.startsWith(MARK))) return value;
  const members = Object.entries(value).map(([name, inner]) => [name.replace(MARK, ""), inner] as const);
  const restored: Dict = Object.fromEntries(members);
  writtenOrder.set(
    restored,
    members.map(([name]) => name),
  );
  return restored;
}

/** JSON as Python reads it: with `NaN`, with 1945.0 apart from 1945, and with keys in their order. */
export function parsePythonJson(text: string): Value {
  if (!MAY_DIFFER.test(text)) return JSON.parse(text);
  const marked = text.replace(TOKEN, (token: string, colon: string | undefined) => {
    if (token.startsWith('"')) return colon && /^"\d+"/.test(token) ? `"${MARK}${token.slice(1)}` : token;
    const number = new PythonNumber(token);
    return String(number) === String(number.value) ? token : `{"${MARK}":"${token}"}`;
  });
  return marked.length === text.length ? JSON.parse(text) : JSON.parse(marked, restore);
}

function isOrdinary(value: Value): boolean {
  if (typeof value !== "object" || value === null) return value !== undefined;
  if (value instanceof PythonNumber) return false;
  return (Array.isArray(value) || !writtenOrder.has(value)) && Object.values(value).every(isOrdinary);
}

/** The inverse of `parsePythonJson`. */
export function writePythonJson(value: Value, indent = "", margin = "\n"): string {
  if (value instanceof PythonNumber) return value.source;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (indent && margin === "\n" && isOrdinary(value)) return JSON.stringify(value, null, indent);
  const [outer, inner, colon] = indent ? [margin, margin + indent, ": "] : ["", "", ":"];
  const write = (part: Value): string => writePythonJson(part, indent, inner);
  const parts = Array.isArray(value)
    ? value.map(write)
    : membersOf(value).map(([key, part]) => JSON.stringify(key) + colon + write(part));
  const body = parts.length === 0 ? "" : inner + parts.join(`,${inner}`) + outer;
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

/** Python's order of strings, which differs from JavaScript's beyond U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** As ordinary JSON, in which `NaN` is null. */
export function plain(value: Value): Json {
  if (value instanceof PythonNumber) return numberIn(value) ?? null;
  if (Array.isArray(value)) return value.map(plain);
  if (!isDict(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}
