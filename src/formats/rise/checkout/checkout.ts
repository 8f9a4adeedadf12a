import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { groupBy } from "../../../support/collections.ts";
import { collecting, InputError, type Problem, warning } from "../../../support/problems.ts";
import { readText } from "../../../support/text-file.ts";
import { readJsonFile } from "../json-file.ts";
import { byCodePoint, type Value } from "../python-json.ts";
import { filesIn, filesUnder, foldersIn } from "./folders.ts";
import { type Pricing, readPricing } from "./pricing.ts";
import { type RiseTest, readTests } from "./tests-table.ts";

/** Paths are relative to `folder`, with `/`. */
export interface RiseBenchmark {
  name: string;
  folder: string;
  meta: Value;
  /** Texts by file name. */
  prompts: Map<string, string>;
  /** The images and texts of each item. */
  items: Map<string, string[]>;
  context: string[];
  /** Everything in ground_truths/, and the content of its JSON files by name without extension. */
  truthFiles: string[];
  truths: Map<string, Value>;
  /** The text of dataclass.py. */
  classes?: string;
  schema?: Value;
}

export interface Checkout {
  root: string;
  benchmarks: RiseBenchmark[];
  tests: RiseTest[];
  pricing: Pricing;
  /** Warnings about what had to be left out. */
  problems: Problem[];
}

const TESTS_FILE = join("benchmarks", "benchmarks_tests.csv");

export function isCheckout(path: string): boolean {
  return existsSync(join(path, TESTS_FILE));
}

/** A malformed file is reported, and does not stop the rest. */
export async function orWarn<T>(problems: Problem[], step: () => T): Promise<T | undefined> {
  const found: Problem[] = [];
  const result = await collecting(found, step);
  for (const problem of found) problems.push({ ...problem, severity: "warning" });
  return result;
}

function itemOf(file: string): string {
  return posix.parse(file).name.replace(/_p\d+$/, "");
}

async function readBenchmark(name: string, folder: string, problems: Problem[]): Promise<RiseBenchmark> {
  const own = filesIn(folder);
  const json = (file: string): Promise<Value | undefined> =>
    orWarn(problems, () => readJsonFile(join(folder, file)));
  const truthFiles = filesUnder(folder, "ground_truths");
  const truths = new Map<string, Value>();
  for (const file of truthFiles.filter((path) => path.endsWith(".json"))) {
    const truth = await json(file);
    if (truth !== undefined) truths.set(posix.parse(file).name, truth);
  }
  const documents = [...filesUnder(folder, "images"), ...filesUnder(folder, "texts")];
  return {
    name,
    folder,
    meta: (own.includes("meta.json") ? await json("meta.json") : null) ?? null,
    prompts: new Map(
      filesUnder(folder, "prompts").map((file) => [posix.basename(file), readText(join(folder, file))]),
    ),
    items: new Map([...groupBy(documents, itemOf)].sort(([a], [b]) => byCodePoint(a, b))),
    context: filesUnder(folder, "context"),
    truthFiles,
    truths,
    classes: own.includes("dataclass.py") ? readText(join(folder, "dataclass.py")) : undefined,
    schema: own.includes("schema.json") ? await json("schema.json") : undefined,
  };
}

/** Everything in a checkout of RISE's Humanities Data Benchmark but its results. */
export async function readCheckout(root: string): Promise<Checkout> {
  const problems: Problem[] = [];
  const testsFile = join(root, TESTS_FILE);
  if (!isCheckout(root)) {
    throw new InputError(`this is not a RISE checkout: it has no ${TESTS_FILE}. Name its top folder.`, {
      file: root,
    });
  }
  const benchmarks: RiseBenchmark[] = [];
  for (const name of foldersIn(join(root, "benchmarks"))) {
    const benchmark = await readBenchmark(name, join(root, "benchmarks", name), problems);
    if (benchmark.prompts.size + benchmark.items.size + benchmark.truths.size > 0) benchmarks.push(benchmark);
  }
  const names = new Set(benchmarks.map(({ name }) => name));
  const rows = readTests(testsFile, problems);
  for (const name of new Set(rows.map((test) => test.benchmark))) {
    if (names.has(name)) continue;
    problems.push(
      warning(`there is no benchmark "${name}", so its tests are left out.`, { file: testsFile }),
    );
  }
  const pricingFile = join(root, "scripts", "data", "pricing.json");
  const pricing = (await orWarn(problems, () => readPricing(pricingFile))) ?? new Map();
  return { root, benchmarks, tests: rows.filter((test) => names.has(test.benchmark)), pricing, problems };
}
