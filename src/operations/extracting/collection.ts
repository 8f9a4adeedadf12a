import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { addVariables, type Benchmark, pathIn } from "../../benchmark/benchmark.ts";
import { type Inspect, itemsOfFiles, OFFICE } from "../../benchmark/documents.ts";
import { sortNaturally } from "../../benchmark/file-names.ts";
import type { Item } from "../../benchmark/item.ts";
import { type ListedFile, listFiles } from "../../benchmark/list-files.ts";
import { type Guard, isWithin } from "../../benchmark/trust.ts";
import type { Entry } from "../../run/entry.ts";
import type { Unit } from "../../run/plan.ts";
import { collecting, error, InputError, type Problem } from "../../support/problems.ts";
import { keepHeapSmall } from "../../support/v8-flags.ts";
import { pageLimitProblems } from "../running/readiness.ts";
import type { Workspace } from "../workspace.ts";

export interface CollectionScope {
  /** Absolute. */
  folder: string;
  /** The extraction's own files, which may lie among the documents. */
  except: string[];
  limit?: number;
}

export interface Collection {
  items: Item[];
  /** Why an item cannot be sent. */
  faults: Map<Item, string>;
  /** One for each of the other items. */
  units: Unit<Entry>[];
  warnings: Problem[];
}

/** The user named the folder, so it needs no approval. What its links lead to does. */
function listCollection(
  { guard }: Workspace,
  benchmark: Benchmark,
  { folder, except }: CollectionScope,
): { files: ListedFile[]; refused: Map<string, Problem>; closed: Map<string, string> } {
  if (!existsSync(folder))
    throw new InputError("there is no such folder. Name the one that holds the documents.", { file: folder });
  const real = realpathSync(folder);
  const admit: Guard["admit"] = (path, place) => {
    if (!isWithin(real, realpathSync(path))) guard.admit(path, place);
  };
  const refused = new Map<string, Problem>();
  const closed = new Map<string, string>();
  const onBadLink = (file: string): void => {
    const message = existsSync(file)
      ? "this link leads out of the folder, and is not followed. Put the document itself there."
      : "this link leads nowhere. Mend or remove it.";
    refused.set(file, error(message, { file }));
  };
  const onBadFolder = (name: string, reason: string): void => void closed.set(name, reason);
  const listed = listFiles(real, { ...guard, admit }, {}, { onBadLink, onBadFolder });
  const spared = [...except, ...(benchmark.config.truth ?? []).map(({ path }) => pathIn(benchmark, path))]
    .filter(existsSync)
    .map((path) => realpathSync(path) + sep);
  return {
    files: listed.filter(({ path }) => !spared.some((own) => (path + sep).startsWith(own))),
    refused,
    closed,
  };
}

/** The items of a folder, made as the benchmark makes its own. No document is left out for being unusable. */
export async function loadCollection(
  workspace: Workspace,
  entry: Entry,
  scope: CollectionScope,
): Promise<Collection> {
  const { config } = entry.benchmark;
  const { files, refused, closed } = listCollection(workspace, entry.benchmark, scope);
  keepHeapSmall(files.length * MEMORY_IN_ANSWERS);
  let opened = new Set<string>();
  const inspect: Inspect = async (paths) => {
    opened = new Set(paths);
    const found = (await workspace.media.inspect(paths.filter((path) => !refused.has(path)))).values();
    return paths.flatMap((path) => refused.get(path) ?? found.next().value ?? []);
  };
  const problems: Problem[] = [];
  const made = await itemsOfFiles(files, { ...config, documents: [scope.folder] }, inspect, problems);
  addVariables(made, config);

  const faults = faultsOf(made, files, problems);
  const named = new Set(made.flatMap(({ names }) => names));
  const addFaulty = (name: string, fault: string): void => {
    const item: Item = { id: name, document: name, pages: [], names: [name] };
    made.push(item);
    faults.set(item, fault);
  };
  for (const [name, reason] of closed) addFaulty(name, reason);
  for (const { name, path } of files) {
    if (named.has(name) || !(opened.has(path) || OFFICE.test(name))) continue;
    addFaulty(
      name,
      opened.has(path) ? '"pages" selects none of its pages.' : "this is not a scan. Save it as PDF.",
    );
  }
  const items = sortNaturally(made, ({ id }) => id).slice(0, scope.limit);
  if (items.length === 0)
    throw new InputError("this folder holds no documents. Name the one that does.", { file: scope.folder });
  const units = await unitsOf(entry, items, faults);
  return { items, faults, units, warnings: problems.filter(({ severity }) => severity === "warning") };
}

/** A document, with its path, digest and pages, takes the memory of about so many answers. */
const MEMORY_IN_ANSWERS = 5;

function faultsOf(items: Item[], files: ListedFile[], problems: Problem[]): Map<Item, string> {
  const byPath = new Map(
    problems.filter(({ severity }) => severity === "error").map(({ file, message }) => [file, message]),
  );
  const byName = new Map(
    files.filter(({ path }) => byPath.has(path)).map(({ name, path }) => [name, byPath.get(path)]),
  );
  const faulty = items.filter(({ pages }) => pages.length === 0);
  return new Map(
    faulty.map((item) => {
      const name = item.names.find((one) => byName.has(one)) ?? "";
      return [item, `${item.names.length > 1 ? `${name}: ` : ""}${byName.get(name) ?? "it cannot be read."}`];
    }),
  );
}

/** An item that lacks a variable of the prompt, or has too many pages, is a fault of its own unless all do. */
async function unitsOf(entry: Entry, items: Item[], faults: Map<Item, string>): Promise<Unit<Entry>[]> {
  const units: Unit<Entry>[] = [];
  let first: Problem | undefined;
  for (const item of items) {
    if (faults.has(item)) continue;
    const unit = { entry, item, position: units.length };
    const problems: Problem[] = [];
    await collecting(problems, () => {
      entry.recipe.outcomes(item, 1, () => ({ generation: 1, answers: [] }));
      problems.push(...pageLimitProblems([unit]));
    });
    first ??= problems[0];
    if (problems[0]) faults.set(item, problems[0].message);
    else units.push(unit);
  }
  if (units.length === 0 && first) throw new InputError([first]);
  return units;
}
