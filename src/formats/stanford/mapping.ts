import { existsSync } from "node:fs";
import Papa from "papaparse";
import { readTable } from "../../benchmark/tables/read-table.ts";
import { obtain } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import type { Inputs } from "./inputs.ts";

const KINDS = ["benchmark", "model", "image"] as const;
type Kind = (typeof KINDS)[number];

/** One question to one model about one image: a row of mapping.csv. */
export type StanfordTask = Record<"task_id" | `${Kind}_id` | `${Kind}_name`, string>;
export type TaskNames = Pick<StanfordTask, `${Kind}_name`>;

const COLUMNS = ["task_id", ...KINDS.flatMap((kind) => [`${kind}_id`, `${kind}_name`] as const)] as const;

export const combinationOf = (task: TaskNames): string =>
  JSON.stringify(KINDS.map((kind) => task[`${kind}_name`].normalize("NFC")));

/** None if there is no such file. */
export async function readMapping(file: string): Promise<StanfordTask[]> {
  if (!existsSync(file)) return [];
  const { header, headerLine, rows } = await readTable(file, { headings: [...COLUMNS] });
  const missing = COLUMNS.find((column) => !header.includes(column));
  if (missing) throw new InputError(`there is no column "${missing}". Add it.`, { file, line: headerLine });
  return rows.map(({ cells, line }) => {
    const task = Object.fromEntries(COLUMNS.map((column) => [column, cells[header.indexOf(column)]]));
    if (/^\d+$/.test(task.task_id ?? "")) return task as StanfordTask;
    throw new InputError(`the task id "${task.task_id}" is not a whole number. Correct it.`, { file, line });
  });
}

/** For scripts to read, so it has no byte-order mark, and names stand as they are. */
export function mappingText(tasks: StanfordTask[]): string {
  const rows = tasks.map((task) => COLUMNS.map((column) => task[column]));
  return `${Papa.unparse([[...COLUMNS], ...rows], { newline: "\r\n" })}\r\n`;
}

/** Gives each name a number, for good: a new one comes after the highest. */
class Numbering {
  readonly #ids = new Map<string, string>();
  #next = 0;

  keep(name: string, id: string): void {
    if (!this.#ids.has(name)) this.#ids.set(name, id);
    this.#next = Math.max(this.#next, Number(id) + 1 || 0);
  }

  idOf(name: string): string {
    return obtain(this.#ids, name, () => String(this.#next++));
  }
}

/** The tasks of a project. It is only ever added to. */
export class Mapping {
  readonly byId = new Map<string, StanfordTask>();
  readonly #byCombination = new Map<string, StanfordTask>();
  readonly #tasks = new Numbering();
  readonly #numberings = { benchmark: new Numbering(), model: new Numbering(), image: new Numbering() };

  /** Of tasks with one id, the first stands. */
  constructor(inputs: Inputs, tasks: Iterable<StanfordTask>) {
    for (const kind of KINDS)
      for (const { name, id } of inputs[`${kind}s`]) this.#numberings[kind].keep(name.normalize("NFC"), id);
    for (const task of tasks) if (!this.byId.has(task.task_id)) this.#keep(task);
  }

  #keep(task: StanfordTask): StanfordTask {
    const combination = combinationOf(task);
    this.byId.set(task.task_id, task);
    obtain(this.#byCombination, combination, () => task);
    this.#tasks.keep(combination, task.task_id);
    for (const kind of KINDS)
      this.#numberings[kind].keep(task[`${kind}_name`].normalize("NFC"), task[`${kind}_id`]);
    return task;
  }

  idOf(kind: Kind, name: string): string {
    return this.#numberings[kind].idOf(name.normalize("NFC"));
  }

  /** The task of a combination, which is appended if it is new. */
  taskOf(names: TaskNames): StanfordTask {
    const combination = combinationOf(names);
    return (
      this.#byCombination.get(combination) ??
      this.#keep({
        ...names,
        task_id: this.#tasks.idOf(combination),
        benchmark_id: this.idOf("benchmark", names.benchmark_name),
        model_id: this.idOf("model", names.model_name),
        image_id: this.idOf("image", names.image_name),
      })
    );
  }

  get tasks(): StanfordTask[] {
    return [...this.byId.values()].sort((a, b) => Number(a.task_id) - Number(b.task_id));
  }
}
