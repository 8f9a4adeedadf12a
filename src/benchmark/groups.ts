import type { Fields } from "../fields/field.ts";
import { NO, YES } from "../fields/types/boolean.ts";
import { isObject, type Json } from "../support/json.ts";
import { InputError } from "../support/problems.ts";
import { didYouMean, listed } from "../support/words.ts";
import type { Benchmark } from "./benchmark.ts";
import type { Item } from "./item.ts";
import type { Where } from "./shared-declarations.ts";

/** A blank cell is not ticked. */
const spellingsOf = (value: boolean): string[] => (value ? [...YES] : [...NO, ""]);

/** "Latin" and "latin " are one group. */
export const fold = (value: string | number | boolean): string =>
  String(value).normalize("NFC").trim().toLowerCase();

/** The kinds of group that a benchmark's items fall into, such as category and language. */
export function groupKinds({ config, items }: Benchmark): string[] {
  const kinds = new Set(Object.keys(config.groups));
  for (const { groups } of items) for (const kind in groups) kinds.add(kind);
  return [...kinds];
}

/** Gives an item's values for `kind`: its id, a group, a variable, or a column of the truth. */
export async function valuesOfKind(benchmark: Benchmark, kind: string): Promise<(item: Item) => string[]> {
  const { items, config } = benchmark;
  if (kind === "item") return ({ id, names }) => [id, ...names];
  if (items.some(({ groups }) => groups && Object.hasOwn(groups, kind)))
    return ({ groups }) => groups?.[kind] ?? [];
  if (items.some(({ variables }) => variables && Object.hasOwn(variables, kind))) {
    return ({ variables }) => textsOf(variables?.[kind]);
  }
  const isField = Object.hasOwn(config.fields, kind);
  const from = Object.hasOwn(config.groups, kind) ? config.groups[kind] : undefined;
  const column: Fields = isField && !from ? config.fields : { [kind]: { type: "exact", from } };
  const { values, unmatched } = await benchmark.truthFor(column);
  if (values.size + unmatched.size === 0) {
    const known = ["item", ...groupKinds(benchmark), ...Object.keys(config.fields)];
    throw new InputError(
      `nothing here is called "${kind}".${didYouMean(kind, known) || ` Use a column of the truth, or one of: ${listed(known, 20)}.`}`,
      { file: benchmark.placeOf().file },
    );
  }
  return ({ id }) => textsOf((values.get(id) ?? unmatched.get(id))?.[kind]);
}

function textsOf(value: Json | undefined): string[] {
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap(textsOf);
  return isObject(value) ? textsOf(value.anyOf) : [String(value ?? "")];
}

export async function itemsWhere(benchmark: Benchmark, items: Item[], where: Where): Promise<Item[]> {
  let kept = items;
  for (const [kind, condition] of Object.entries(where)) {
    const valuesOf = await valuesOfKind(benchmark, kind);
    const wanted = new Set(
      [condition]
        .flat()
        .flatMap((value) => (typeof value === "boolean" ? spellingsOf(value) : [fold(value)])),
    );
    kept = kept.filter((item) => valuesOf(item).some((value) => wanted.has(fold(value))));
  }
  return kept;
}

export function describeWhere(where: Where): string {
  return Object.entries(where)
    .map(([kind, wanted]) => `${kind}=${[wanted].flat().join(",")}`)
    .join(" ");
}
