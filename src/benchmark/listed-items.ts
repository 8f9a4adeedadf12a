import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { groupBy } from "../support/collections.ts";
import { entriesOf, isFolder } from "../support/disk.ts";
import { error, InputError, type Problem, warning } from "../support/problems.ts";
import { count, listed } from "../support/words.ts";
import { type BenchmarkDeclaration, pathIn } from "./benchmark.ts";
import type { Inspect } from "./documents.ts";
import { withoutExtension } from "./file-names.ts";
import type { Item, Page } from "./item.ts";
import { malformed, readRecords } from "./item-records.ts";
import { type ListedFile, listFiles } from "./list-files.ts";
import { selectedPages } from "./page-ranges.ts";
import { itemMaker } from "./record-items.ts";

const MOST_PROBLEMS = 20;

/** The items of an `items:` file. A malformed record stops the loading, with the others like it. */
export async function itemsOfList(
  declared: BenchmarkDeclaration,
  written: string,
  inspect: Inspect,
  problems: Problem[],
): Promise<Item[]> {
  const { config, guard, placeOf } = declared;
  const file = pathIn(declared, written);
  guard.admit(file, placeOf("items"));
  if (config.item !== "document")
    throw new InputError('with "items", each record is one item. Remove "item".', placeOf("item"));
  const { headings, itemsOf } = itemMaker(config);
  const items: Item[] = [];
  const numbers = new Map<string, number>();
  const faults: Problem[] = [];
  for (const record of await readRecords(file, headings, problems)) {
    try {
      for (const item of itemsOf(record)) {
        const earlier = numbers.get(item.id);
        if (earlier)
          throw malformed(record, `has the id "${item.id}", as has record ${earlier}. Change one.`);
        numbers.set(item.id, record.number);
        items.push(item);
      }
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      if (faults.push(...cause.problems) >= MOST_PROBLEMS) break;
    }
  }
  if (faults.length > 0) throw new InputError(faults);
  if (items.length === 0) problems.push(error("this file lists no items. Add a record for each.", { file }));

  const pages = await pagesByName(declared, new Set(items.flatMap(({ names }) => names)), inspect, problems);
  const lacking = items.filter((item) => !attach(item, pages));
  if (lacking.length > 0) {
    const names = [...new Set(lacking.flatMap(({ missing = [] }) => missing))];
    const message = `${count(names.length, "document is", "documents are")} missing, so ${count(lacking.length, "item")} cannot be asked: ${listed(names)}. Put them in ${config.documents?.[0] ?? "the benchmark's folder"}, or correct their names.`;
    problems.push(warning(message, { file }));
  }
  return items;
}

/** Gives the item its pages, and says whether all its documents are there. */
function attach(item: Item, pages: Map<string, Page[]>): boolean {
  const { names } = item;
  // Items of one document share its pages.
  item.pages =
    (names.length === 1 && pages.get(names[0] ?? "")) || names.flatMap((name) => pages.get(name) ?? []);
  if (names.every((name) => pages.has(name))) return true;
  item.missing = names.filter((name) => !pages.has(name));
  return false;
}

/** Neither links nor hidden, and so admitted with their folder: resolving thousands one by one is slow. */
function plainFilesIn(folder: string, { guard, placeOf }: BenchmarkDeclaration): Set<string> {
  guard.admit(folder, placeOf("documents"));
  const entries = isFolder(folder) ? entriesOf(folder) : [];
  return new Set(entries.filter((one) => one.isFile() && !one.name.startsWith(".")).map(({ name }) => name));
}

/** Finds a document by its path, or else by the one file that has its name in another case or with an extension. */
function locator(declared: BenchmarkDeclaration): (name: string) => string | undefined {
  const { config, guard, placeOf } = declared;
  const folders = (config.documents ?? ["."]).map((folder) => pathIn(declared, folder)).filter(existsSync);
  let similar: Map<string, ListedFile[]>[] | undefined;
  const index = (): Map<string, ListedFile[]>[] => {
    const files = config.documents
      ? folders.flatMap((one) => listFiles(one, guard, placeOf("documents")))
      : [];
    return [
      groupBy(files, ({ name }) => name.toLowerCase()),
      groupBy(files, ({ name }) => withoutExtension(name).toLowerCase()),
    ];
  };
  const [first] = folders;
  const plain = first !== undefined && config.documents ? plainFilesIn(first, declared) : undefined;
  return (name) => {
    if (first !== undefined && plain?.has(name)) return join(first, name);
    const path = folders.map((folder) => resolve(folder, name)).find(existsSync);
    if (path !== undefined) {
      guard.admit(path, placeOf("items"));
      return path;
    }
    similar ??= index();
    return similar.map((files) => files.get(name.toLowerCase())).find((same) => same?.length === 1)?.[0]
      ?.path;
  };
}

/** Each document is inspected once, however many items use it. */
async function pagesByName(
  declared: BenchmarkDeclaration,
  names: Set<string>,
  inspect: Inspect,
  problems: Problem[],
): Promise<Map<string, Page[]>> {
  const pages = new Map<string, Page[]>();
  if (names.size === 0) return pages;
  const locate = locator(declared);
  const found = [...names].flatMap((name) => {
    const path = locate(name);
    return path === undefined ? [] : [{ name, path }];
  });
  for (const [at, file] of (await inspect(found.map(({ path }) => path))).entries()) {
    if ("severity" in file) {
      problems.push(file);
      continue;
    }
    const own = selectedPages(file, declared.config.pages);
    if (own.length === 0)
      problems.push(error('"pages" selects none of its pages. Change it.', { file: file.path }));
    pages.set(found[at]?.name ?? "", own);
  }
  return pages;
}
