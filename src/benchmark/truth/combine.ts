import type { Field } from "../../fields/field.ts";
import { asList } from "../../fields/loose-values.ts";
import { normalKey } from "../../fields/read-value.ts";
import { shapeOf } from "../../fields/shape.ts";
import { groupBy } from "../../support/collections.ts";
import { describeProblem, error, type Place } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import type { Claim, Entry, Loading } from "./entry.ts";
import { isBlank } from "./origins.ts";

export function placeOf(loading: Loading, { entry, path }: Claim): Place {
  if (entry === undefined) return loading.declaredAt;
  const line = entry.content.kind === "json" && path ? entry.content.lineOf?.(path) : undefined;
  return { file: entry.file, line: line ?? entry.line };
}

function describePlace(place: Place): string {
  return describeProblem(error("", place)).slice(0, -2);
}

const pageOf = ({ entry }: Claim): number | undefined => entry?.matches[0]?.page;

/** One of several claims that should say the same. A blank yields to a value. */
function agreed(loading: Loading, what: string, field: Field, first: Claim, claims: Claim[]): Claim {
  const [kept = first, ...others] = claims.filter(({ value }) => !isBlank(value));
  const other = others.find(({ value }) => normalKey(field, value) !== normalKey(field, kept.value));
  if (other) {
    const message = `${what} differs from its value in ${describePlace(placeOf(loading, kept))}. Keep one of them.`;
    loading.problems.push(error(message, placeOf(loading, other)));
  }
  return others.length > 0 ? { ...kept, isDerived: true } : kept;
}

/** Texts and lists that are given page by page, joined in the order of the pages. */
function joinPages(loading: Loading, what: string, field: Field, first: Claim, claims: Claim[]): Claim {
  const item = first.entry?.matches[0]?.item;
  const byPage = groupBy(claims, pageOf);
  const names =
    item && item.names.length > 1 ? item.names : (item?.pages ?? []).map(({ index }) => `page ${index + 1}`);
  const missing = names.filter((_, page) => !byPage.has(page));
  // One row that names an item by its first page stands for all of it; a page's own text file does not.
  if (claims.length === 1 && first.entry?.content.kind !== "text") return first;
  if (missing.length > 0 && first.entry?.content.kind === "text") {
    const message = `${what} is given page by page, but not for ${listed(missing)}. Add a file for each page (an empty one for a blank page).`;
    loading.problems.push(error(message, placeOf(loading, first)));
  }
  const values = [...names.keys()].flatMap((page) => {
    const same = byPage.get(page) ?? [];
    return same[0] ? [agreed(loading, what, field, same[0], same).value] : [];
  });
  const shape = shapeOf(field);
  const value =
    shape.kind === "list"
      ? values.flatMap((one) => asList(shape, one))
      : values.filter((one) => !isBlank(one)).join("\n");
  return { value, entry: first.entry, isDerived: true };
}

/** What all that is said about one field of one item comes to. */
export function combine(
  loading: Loading,
  id: string,
  name: string,
  field: Field,
  first: Claim,
  claims: Claim[],
): Claim {
  if (claims.length === 1 && pageOf(first) === undefined) return first;
  const what = `"${name}" of "${id}"`;
  const isJoined = (claim: Claim): boolean =>
    pageOf(claim) !== undefined &&
    (["transcription", "list", "rows"].includes(field.type) || claim.entry?.content.kind === "text");
  const pages = claims.filter(isJoined);
  const wholes = claims.filter((claim) => !isJoined(claim));
  if (pages[0]) wholes.push(joinPages(loading, what, field, pages[0], pages));
  return agreed(loading, what, field, wholes[0] ?? first, wholes);
}

/** Two rows or records of one file about the same item or page are a mistake, even if they agree. */
export function reportDuplicates(loading: Loading, entries: Entry[]): Entry[] {
  if (entries.length < 2) return entries;
  const seen = new Map<string, Entry>();
  return entries.filter((entry) => {
    const key = `${loading.sources.indexOf(entry.source)}/${entry.matches[0]?.page}/${entry.file}`;
    const earlier = seen.get(key);
    if (earlier === undefined) return Boolean(seen.set(key, entry));
    const message = `"${entry.name}" already has its truth on line ${earlier.line}. Keep one of the two.`;
    loading.problems.push(error(message, { file: entry.file, line: entry.line }));
    return false;
  });
}
