import type { Benchmark } from "../../benchmark/benchmark.ts";
import type { Item } from "../../benchmark/item.ts";
import { MOST_REPEATS } from "../../benchmark/project-file.ts";
import type { Board } from "../../run/board.ts";
import type { Declared, Entry } from "../../run/entry.ts";
import { currentImports } from "../../run/imported-entries.ts";
import { type Unit, withoutSetups } from "../../run/plan.ts";
import { groupBy } from "../../support/collections.ts";
import { error, InputError, type Problem, throwOnErrors } from "../../support/problems.ts";
import { seededRandom, shuffled } from "../../support/random.ts";
import { didYouMean } from "../../support/words.ts";
import { gatherBoards, type Selection } from "../boards.ts";
import {
  configuredContenders,
  entriesOfAll,
  namedContender,
  namedTest,
  namesOnlyImports,
} from "../contenders.ts";
import { requireWhole } from "../numbers.ts";
import { isKnownComplete } from "../status.ts";
import type { Workspace } from "../workspace.ts";
import type { Work } from "./carry-out.ts";
import { ownSetups, planWork } from "./plan-work.ts";

export interface WorkOptions extends Selection {
  /** Named configurations from foliobench.yaml. */
  tests?: string[];
  /** Only the tasks with these ids or ranges of ids, as `export stanford` numbers them. */
  tasks?: string[];
  /** Only these prompt variants. */
  prompts?: string[];
  repeats?: number;
  /** Only the first so many items of each benchmark. */
  limit?: number;
  /** Take the items in a random order; a number is the seed. With `limit`, this draws a sample. */
  shuffle?: boolean | number;
  /** Ask again, and keep the earlier answers as history. */
  regenerate?: boolean;
  /** Keep the answers out of rankings. */
  adhoc?: boolean;
  /** Use the providers' batch services, at half price. The answers come with a later run or status. */
  batch?: boolean;
}

/** The boards of the contenders to be run. Throws if any input is at fault. */
export async function selectBoards(
  workspace: Workspace,
  options: WorkOptions,
  judgesImports = !options.regenerate && !options.adhoc,
): Promise<Pick<Work, "boards" | "warnings">> {
  const { models = [], prompts = [], repeats } = options;
  requireWhole("Repeats", repeats, 1, MOST_REPEATS);
  const tests = [...new Set(options.tests)].map((id) => namedTest(workspace, id));
  const named = [...new Set(models)]
    .filter((name) => !namesOnlyImports(workspace, name))
    .map((name) => namedContender(workspace, name));
  const isEveryone = models.length === 0 && tests.length === 0;
  const everywhere = isEveryone ? configuredContenders(workspace) : named;
  const onlyTests = tests.length > 0 && models.length === 0 && !options.benchmarks?.length;
  const benchmarks = onlyTests ? tests.map(({ benchmark }) => benchmark) : options.benchmarks;

  const entriesFor = async (benchmark: Benchmark, problems: Problem[]): Promise<Entry[]> => {
    const declared: Declared[] = [
      ...everywhere,
      ...tests.filter((test) => test.benchmark === benchmark.name),
    ];
    const entries = await entriesOfAll(workspace, benchmark, declared, problems);
    // Imported answers are never asked for, but may wait for the judge.
    const imports =
      judgesImports && workspace.project.config.judge ? currentImports(workspace, benchmark) : [];
    entries.push(...imports.filter(({ judge, model }) => judge && (isEveryone || models.includes(model))));
    const variants = Object.keys(benchmark.config.prompts ?? {});
    for (const name of prompts.filter((prompt) => !variants.includes(prompt))) {
      problems.push(
        error(`there is no prompt "${name}".${didYouMean(name, variants)}`, benchmark.placeOf("prompts")),
      );
    }
    return entries
      .filter(
        ({ task, isOcrOnly }) => prompts.length === 0 || isOcrOnly || prompts.includes(task.variant ?? ""),
      )
      .map((entry) => ({ ...entry, repeats: repeats ?? entry.repeats }));
  };
  const { boards, problems } = await gatherBoards(workspace, { ...options, benchmarks }, entriesFor);
  throwOnErrors(problems);
  const contested = boards.filter(({ entries }) => entries.length > 0);
  if (contested.length === 0) {
    const [test] = Object.keys(workspace.project.config.tests);
    const advice =
      everywhere.length + tests.length > 0
        ? "Nothing is left to run with these contenders, benchmarks and prompts."
        : `There is no contender to run. Name one with -m${test ? `, or a test as in --test ${test}` : ""}, or list some under "models:" in foliobench.yaml.`;
    throw new InputError([...problems, error(advice)]);
  }
  if (contested.every(({ items, absent }) => items.every((item) => absent.has(item)))) {
    const isFiltered = contested.some(({ benchmark, unlabelled }) => unlabelled < benchmark.items.length);
    throw new InputError(
      isFiltered
        ? "No labelled item matches the conditions. Check the values given to where."
        : "No item has truth yet, so there is nothing to score. Fill in the truth for a few documents.",
    );
  }
  return { boards: contested, warnings: problems };
}

type ItemOrder = Pick<WorkOptions, "limit" | "shuffle">;

/** Shuffles before `isWanted` is asked, so that the order stays as items cease to be wanted. */
export function firstItems(
  items: Item[],
  { limit, shuffle = false }: ItemOrder,
  isWanted: (item: Item) => boolean = () => true,
): Item[] {
  requireWhole("The limit", limit);
  requireWhole("The seed", Number(shuffle), 0);
  const ordered = shuffle === false ? items : shuffled(items, seededRandom(Number(shuffle)));
  return ordered.filter(isWanted).slice(0, limit);
}

/** Every selected entry with every selected item, item by item. */
export function unitsOf(boards: Board[], order: ItemOrder): Unit<Entry>[] {
  const units: Unit<Entry>[] = [];
  let position = 0;
  for (const [benchmark, own] of groupBy(boards, (board) => board.benchmark)) {
    const members = own.map((board) => ({ entries: board.entries, items: new Set(board.items) }));
    const wanted = benchmark.items.filter((item) => members.some(({ items }) => items.has(item)));

    for (const item of firstItems(wanted, order)) {
      for (const { entries, items } of members) {
        if (items.has(item)) for (const entry of entries) units.push({ entry, item, position });
      }
      position++;
    }
  }
  return units;
}

/** `chosen` selects at least these units when a cluster worker is given it. */
type Selected = Pick<Work, "boards" | "warnings" | "units"> & { chosen: WorkOptions };

async function selectUnits(workspace: Workspace, chosen: WorkOptions): Promise<Selected> {
  const { boards, warnings } = await selectBoards(workspace, chosen);
  const { models, tests, repeats, regenerate } = chosen;
  const isAsConfigured = !models?.length && !tests?.length && repeats === undefined && !regenerate;
  // This spares a large project the looking up of every answer.
  const isDone = isAsConfigured && isKnownComplete(workspace, chosen);
  return { boards, warnings, units: isDone ? [] : unitsOf(boards, chosen), chosen };
}

async function selectTasks(workspace: Workspace, options: WorkOptions): Promise<Selected> {
  const { tasks = [], benchmarks, models, tests, prompts, where, repeats, limit } = options;
  if (limit !== undefined || [benchmarks, models, tests, prompts].some((names) => names?.length))
    throw new InputError("A task id names its benchmark, model and item. Leave out the other choices.");
  const passedOver: Problem[] = [];
  const wanted = await (await import("./tasks.ts")).taskSelections(workspace, tasks, passedOver);
  if (wanted.length === 0) return { boards: [], warnings: passedOver, units: [], chosen: {} };
  const { boards, warnings, units, chosen } = await selectUnits(workspace, {
    benchmarks: wanted.map(({ benchmark }) => benchmark),
    models: wanted.map(({ contender }) => contender),
    where,
    repeats,
    shuffle: options.shuffle,
  });
  const names = new Set(wanted.map(({ benchmark, entry, item }) => JSON.stringify([benchmark, entry, item])));
  const isWanted = ({ entry, item }: Unit<Entry>): boolean =>
    names.has(JSON.stringify([entry.benchmark.name, entry.id, item.id]));
  return { boards, warnings: [...warnings, ...passedOver], units: units.filter(isWanted), chosen };
}

export async function prepareRun(workspace: Workspace, options: WorkOptions): Promise<Work> {
  if (options.adhoc && options.regenerate) {
    throw new InputError("An ad-hoc run cannot start a new generation. Leave out --adhoc or --regenerate.");
  }
  const { boards, warnings, units, chosen } = await (options.tasks ? selectTasks : selectUnits)(
    workspace,
    options,
  );
  const stored = workspace.store.ledger({ adhoc: true });
  const ledger = options.regenerate ? withoutSetups(stored, ownSetups(boards)) : stored;
  const { benchmarks, models, tests, prompts, where, repeats, limit, shuffle } = chosen;
  const job = {
    kind: "run",
    options: { benchmarks, models, tests, prompts, where, repeats, limit, shuffle },
  } as const;
  return { job, boards, units, warnings, ...(await planWork(workspace, boards, units, ledger, options)) };
}
