import type { Benchmark } from "../benchmark/benchmark.ts";
import { chooseBenchmarks } from "../benchmark/project.ts";
import type { Where } from "../benchmark/shared-declarations.ts";
import { type Board, boardsOf } from "../run/board.ts";
import type { Entry } from "../run/entry.ts";
import { isReadableByOcr } from "../run/recipes/ocr.ts";
import {
  collecting,
  describeProblem,
  InputError,
  type Problem,
  throwOnErrors,
  warning,
} from "../support/problems.ts";
import { keepHeapSmall } from "../support/v8-flags.ts";
import { didYouMean } from "../support/words.ts";
import { mergeShards } from "./cluster/jobs.ts";
import { knownEntries } from "./contenders.ts";
import type { ProjectOptions, Workspace } from "./workspace.ts";

export interface Selection extends ProjectOptions {
  /** Default: all. */
  benchmarks?: string[];
  /** Contender ids or models. Default: all. */
  models?: string[];
  /** Only the items that match. */
  where?: Where;
}

export interface LoadedBoards {
  boards: Board[];
  /** Each once, errors and warnings. */
  problems: Problem[];
}

type EntriesFor = (benchmark: Benchmark, problems: Problem[]) => Promise<Entry[]>;

/** Loads benchmarks with the entries that `entriesFor` gives, and gathers every problem on the way. */
export async function gatherBoards(
  workspace: Workspace,
  { benchmarks, where }: Selection,
  entriesFor: EntriesFor = (benchmark, problems) => knownEntries(workspace, benchmark, problems),
): Promise<LoadedBoards> {
  const boards: Board[] = [];
  const problems: Problem[] = [];
  await mergeShards(workspace);
  for (const name of chooseBenchmarks(workspace.project, benchmarks)) {
    await collecting(problems, async () => {
      const benchmark = await workspace.benchmark(name);
      for (const problem of benchmark.problems) problems.push(problem);
      const entries = (await entriesFor(benchmark, problems)).filter((entry) => canTakePart(entry, problems));
      keepHeapSmall(entries.length * benchmark.items.length);
      const { store } = workspace;
      const recorded = new Set(store.importedRuns(name).flatMap(({ setup }) => store.inputsOf(setup)));
      for (const board of await boardsOf(benchmark, entries, { where, recorded })) {
        for (const problem of board.truth.problems) problems.push(problem);
        boards.push(board);
      }
    });
  }
  return { boards, problems: distinctProblems(problems) };
}

export function distinctProblems(problems: Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
}

function canTakePart({ isOcrOnly, task, id, benchmark }: Entry, problems: Problem[]): boolean {
  if (!isOcrOnly || isReadableByOcr(task.fields)) return true;
  problems.push(
    warning(
      `${id} is left out: it only reads plain text. Give a field a "pattern" or the type transcription, or put it under "ocr:" of a language model.`,
      benchmark.placeOf("fields"),
    ),
  );
  return false;
}

export function isNamed({ id, contender, model, imported }: Entry, name: string): boolean {
  return [id, contender?.id, model, imported?.testId].includes(name);
}

/** The boards of the selected benchmarks with all known contenders. Throws if any input is at fault. */
export async function loadBoards(workspace: Workspace, selection: Selection): Promise<LoadedBoards> {
  const loaded = await gatherBoards(workspace, selection);
  throwOnErrors(loaded.problems);
  const { models = [] } = selection;
  if (models.length === 0) return loaded;
  const entries = loaded.boards.flatMap((board) => board.entries);
  for (const name of models) {
    if (entries.some((entry) => isNamed(entry, name))) continue;
    const hint = didYouMean(
      name,
      entries.map(({ id }) => id),
    );
    throw new InputError(`There is no contender "${name}".${hint || ' "foliobench status" lists them.'}`);
  }
  for (const board of loaded.boards) {
    board.entries = board.entries.filter((entry) => models.some((name) => isNamed(entry, name)));
  }
  return { ...loaded, boards: loaded.boards.filter((board) => board.entries.length > 0) };
}
