import { isObject, type Json, type JsonObject } from "../support/json.ts";

// Servers omit, null and retype fields freely, so replies are read without trusting their shape.

export function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsOf(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** A count or a charge, from a JSON number or a header. */
export function amountOf(value: Json | undefined): number | undefined {
  const amount = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof amount === "number" && Number.isFinite(amount) && amount >= 0 ? amount : undefined;
}

/** The entries that have a value. */
export function present<T extends object>(entries: T): { [K in keyof T]: Exclude<T[K], undefined> } {
  const kept: Partial<T> = {};
  for (const key in entries) if (entries[key] !== undefined) kept[key] = entries[key];
  return kept as { [K in keyof T]: Exclude<T[K], undefined> };
}
