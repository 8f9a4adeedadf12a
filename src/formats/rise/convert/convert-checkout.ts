import { join } from "node:path";
import { InputError, type Problem, warning } from "../../../support/problems.ts";
import { listed } from "../../../support/words.ts";
import { type Checkout, orWarn, type RiseBenchmark } from "../checkout/checkout.ts";
import type { DatedPrice } from "../checkout/pricing.ts";
import type { RiseTest } from "../checkout/tests-table.ts";
import { KNOWN_BENCHMARKS } from "../known/known-benchmarks.ts";
import { benchmarkYaml, readme } from "./benchmark-texts.ts";
import type { ConvertedBenchmark } from "./converted-benchmark.ts";
import { derivedBenchmark } from "./derived-benchmark.ts";
import { placeDocuments } from "./documents.ts";
import { unfilledIn, withVariables } from "./prompts.ts";
import { type TestEntry, testEntry, type UsualSettings, usualSettings } from "./tests.ts";
import { placeTruths } from "./truths.ts";

export interface Conversion {
  benchmarks: ConvertedBenchmark[];
  /** For foliobench.yaml. */
  tests: Record<string, TestEntry>;
  prices: Record<string, DatedPrice[]>;
  /** What to review, and what was left out. */
  problems: Problem[];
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
  if (benchmark.truths.size === 0) {
    const message = "this benchmark has no ground truths, so it is left out. Add some, and import again.";
    throw new InputError(message, { file: folder });
  }
  const ours = KNOWN_BENCHMARKS.get(name);
  const { known, notes } = ours
    ? { known: ours, notes: undefined }
    : derivedBenchmark(benchmark, usual.dataclass);
  const target: ConvertedBenchmark = { name, files: new Map(), copies: new Map(), renamed: new Map() };
  for (const [file, text] of benchmark.prompts) {
    target.files.set(`prompts/${file}`, known.fillsPrompts ? withVariables(text) : text);
  }
  const prompts = [...target.files.values()];
  const usesPageNumber = prompts.some((prompt) => prompt.includes("{{page_number}}"));
  const misfits = placeTruths(benchmark, known, target);
  const hasOriginals = [...target.copies.keys()].some((path) => path.startsWith("rise/"));
  target.files.set(
    "benchmark.yaml",
    benchmarkYaml(benchmark, { usual, known, usesPageNumber, hasOriginals }),
  );
  target.files.set("README.md", readme(benchmark, known));
  placeDocuments(benchmark, known, target);
  if (misfits.length > 0) {
    const message = `${listed(misfits)} in RISE's truth did not fit the declared type. Such a value is "?" here and is not scored, until you correct it.`;
    problems.push(warning(message, { file: `benchmarks/${name}/truth` }));
  }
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
