import { readdirSync } from "node:fs";
import { isWithin } from "../../benchmark/trust.ts";
import type { Board } from "../../run/board.ts";
import { sum } from "../../support/collections.ts";
import { error, type Problem, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";
import { filesOf, unlabelledIds } from "./contents.ts";

/** From here on, a benchmark is a burden on a git repository. */
const MOST_MEGABYTES = 50;

/** What others need in order to use, credit and pass on a benchmark. */
export function submissionProblems(board: Board): Problem[] {
  const { benchmark, truth } = board;
  const { config, folder, placeOf } = benchmark;
  const place = { file: placeOf().file };
  const wanted: [unknown, typeof error, string][] = [
    [
      config.licence?.trim(),
      error,
      'there is no licence. Add one that you may grant, as in "licence: CC-BY-4.0".',
    ],
    [config.title, error, 'there is no title. Add "title:".'],
    [
      config.description?.trim(),
      error,
      'there is no description. Add "description:", with what is read and why.',
    ],
    [
      Object.values(config.contributors ?? {}).flat().length,
      error,
      'nobody is credited. Add names by role, as in "contributors: { annotator: [NAME] }".',
    ],
    [config.source?.trim(), warning, 'the documents have no source. Add "source:", with who holds them.'],
    [
      config.tags.length,
      warning,
      'there are no tags to find it by. Add some, as in "tags: [letters, handwritten]".',
    ],
  ];
  const problems = wanted.flatMap(([given, problem, message]) => (given ? [] : [problem(message, place)]));
  if (!readdirSync(folder).some((name) => /^readme(\.|$)/i.test(name)))
    problems.push(
      error("there is no README.md. Write one on the sources and how the truth was made.", { file: folder }),
    );

  const bare = unlabelledIds(board);
  if (bare.length > 0) {
    const message = `a shared benchmark pairs every document with its truth, which is missing for ${listed(bare)}. Add it, or take the documents out.`;
    problems.push(error(message, placeOf("truth")));
  }
  const files = filesOf(benchmark);
  const outside = [...files.map(({ path }) => path), ...truth.files].filter(
    (path) => !isWithin(folder, path),
  );
  if (outside.length > 0) {
    const message = `${count(outside.length, "file")} outside the benchmark's folder, such as ${outside[0]}, would not be shared with it. Copy them in, and change "documents" and "truth".`;
    problems.push(error(message, placeOf("documents")));
  }
  const megabytes = sum(files.map(({ bytes }) => bytes)) / 1e6;
  if (megabytes > MOST_MEGABYTES) {
    const message = `the documents take ${Math.ceil(megabytes)} MB. Keep a shared benchmark under ${MOST_MEGABYTES} MB, with fewer or smaller scans.`;
    problems.push(warning(message, placeOf("documents")));
  }
  return problems;
}
