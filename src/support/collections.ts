export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The value under `key`, made and kept on first use. */
export function obtain<K, V>(
  map: Pick<Map<K, V>, "get"> & { set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) obtain(groups, keyOf(value), () => []).push(value);
  return groups;
}

/** The first of the values with each key. */
export function distinctBy<T>(values: Iterable<T>, keyOf: (value: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return [...values].filter((value) => seen.size < seen.add(keyOf(value)).size);
}

/** Works a value out on first use. */
export function once<T extends object>(create: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= create();
    return value;
  };
}

/** Orders texts by their UTF-16 units, the same on every machine and in every language. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
