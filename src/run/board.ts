import type { Benchmark } from "../benchmark/benchmark.ts";
import { describeWhere, itemsWhere } from "../benchmark/groups.ts";
import type { Item } from "../benchmark/item.ts";
import type { Where } from "../benchmark/shared-declarations.ts";
import { type Task, tasksOf, workKey } from "../benchmark/task.ts";
import type { Truth } from "../benchmark/truth/load-truth.ts";
import type { Fields, Values } from "../fields/field.ts";
import { isWeighed } from "../fields/field.ts";
import type { Verdicts } from "../scoring/scorer.ts";
import { obtain } from "../support/collections.ts";
import type { Entry } from "./entry.ts";
import { markedFor } from "./recipes/combined.ts";

/** Entries that answer the same fields on the same items, and so can be ranked together. */
export interface Board {
  /** The benchmark's name, with a suffix where variants differ in fields or items. */
  name: string;
  benchmark: Benchmark;
  fields: Fields;
  truth: Truth;
  /** The labelled items. Only these are asked and scored. */
  items: Item[];
  /** Those whose document is absent: they have imported answers, and cannot be asked. */
  absent: ReadonlySet<Item>;
  unlabelled: number;
  entries: Entry[];
}

export interface BoardScope {
  /** Narrows every board. */
  where?: Where;
  /** The ids of items that imported runs answered. */
  recorded?: ReadonlySet<string>;
}

export function truthOf({ truth }: Board, { id }: Item): Values {
  return truth.values.get(id) ?? truth.unmatched.get(id) ?? {};
}

const verdicts = new WeakMap<Truth, Map<Item, Verdicts>>();

/** The stored verdicts that the board's recipes have looked up, which is where its scorer finds them. */
export function verdictsOn({ truth }: Board, item: Item): Verdicts {
  const byItem = obtain(verdicts, truth, () => new Map<Item, Verdicts>());
  return obtain(byItem, item, () => new Map());
}

/** Marking needs the truth, so it is on a board that an entry gets it. */
function seat(board: Board, entry: Entry, declared: Task | undefined): void {
  const { task, judge } = entry;
  const recipe = markedFor(entry, {
    judge,
    truthOf: (item) => truthOf(board, item),
    verdictsOn: (item) => verdictsOn(board, item),
    prompt: (declared ?? task).prompt,
  });
  board.entries.push(recipe === entry.recipe ? entry : { ...entry, recipe });
}

/** The main board comes first, and stands alone if there is no entry. */
export async function boardsOf(
  benchmark: Benchmark,
  entries: Entry[],
  scope: BoardScope = {},
): Promise<Board[]> {
  const { fields: mainFields } = benchmark.config;
  const tasks = entries.length > 0 ? tasksOf(benchmark) : [];
  const firstWith = (fields: Fields): Task | undefined =>
    tasks.find((task) => JSON.stringify(task.fields) === JSON.stringify(fields));
  const boards = new Map<string, Board>();
  const boardFor = async (task: Pick<Task, "fields" | "where" | "variant">): Promise<Board> => {
    const signature = workKey(task);
    const known = boards.get(signature);
    if (known) return known;
    const isMainFields = JSON.stringify(task.fields) === JSON.stringify(mainFields);
    // The name must not depend on which of the variants with these fields are selected.
    const suffix = isMainFields ? "" : `+${firstWith(task.fields)?.variant ?? task.variant}`;
    const condition = describeWhere(task.where);
    const name = `${benchmark.name}${suffix}${condition && ` (${condition})`}`;
    const board = await emptyBoard(name, benchmark, task, scope);
    boards.set(signature, board);
    return board;
  };
  for (const entry of entries) seat(await boardFor(entry.task), entry, firstWith(entry.task.fields));
  if (entries.length === 0) await boardFor({ fields: mainFields, where: {}, variant: undefined });
  return [...boards.values()].sort(
    (a, b) => Number(b.name === benchmark.name) - Number(a.name === benchmark.name),
  );
}

async function emptyBoard(
  name: string,
  benchmark: Benchmark,
  { fields, where }: Pick<Task, "fields" | "where">,
  scope: BoardScope,
): Promise<Board> {
  const truth = await benchmark.truthFor(fields);
  const absent = [...truth.unmatched.keys()]
    .filter((id) => scope.recorded?.has(id))
    .map((id): Item => ({ id, document: id, pages: [], names: [] }));
  const ofTask = await itemsWhere(benchmark, [...benchmark.items, ...absent], where);
  const chosen = await itemsWhere(benchmark, ofTask, scope.where ?? {});
  const board: Board = {
    name,
    benchmark,
    fields,
    truth,
    items: [],
    absent: new Set(absent),
    unlabelled: 0,
    entries: [],
  };
  const scored = Object.entries(fields).filter(([, field]) => isWeighed(field));
  board.items = chosen.filter((item) => scored.some(([name]) => Object.hasOwn(truthOf(board, item), name)));
  board.unlabelled = chosen.length - board.items.length;
  return board;
}
