import { isDict, member, type Value } from "../python-json.ts";

/** The paths of all scalars and nulls, written like `entries[0].author[1].family`. */
export function leaves(value: Value, path = "", found = new Set<string>()): Set<string> {
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++)
      leaves(value[index] ?? null, `${path}[${index}]`, found);
  } else if (isDict(value)) {
    for (const key of Object.keys(value)) leaves(value[key] ?? null, path ? `${path}.${key}` : key, found);
  } else {
    found.add(path);
  }
  return found;
}

export function stepsOf(path: string): string[] {
  return path.match(/[^.[\]]+/g) ?? [];
}

/** Null for any miss, and for the empty path. */
export function valueAt(root: Value, steps: string[]): Value {
  let value = steps.length === 0 ? null : root;
  for (const step of steps) {
    if (!Array.isArray(value)) value = member(value, step);
    else value = /^\d+$/.test(step) ? (value[Number(step)] ?? null) : null;
  }
  return value;
}

export function isMetadata(path: string): boolean {
  return path.startsWith("metadata");
}

export function asEntries(answer: Value): Value {
  return Array.isArray(answer) ? { entries: answer } : answer;
}
