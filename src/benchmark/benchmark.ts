import { join, sep } from "node:path";
import type { Fields } from "../fields/field.ts";
import { obtain } from "../support/collections.ts";
import { error, InputError, type Place, type Problem, warning } from "../support/problems.ts";
import { listed } from "../support/words.ts";
import { settleKeys } from "./answer-keys.ts";
import { type BenchmarkFile, benchmarkFile } from "./benchmark-file.ts";
import { type Inspect, itemsOfFiles } from "./documents.ts";
import { resolveTyped } from "./file-names.ts";
import type { Item, Page } from "./item.ts";
import { listFiles } from "./list-files.ts";
import { itemsOfList } from "./listed-items.ts";
import { BENCHMARK_FILE, benchmarkFolder, type Project, refuseMisnamed } from "./project.ts";
import { needsJudge } from "./task.ts";
import type { Guard } from "./trust.ts";
import { loadTruth, type Truth } from "./truth/load-truth.ts";
import { readYaml } from "./yaml-file.ts";

/** A benchmark's file, before any document is read. */
export interface BenchmarkDeclaration {
  name: string;
  folder: string;
  config: BenchmarkFile;
  placeOf(...path: PropertyKey[]): Place;
  guard: Guard;
  /** Whether its project names a judge. */
  hasJudge?: boolean;
}

export interface Benchmark extends BenchmarkDeclaration {
  items: Item[];
  /** Pages sent ahead of every item's own. */
  context: Page[];
  /** What is wrong with its documents. Each truth has its own problems. */
  problems: Problem[];
  /** Read once for each set of fields. */
  truthFor(fields: Fields): Promise<Truth>;
}

export function declareBenchmark(project: Project, name: string, guard: Guard): BenchmarkDeclaration {
  const folder = benchmarkFolder(project, name);
  const file = join(folder, BENCHMARK_FILE);
  refuseMisnamed(file);
  guard.admit(file, { file });
  const { value: config, placeOf } = readYaml(file, benchmarkFile);
  if (config.prompt !== undefined && config.prompts !== undefined) {
    throw new InputError(
      'there are both "prompt" and "prompts". Move the first into the second.',
      placeOf("prompt"),
    );
  }
  return { name, folder, config, placeOf, guard, hasJudge: project.config.judge !== undefined };
}

export function pathIn({ folder }: BenchmarkDeclaration, written: string): string {
  return resolveTyped(folder, written);
}

/** Everything that `loadTruth` and `editTruth` need to know. */
export function truthInput(
  declared: BenchmarkDeclaration,
  items: Item[],
  fields: Fields,
): Parameters<typeof loadTruth>[0] {
  const { folder, config, placeOf } = declared;
  return {
    folder,
    sources: config.truth ?? [],
    fields,
    items,
    blank: config.blank,
    declaredAt: placeOf(config.truth === undefined && config.items !== undefined ? "items" : "truth"),
  };
}

/** Reads the truth afresh. */
export async function currentTruth(
  declared: BenchmarkDeclaration & { items: Item[] },
  fields: Fields,
): Promise<Truth> {
  const input = truthInput(declared, declared.items, fields);
  return settleKeys(await loadTruth(input), declared.items, fields, input.declaredAt);
}

export async function loadBenchmark(declared: BenchmarkDeclaration, inspect: Inspect): Promise<Benchmark> {
  const { config, guard, placeOf } = declared;
  const problems = judgeProblems(declared);
  for (const { path } of config.truth ?? []) listFiles(pathIn(declared, path), guard, placeOf("truth"));
  const items = await (config.items === undefined
    ? itemsOfFolders(declared, inspect, problems)
    : itemsOfList(declared, config.items, inspect, problems));
  addVariables(items, config);
  const context: Page[] = [];
  for (const path of config.context) {
    const files = listFiles(pathIn(declared, path), guard, placeOf("context"));
    const parts = await itemsOfFiles(files, { item: "document" }, inspect, problems);
    context.push(...parts.flatMap(({ pages }) => pages));
  }
  const truths = new Map<Fields, Promise<Truth>>();
  const truthFor = (fields: Fields): Promise<Truth> =>
    obtain(truths, fields, () => currentTruth({ ...declared, items }, fields));
  return { ...declared, items, context, problems, truthFor };
}

export function addVariables(items: Item[], { variables }: BenchmarkFile): void {
  for (const [name, pattern] of Object.entries(variables)) {
    for (const item of items) {
      const found = pattern.exec(item.id);
      if (found) item.variables = { ...item.variables, [name]: found[1] ?? found[0] };
    }
  }
}

function judgeProblems({ config, hasJudge, placeOf }: BenchmarkDeclaration): Problem[] {
  const variants = Object.entries(config.prompts ?? {});
  const judged = variants.filter(([, one]) => needsJudge(("fields" in one && one.fields) || config.fields));
  if (hasJudge || (variants.length > 0 ? judged.length === 0 : !needsJudge(config.fields))) return [];
  const effect =
    judged.length < variants.length
      ? `${listed(judged.map(([name]) => name))} ${judged.length > 1 ? "are" : "is"} left out`
      : "answers that differ from the truth stay pending";
  const message = `there is no judge, so ${effect}. Name one in foliobench.yaml, as in judge: openai/gpt-5-mini.`;
  return [warning(message, placeOf(variants.length > 0 ? "prompts" : "fields"))];
}

async function itemsOfFolders(
  declared: BenchmarkDeclaration,
  inspect: Inspect,
  problems: Problem[],
): Promise<Item[]> {
  const { config, guard, placeOf } = declared;
  if (config.documents === undefined) {
    throw new InputError('"documents" is missing. Add it, with the folder that holds your scans.', placeOf());
  }
  const place = placeOf("documents");
  const truthPaths = (config.truth ?? []).map(({ path }) => pathIn(declared, path) + sep);
  // Truth that lies among the scans must never be sent with them.
  const files = config.documents
    .flatMap((folder) => listFiles(pathIn(declared, folder), guard, place))
    .filter(({ path }) => !truthPaths.some((truth) => (path + sep).startsWith(truth)));
  const items = await itemsOfFiles(files, config, inspect, problems);
  // Answers that were imported without their scans are ranked all the same.
  const complain = config.truth?.some(({ unmatched }) => unmatched === "skip") ? warning : error;
  // Placed at the folder, it is said once for all the benchmarks that share it.
  for (const folder of items.length === 0 ? config.documents : [])
    problems.push(
      complain("this folder holds no documents. Put your scans in it.", { file: pathIn(declared, folder) }),
    );
  return items;
}
