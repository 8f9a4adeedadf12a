import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { type Problem, warning } from "../../../support/problems.ts";
import { listed } from "../../../support/words.ts";
import { type Checkout, orWarn, type RiseBenchmark } from "../checkout/checkout.ts";
import type { DatedPrice } from "../checkout/pricing.ts";
import type { RiseTest } from "../checkout/tests-table.ts";
import type { KnownBenchmark } from "../known/known-benchmark.ts";
import { KNOWN_BENCHMARKS } from "../known/known-benchmarks.ts";
import { writePythonJson } from "../python-json.ts";
import { benchmarkYaml, readme } from "./benchmark-texts.ts";
import { derivedBenchmark } from "./derived-benchmark.ts";
import { unfilledIn, withVariables } from "./prompts.ts";
import { type TestEntry, testEntry, type UsualSettings, usualSettings } from "./tests.ts";

/** Both maps are keyed by the path within the new benchmark's folder, with `/`. */
export interface ConvertedBenchmark {
  name: string;
  /** The texts of files to write. */
  files: Map<string, string>;
  /** The files in the checkout to copy. */
  copies: Map<string, string>;
}

export interface Conversion {
  benchmarks: ConvertedBenchmark[];
  /** For foliobench.yaml. */
  tests: Record<string, TestEntry>;
  prices: Record<string, DatedPrice[]>;
  /** What to review, and what was left out. */
  problems: Problem[];
}

function placeTruths(benchmark: RiseBenchmark, known: KnownBenchmark, target: ConvertedBenchmark): void {
  const { folder, items, truths, truthFiles } = benchmark;
  const { reshape } = known;
  for (const file of truthFiles) {
    // A table among the truths is their source, and would be read as a second truth.
    const place = !file.endsWith(".json") ? "truth-sources" : reshape ? "rise" : "truth";
    target.copies.set(`${place}/${posix.basename(file)}`, join(folder, file));
  }
  for (const [item, truth] of reshape ? truths : []) {
    target.files.set(`truth/${item}.json`, `${writePythonJson(reshape?.truth(truth) ?? truth, "  ")}\n`);
  }
  // A benchmark of one document and one truth means them for each other, whatever their names.
  const [item] = items.keys();
  const [only] = truthFiles;
  if (items.size === 1 && truthFiles.length === 1 && truths.size === 1 && item && only && !reshape) {
    target.copies.set(`truth/${item}.json`, join(folder, only));
  }
}

function reviewNotes(tests: RiseTest[], usual: UsualSettings, prompts: string[]): string[] {
  const unfilled = [...new Set(prompts.flatMap(unfilledIn))];
  const withRules = tests.filter(({ rules }) => Object.keys(rules).length > 0).map(({ id }) => id);
  const others = tests
    .filter(({ dataclass }) => dataclass && dataclass !== usual.dataclass)
    .map(({ id }) => id);
  return [
    unfilled.length > 0 && `the prompts' ${listed(unfilled)} will be sent unfilled`,
    withRules.length > 0 && `the rules of ${listed(withRules)} are not carried over`,
    others.length > 0 && `the class of ${listed(others)} is replaced by ${usual.dataclass}`,
  ].flatMap((note) => note || []);
}

function convertBenchmark(
  benchmark: RiseBenchmark,
  tests: RiseTest[],
  usual: UsualSettings,
  problems: Problem[],
): ConvertedBenchmark {
  const { name, folder } = benchmark;
  const ours = KNOWN_BENCHMARKS.get(name);
  const { known, notes } = ours
    ? { known: ours, notes: undefined }
    : derivedBenchmark(benchmark, usual.dataclass);
  const target: ConvertedBenchmark = { name, files: new Map(), copies: new Map() };
  for (const [file, text] of benchmark.prompts) {
    target.files.set(`prompts/${file}`, known.fillsPrompts ? withVariables(text) : text);
  }
  const prompts = [...target.files.values()];
  const usesPageNumber = prompts.some((prompt) => prompt.includes("{{page_number}}"));
  target.files.set("benchmark.yaml", benchmarkYaml(benchmark, { usual, known, usesPageNumber }));
  target.files.set("README.md", readme(benchmark, known));
  for (const file of [...benchmark.items.values(), benchmark.context].flat()) {
    // An empty file would be taken for a failed copy, and stop every command.
    const isBlank = file.startsWith("texts/") && statSync(join(folder, file)).size === 0;
    if (isBlank) target.files.set(file, "(This document is empty.)\n");
    else target.copies.set(file, join(folder, file));
  }
  placeTruths(benchmark, known, target);
  if (notes) {
    const points = [
      "texts must be equal but for case and spacing, unless you make them fuzzy, name or transcription",
      "ids that the model cannot know need score: false",
      ...notes,
      ...reviewNotes(tests, usual, prompts),
    ];
    const message = `the fields are derived and RISE's scorer is not carried over. Review:\n- ${points.join("\n- ")}`;
    problems.push(warning(message, { file: `benchmarks/${name}/benchmark.yaml` }));
  }
  return target;
}

/** A price that is noted again unchanged need not be written again. */
function changesIn(prices: DatedPrice[]): DatedPrice[] {
  return prices.filter(
    ({ input, output }, at) => input !== prices[at - 1]?.input || output !== prices[at - 1]?.output,
  );
}

/** What a project needs to hold a checkout's benchmarks as ordinary ones. It writes no file. */
export async function convertCheckout(checkout: Checkout): Promise<Conversion> {
  const problems: Problem[] = [];
  const benchmarks: ConvertedBenchmark[] = [];
  const entries: [string, TestEntry][] = [];
  for (const benchmark of checkout.benchmarks) {
    const tests = checkout.tests.filter((test) => test.benchmark === benchmark.name);
    const usual = usualSettings(benchmark, tests);
    const converted = await orWarn(problems, () => convertBenchmark(benchmark, tests, usual, problems));
    if (!converted) continue;
    benchmarks.push(converted);
    for (const test of tests) entries.push([test.id, testEntry(test, usual)]);
    const lost = tests.filter(({ promptFile }) => !benchmark.prompts.has(promptFile)).map(({ id }) => id);
    if (lost.length > 0) {
      const message = `the prompt file of ${listed(lost)} is missing. Add it before you run such a test.`;
      problems.push(warning(message, { file: join(benchmark.folder, "prompts") }));
    }
  }
  return {
    benchmarks,
    tests: Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))),
    prices: Object.fromEntries([...checkout.pricing].map(([model, prices]) => [model, changesIn(prices)])),
    problems,
  };
}
