import { withoutExtension } from "../file-names.ts";
import type { Item } from "../item.ts";

export interface Match {
  item: Item;
  /** If the name is that of one of the item's several pages: which, counted from 0. */
  page?: number;
}

const PAGE_SUFFIX = /^(.+?)(?:#|[_ -](?:p|page)[_ -]?)(\d{1,6})$/;

export function tidyName(name: string): string {
  return name
    .trim()
    .normalize("NFC")
    .replaceAll("\\", "/")
    .replace(/^(?:\.?\/)+|\/$/g, "");
}

const loose = (name: string): string => withoutExtension(name).toLowerCase().replace(/\s+/g, " ");

/** `a/b/c` gives `b/c` and `c`. */
function tails(name: string): string[] {
  const parts = name.split("/").slice(-32);
  return parts.slice(1).map((_, at) => parts.slice(at + 1).join("/"));
}

/** A name that is a number, as a spreadsheet leaves it. */
function asNumber(name: string): string[] {
  const digits = /^'?(\d+)(?:[.,]0)?$/.exec(name)?.[1];
  return digits === undefined ? [] : [digits.replace(/^0+(?=\d)/, "")];
}

type Index = (key: string) => Match[] | undefined;

/** Built on first use: most truth is matched by the first one or two. */
function indexBy(items: Item[], keysOf: (name: string) => string[]): Index {
  let index: Map<string, Match[]> | undefined;
  const build = (): Map<string, Match[]> => {
    const built = new Map<string, Match[]>();
    const add = (name: string, match: Match): void => {
      for (const key of keysOf(name)) {
        const matches = built.get(key);
        if (matches === undefined) built.set(key, [match]);
        else if (matches.at(-1)?.item !== match.item) matches.push(match);
      }
    };
    for (const item of items) {
      const whole = { item };
      add(item.id, whole);
      for (const [page, name] of item.names.entries())
        add(name, item.names.length > 1 ? { item, page } : whole);
    }
    return built;
  };
  return (key) => {
    index ??= build();
    return index.get(key);
  };
}

/** Gives the items that a typed name may mean, by the strictest reading that finds any. */
export function nameMatcher(items: Item[]): (name: string) => Match[] {
  const ids = new Map(items.map((item) => [item.id, item]));
  const exact = indexBy(items, (name) => [name]);
  const stems = indexBy(items, (name) => [withoutExtension(name)]);
  const whole = indexBy(items, (name) => [loose(name)]);
  const inner = indexBy(items, (name) => tails(loose(name)));
  const numbers = indexBy(items, (name) => asNumber(loose(name).split("/").at(-1) ?? ""));
  const first = (index: Index, keys: string[]): Match[] | undefined => keys.map(index).find(Boolean);
  const byPath = (key: string): Match[] | undefined => whole(key) ?? inner(key) ?? first(whole, tails(key));

  /** `book_p3` is the item `book#3`, or the third page of the one file `book.pdf`. */
  const byPage = (key: string): Match[] | undefined => {
    const [, document, number] = (key.length < 500 && PAGE_SUFFIX.exec(key)) || [];
    if (document === undefined) return undefined;
    const page = Number(number) - 1;
    const pageOfFile = ({ item }: Match): Match[] =>
      item.names.length === 1 && item.pages.length > 1
        ? item.pages.flatMap(({ index }, at) => (index === page ? [{ item, page: at }] : []))
        : [];
    return byPath(`${loose(document)}#${page + 1}`) ?? byPath(loose(document))?.flatMap(pageOfFile);
  };

  return (typed) => {
    const name = ids.has(typed) ? typed : tidyName(typed);
    const item = ids.get(name);
    if (item) return [{ item }];
    const stem = ids.get(withoutExtension(name));
    if (stem?.names.length === 1 && stem.names[0] === name) return [{ item: stem }];
    const strict = exact(name) ?? stems(withoutExtension(name));
    if (strict) return strict;
    const key = loose(name);
    return byPath(key) ?? first(numbers, asNumber(key)) ?? byPage(key) ?? [];
  };
}
