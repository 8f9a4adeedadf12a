import { arrayIn, isDict, member, type Value } from "../python-json.ts";

function collect(value: Value, other: Value | undefined, path: string, found: Set<string>): void {
  if (Array.isArray(value)) {
    const others = arrayIn(other ?? null);
    for (let index = 0; index < value.length; index++) {
      collect(value[index] ?? null, others[index], `${path}[${index}]`, found);
    }
  } else if (isDict(value)) {
    for (const key of Object.keys(value)) {
      const twin = isDict(other) && Object.hasOwn(other, key) ? other[key] : undefined;
      collect(value[key] ?? null, twin, path ? `${path}.${key}` : key, found);
    }
  } else if (other === undefined || Array.isArray(other) || isDict(other)) {
    found.add(path);
  }
}

/** The paths of all scalars and nulls, like `entries[0].author[1].family`, but for those that `other` has too. */
export function leaves(value: Value, other?: Value): Set<string> {
  const found = new Set<string>();
  collect(value, other, "", found);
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
