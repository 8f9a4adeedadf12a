import { join } from "node:path";
import { type Benchmark, currentTruth, truthInput } from "../benchmark/benchmark.ts";
import { itemsWhere } from "../benchmark/groups.ts";
import type { Item } from "../benchmark/item.ts";
import { chooseBenchmarks } from "../benchmark/project.ts";
import { MODEL_DRAFTS } from "../benchmark/truth/model-drafts.ts";
import { pathOf } from "../benchmark/truth/origins.ts";
import { isLackOfTruth } from "../benchmark/truth/report.ts";
import { addDrafts, confirmDrafts, type NewDraft } from "../benchmark/truth/write-drafts.ts";
import { type Board, truthOf } from "../run/board.ts";
import type { Entry } from "../run/entry.ts";
import type { Unit } from "../run/plan.ts";
import { isRecorded } from "../run/recipes/combined.ts";
import { unanswered } from "../run/recipes/recipe.ts";
import { InputError, type Problem, throwOnErrors, warning } from "../support/problems.ts";
import { witnessOf } from "./auditing/witnesses.ts";
import { gatherBoards, type Selection } from "./boards.ts";
import { draftOf } from "./drafting/draft-item.ts";
import { chooseEntry, readerOf, withoutTruth } from "./extracting/contender.ts";
import { haveSameFields } from "./ranking/one-board.ts";
import { type Carried, type CarryOptions, carryOut, getReady } from "./running/carry-out.ts";
import { type Chore, failuresOf } from "./running/chores.ts";
import { examplesOf, planWork } from "./running/plan-work.ts";
import { firstItems, type WorkOptions } from "./running/prepare.ts";
import { type ProjectOptions, type Workspace, withWorkspace } from "./workspace.ts";

export interface DraftOptions
  extends Omit<Selection, "benchmarks">,
    Pick<WorkOptions, "limit" | "shuffle">,
    Omit<CarryOptions, "adhoc" | "regenerate" | "slurm" | "shard"> {
  benchmark: string;
}

export interface Drafting extends Carried {
  benchmark: string;
  /** The sheet of drafts. */
  file: string;
  /** Those who vote. Ties go to the earlier. */
  models: string[];
  /** The chosen items that had no draft yet. */
  items: number;
  /** The items that got one now, and how many of those have a cell to look at closely. */
  drafted: string[];
  doubtful: number;
  /** The items for which no model gave a reply that can be read. */
  unreadable: string[];
  /** Why requests got no reply, each reason once. */
  failures: Problem[];
}

export interface Confirmation {
  file: string;
  confirmed: string[];
  /** What is wrong with the sheet now, such as a value that does not parse. */
  problems: Problem[];
}

async function membersOf(
  workspace: Workspace,
  benchmark: Benchmark,
  models: string[] = [],
): Promise<Entry[]> {
  if (models.length === 0)
    throw new InputError("Name the models that are to draft with -m: best three, from different makers.");
  const members: Entry[] = [];
  for (const name of models) {
    const entry = await chooseEntry(workspace, benchmark, name);
    if (members.some(({ id }) => id === entry.id)) continue;
    if (isRecorded(entry))
      throw new InputError(
        `${entry.id} rests on imported answers, and cannot be asked. Name its models instead.`,
      );
    if (entry.members && models.length > 1)
      throw new InputError(`${entry.id} combines models already. Name it alone, or name single models.`);
    const [first = entry] = members;
    if (!haveSameFields(first.task, entry.task))
      throw new InputError(
        `${first.id} and ${entry.id} are asked for different fields, and cannot vote together.`,
      );
    members.push({ ...entry, repeats: readerOf(entry).repeats });
  }
  return members;
}

/** Items that nobody has labelled, or all if a field is new. Those drafted count towards a limit, so a rerun resumes. */
async function chosenItems(board: Board, options: DraftOptions): Promise<Item[]> {
  const { benchmark, fields, truth } = board;
  const typed = Object.entries(fields).flatMap(([name, field]) =>
    field.score !== false && pathOf(name, field) !== undefined ? [name] : [],
  );
  const labelled = [...truth.values.values()];
  const hasNewField = typed.some((name) => !labelled.some((values) => Object.hasOwn(values, name)));
  const isBare = (item: Item): boolean => !typed.some((name) => Object.hasOwn(truthOf(board, item), name));
  const matching = await itemsWhere(benchmark, benchmark.items, options.where ?? {});
  const isOpen = (item: Item): boolean =>
    !item.missing?.length && (hasNewField || truth.drafts.has(item.id) || isBare(item));
  return firstItems(matching, options, isOpen).filter(({ id }) => !truth.drafts.has(id));
}

function choreOf({ entry, item }: Unit): Chore {
  return {
    id: `${item.id} by ${entry.id}`,
    outcome: (ledger) => entry.recipe.outcomes(item, 1, ledger)[0] ?? unanswered([], []),
  };
}

/** Has models vote on unlabelled items, and adds the result to the sheet of drafts. None of it is truth yet. */
export function draft(options: DraftOptions): Promise<Drafting> {
  return withWorkspace(options, async (workspace) => {
    const [name = ""] = chooseBenchmarks(workspace.project, [options.benchmark]);
    const benchmark = await workspace.benchmark(name);
    await getReady(workspace, options);
    const chosen = await membersOf(workspace, benchmark, options.models);
    const { boards, problems } = await gatherBoards(workspace, { benchmarks: [name] }, async () => chosen);
    const warnings = problems.filter((problem) => !isLackOfTruth(problem));
    throwOnErrors(warnings);
    const board = boards[0] as Board;
    const members = chosen.map(withoutTruth);
    const makers = new Set(
      chosen.flatMap((entry) => entry.members ?? entry).map((one) => witnessOf(one)?.family),
    );
    if (makers.size === 1)
      warnings.push(
        warning("Drafts by one family of models hide its mistakes, and will flatter its scores."),
      );

    const items = await chosenItems(board, options);
    const units = items.flatMap((item, position) => members.map((entry) => ({ entry, item, position })));
    const { store } = workspace;
    const examples = examplesOf(board, members);
    const planned = await planWork(
      workspace,
      [board],
      units,
      store.ledger({ adhoc: true }),
      options,
      examples,
    );
    const job = { kind: "run", options: {} } as const;
    const carried = await carryOut(workspace, { job, boards: [], units, warnings, ...planned }, options);

    const { fields } = board;
    const ledger = store.ledger();
    const [drafts, unreadable]: [NewDraft[], string[]] = [[], []];
    for (const item of options.dryRun ? [] : items) {
      const made = draftOf(item, members, { fields, labelled: truthOf(board, item) }, ledger);
      if (made === "unreadable") unreadable.push(item.id);
      else if (made !== "waiting") drafts.push(made);
    }
    return {
      ...carried,
      benchmark: name,
      file: join(benchmark.folder, MODEL_DRAFTS),
      models: members.map(({ id }) => id),
      items: items.length,
      drafted: await addDrafts(truthInput(benchmark, benchmark.items, fields), drafts),
      doubtful: drafts.filter(({ doubts }) => doubts.length > 0).length,
      unreadable,
      failures: carried.failed > 0 ? failuresOf(units.map(choreOf), ledger) : [],
    };
  });
}

/** Says that a person has checked these items' drafts, which makes them truth. Sends nothing. */
export function confirmDraft(
  options: ProjectOptions & { benchmark: string; items: string[] },
): Promise<Confirmation> {
  return withWorkspace(options, async (workspace) => {
    const [name = ""] = chooseBenchmarks(workspace.project, [options.benchmark]);
    const benchmark = await workspace.benchmark(name);
    const { fields } = benchmark.config;
    const file = join(benchmark.folder, MODEL_DRAFTS);
    const confirmed = await confirmDrafts(truthInput(benchmark, benchmark.items, fields), options.items);
    const { problems } = await currentTruth(benchmark, fields);
    return { file, confirmed, problems: problems.filter((problem) => problem.file === file) };
  });
}
