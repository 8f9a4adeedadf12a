import { groupBy } from "../../support/collections.ts";
import { type Problem, warning } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import { haveSameFields } from "../ranking/one-board.ts";
import { attemptsOf } from "../results/attempts.ts";
import type { Workspace } from "../workspace.ts";
import { importedRunsOf, type Side } from "./names.ts";

export type Pair = [Side, Side];

/** Who meets whom on each benchmark. Where a name has several tests, those with one prompt and set of items meet. */
export function pairsOf(as: Side[], bs: Side[], problems: Problem[]): Pair[] {
  return [...groupBy(as, ({ board }) => board.benchmark)].flatMap(([benchmark, own]) => {
    const others = bs.filter(({ board }) => board.benchmark === benchmark);
    if (others.length === 0) return [];
    const possible = own.flatMap((a) =>
      others.filter((b) => haveSameFields(a.board, b.board)).map((b): Pair => [a, b]),
    );
    if (possible.length === 0)
      problems.push(
        warning(`On ${benchmark.name} the two are asked for different fields, and cannot be compared.`),
      );
    if (possible.length < 2) return possible;

    const alike = possible.filter(
      ([a, b]) => a.board === b.board && a.entry.task.variant === b.entry.task.variant,
    );
    const isOnly = (pair: Pair): boolean =>
      alike.every((other) => other === pair || (other[0] !== pair[0] && other[1] !== pair[1]));
    const clear = alike.filter(isOnly);
    if (clear.length === 0 || clear.length < alike.length) {
      const several = [own, others].filter((sides) => sides.length > 1).flat();
      const labels = listed(
        several.map(({ label }) => label),
        8,
      );
      problems.push(
        warning(
          `On ${benchmark.name} a name could mean several contenders: ${labels}. Name the ones to compare.`,
        ),
      );
    }
    return clear;
  });
}

/** The generations in which a side's own answers were given, oldest first. */
export function generationsOf({ store }: Workspace, { board, entry }: Side, upTo?: number): number[] {
  const found = attemptsOf(board, entry, store.ledger({ generation: upTo ?? Number.MAX_SAFE_INTEGER }))
    .flatMap(({ outcome }) => outcome.spent)
    .filter(({ setup, kind }) => kind !== "failed" && entry.recipe.own.includes(setup));
  return [...new Set(found.map(({ generation }) => generation))].sort((a, b) => a - b);
}

/** A side with what came before it: the previous generation, or the previous imported run of its test that got replies. */
export function withPrevious(workspace: Workspace, side: Side): Pair[] {
  const { imported } = side.entry;
  if (imported) {
    const runs = importedRunsOf(workspace, side).filter(
      ({ entry }) => workspace.store.replyCount(entry.recipe.own[0] ?? "") > 0,
    );
    const place = runs.findIndex(({ entry }) => entry.imported?.date === imported.date);
    const [before, now] = [runs[place - 1], runs[place]];
    return before && now ? [[now, before]] : [];
  }
  const newest = generationsOf(workspace, side, side.generation).at(-1) ?? 1;
  const generation = newest > 1 ? generationsOf(workspace, side, newest - 1).at(-1) : undefined;
  if (generation === undefined) {
    const { board, entry } = side;
    const recorded = board.entries.find(({ imported: run }) => run && run.testId === entry.contender?.id);
    return recorded
      ? [[side, { board, entry: recorded, label: `${recorded.id}@${recorded.imported?.date}` }]]
      : [];
  }
  const at = (number: number): Side => ({ ...side, generation: number, label: `${side.entry.id}@${number}` });
  return [[at(newest), at(generation)]];
}
