import type { Benchmark } from "../../benchmark/benchmark.ts";
import type { SourceFile } from "../../benchmark/item.ts";
import { type Board, truthOf } from "../../run/board.ts";
import { distinctBy, groupBy, sum } from "../../support/collections.ts";
import { error, type Problem, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";

const MOST_DUPLICATES_NAMED = 20;

export function filesOf({ items }: Pick<Benchmark, "items">): SourceFile[] {
  return distinctBy(
    items.flatMap(({ pages }) => pages.map(({ file }) => file)),
    ({ path }) => path,
  );
}

export function duplicateProblems(benchmark: Benchmark): Problem[] {
  const copies = [...groupBy(filesOf(benchmark), ({ hash }) => hash).values()].filter(
    ({ length }) => length > 1,
  );
  const owners = new Map(
    benchmark.items.flatMap(({ id, pages }) => pages.map(({ file }) => [file.path, id])),
  );
  const problems = copies
    .slice(0, MOST_DUPLICATES_NAMED)
    .map(([first, ...others]) =>
      warning(
        `the same file is also in ${listed(others.map(({ path }) => `"${owners.get(path)}"`))}, so it would count more than once. Remove the copies, or put the right scans in their place.`,
        { file: first?.path },
      ),
    );
  const more = copies.length - problems.length;
  if (more > 0)
    problems.push(
      warning(`${count(more, "more file")} have copies. Remove these too.`, benchmark.placeOf("documents")),
    );
  return problems;
}

export function unlabelledIds({ benchmark, truth }: Board): string[] {
  return benchmark.items.filter(({ id }) => !truth.values.has(id)).map(({ id }) => id);
}

/** Documents without truth, and blanks whose meaning the user has not stated. */
export function labelProblems(board: Board): Problem[] {
  const { benchmark, items, fields, truth } = board;
  const { config } = benchmark;
  const place = benchmark.placeOf("truth");
  if (items.length === 0) {
    const isExplained = [...benchmark.problems, ...truth.problems].some(
      ({ severity }) => severity === "error",
    );
    if (isExplained) return [];
    // A run passes over such a benchmark, and goes on with the others.
    if (Object.values(fields).every(({ score }) => score === false)) {
      const message = `no field of "${board.name}" is scored, so nothing is asked. Add truth for one, and remove its "score: false".`;
      return [warning(message, benchmark.placeOf("fields"))];
    }
    return [
      error(`no item of "${board.name}" has truth to score against. Fill it in for a few documents.`, place),
    ];
  }
  const problems: Problem[] = [];
  const bare = unlabelledIds(board);
  if (bare.length > 0) {
    const message = `there is no truth for ${count(bare.length, "item")} (${listed(bare)}). Add it, if you want them asked and scored.`;
    problems.push(warning(message, place));
  }
  const blanks = Object.keys(fields)
    .filter((name) => fields[name]?.score !== false)
    .map((name) => ({ name, cells: items.filter((item) => truthOf(board, item)[name] === null).length }))
    .filter(({ cells }) => cells > 0);
  if (blanks.length > 0 && !config.blank && !config.truth?.some(({ blank }) => blank)) {
    const where = listed(blanks.map(({ name, cells }) => `${cells} in ${name}`));
    const message = `the right answer is taken to be "nothing" for ${count(sum(blanks.map(({ cells }) => cells)), "blank")} (${where}). Write ? in those that are just not filled in, or add "blank: empty" to confirm.`;
    problems.push(warning(message, place));
  }
  return problems;
}
