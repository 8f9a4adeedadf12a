import { join } from "node:path";
import { InputError, type Problem, warning } from "../../../support/problems.ts";
import { listed } from "../../../support/words.ts";
import { readJsonFile } from "../json-file.ts";
import { byCodePoint, type Dict, isDict } from "../python-json.ts";
import { type Checkout, orWarn } from "./checkout.ts";
import { filesIn, foldersIn } from "./folders.ts";
import { asFailed, runsWithoutImages } from "./missing-images.ts";
import { type DatedPrice, priceOn } from "./pricing.ts";
import { type RecordedAnswer, recordedAnswer } from "./request-file.ts";
import type { RiseTest } from "./tests-table.ts";

export interface RecordedRun {
  date: string;
  /** Gives the benchmark and the model: the request files misname some providers. */
  test: RiseTest;
  /** The price at which its answers were costed. */
  price?: DatedPrice;
  /** In code-point order of item. */
  answers: RecordedAnswer[];
}

function readRequestFile(file: string): Dict {
  const content = readJsonFile(file);
  if (isDict(content) && ["text", "parsed", "error"].some((key) => Object.hasOwn(content, key)))
    return content;
  throw new InputError('this is not a request file: it has neither "text" nor "parsed". It is left out.', {
    file,
  });
}

async function readAnswers(
  folder: string,
  { date, price }: Omit<RecordedRun, "answers">,
  problems: Problem[],
): Promise<RecordedAnswer[]> {
  const answers = new Map<string, RecordedAnswer>();
  for (const name of filesIn(folder)) {
    // Old files have a short test id in their name, so only the folder's is trusted.
    const item = /^request_[^_]+_(.+)\.json$/.exec(name)?.[1];
    if (item === undefined) continue;
    const file = join(folder, name);
    const content = await orWarn(problems, () => readRequestFile(file));
    if (!content) continue;
    if (answers.has(item))
      problems.push(warning(`another file answers "${item}" too, and is used.`, { file }));
    else answers.set(item, recordedAnswer(content, item, date, price));
  }
  return [...answers.values()].sort((a, b) => byCodePoint(a.item, b.item));
}

/** Every run under results/, oldest first. */
export async function readResults(checkout: Checkout): Promise<{ runs: RecordedRun[]; problems: Problem[] }> {
  const results = join(checkout.root, "results");
  const tests = new Map(checkout.tests.map((test) => [test.id, test]));
  const runs: RecordedRun[] = [];
  const problems: Problem[] = [];
  for (const date of foldersIn(results).filter((name) => /^\d{4}-\d\d-\d\d$/.test(name))) {
    for (const id of foldersIn(join(results, date))) {
      const folder = join(results, date, id);
      const test = tests.get(id);
      if (!test) {
        problems.push(
          warning(`benchmarks_tests.csv has no test ${id}, so this run is left out.`, { file: folder }),
        );
        continue;
      }
      const run = { date, test, price: priceOn(checkout.pricing, test.model, date) };
      const answers = await readAnswers(folder, run, problems);
      if (answers.length > 0) runs.push({ ...run, answers });
    }
  }
  const withImages = checkout.benchmarks
    .filter(({ items }) => [...items.values()].flat().some((file) => file.startsWith("images/")))
    .map(({ name }) => name);
  const blind = runsWithoutImages(runs.filter(({ test }) => withImages.includes(test.benchmark)));
  for (const run of blind) run.answers = run.answers.map(asFailed);
  if (blind.length > 0) {
    const names = listed(
      blind.map(({ date, test }) => `${date}/${test.id}`),
      10,
    );
    problems.push(
      warning(
        `The token counts of ${names} show that the model got no images. These requests count as failed.`,
      ),
    );
  }
  return { runs, problems };
}
