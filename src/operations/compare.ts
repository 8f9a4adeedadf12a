import { chooseBenchmarks } from "../benchmark/project.ts";
import { error, InputError, type Problem } from "../support/problems.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { type BoardComparison, compareSides } from "./comparing/board-comparison.ts";
import { type Side, sidesNamed } from "./comparing/names.ts";
import { generationsOf, type Pair, pairsOf, withPrevious } from "./comparing/pairs.ts";
import type { ScoringOptions } from "./results/scoring.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export type { BoardComparison };

export interface CompareOptions extends Omit<Selection, "models">, ScoringOptions {
  /** A contender's id, model or test id. `NAME@1` is an earlier generation, `NAME@DATE` an imported run. */
  a: string;
  /** Default: the generation or run before `a`. A benchmark's name here selects that benchmark. */
  b?: string;
}

export interface Comparisons {
  /** One for each benchmark that both take part in. */
  comparisons: BoardComparison[];
  warnings: Problem[];
}

/** Tests two contenders against each other, item by item. Sends nothing. */
export function compare(options: CompareOptions): Promise<Comparisons> {
  return withWorkspace(options, async (workspace) => {
    const { a, b, benchmarks } = withBenchmarksApart(workspace, options);
    const { boards, problems } = await loadBoards(workspace, { benchmarks, where: options.where });
    const sides = (name: string): Side[] => existing(workspace, sidesNamed(workspace, boards, name), name);
    const obstacles: Problem[] = [];
    const pairs =
      b === undefined
        ? sides(a).flatMap((side) => withPrevious(workspace, side))
        : pairsOf(sides(a), sides(b), obstacles);
    if (pairs.length === 0) {
      if (obstacles.length > 0) throw new InputError(obstacles.map(({ message }) => error(message)));
      throw new InputError(
        b === undefined
          ? `${a} has no earlier generation or run. Name a second contender, or ask again with "foliobench run --regenerate".`
          : `${a} and ${b} take part in no benchmark together.`,
      );
    }
    if (pairs.every(isSameSide))
      throw new InputError(`${a} and ${b} are the same contender. Name two different ones.`);

    const all: BoardComparison[] = [];
    for (const pair of pairs) all.push(await compareSides(workspace, ...pair, options));
    const made = all.filter(({ items }) => items > 0);
    const isListed = made.length === 0 || benchmarks.length > 0;
    return { comparisons: isListed ? all : made, warnings: [...problems, ...obstacles] };
  });
}

/** In `compare A letters`, the second word is a benchmark. */
function withBenchmarksApart(
  { project }: Workspace,
  { a, b, benchmarks = [] }: CompareOptions,
): { a: string; b?: string; benchmarks: string[] } {
  const isBenchmark =
    b !== undefined &&
    chooseBenchmarks(project, undefined).includes(b) &&
    !project.config.models.some(({ id }) => id === b);
  return isBenchmark ? { a, benchmarks: [b, ...benchmarks] } : { a, b, benchmarks };
}

/** A generation that was never asked would silently stand for the one before it. */
function existing(workspace: Workspace, sides: Side[], name: string): Side[] {
  const found = sides.filter(
    (side) =>
      side.generation === undefined ||
      generationsOf(workspace, side, side.generation).includes(side.generation),
  );
  if (found.length > 0) return found;
  const newest = Math.max(0, ...sides.flatMap((side) => generationsOf(workspace, side)));
  throw new InputError(`${name} has no answers.${newest > 0 ? ` The newest generation is ${newest}.` : ""}`);
}

function isSameSide([a, b]: Pair): boolean {
  const workOf = ({ entry, generation }: Side): string =>
    JSON.stringify([entry.id, entry.recipe.own, generation]);
  return workOf(a) === workOf(b);
}
