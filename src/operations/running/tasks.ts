import { itemOfImage } from "../../formats/stanford/inputs.ts";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";
import { loadBoards } from "../boards.ts";
import { projectMapping, taskNames } from "../task-mapping.ts";
import type { Workspace } from "../workspace.ts";

export interface TaskSelection {
  benchmark: string;
  contender: string;
  /** The contender's id, with a suffix where it has several prompts. */
  entry: string;
  item: string;
}

function rangesIn(ids: string[]): [from: number, to: number][] {
  return ids
    .flatMap((typed) => typed.split(","))
    .map((typed) => {
      const [, from, to = from] = /^(\d{1,15})(?: ?[-–] ?(\d{1,15}))?$/.exec(typed.trim()) ?? [];
      if (Number(from) <= Number(to)) return [Number(from), Number(to)];
      throw new InputError(`"${typed}" is not a task id. Write a number, or a range such as 0-500.`);
    });
}

/**
 * What the tasks with these ids ask. An id that is unknown or cannot be asked goes to `warnings` and is no
 * error, since a range may reach past the last task.
 */
export async function taskSelections(
  workspace: Workspace,
  ids: string[],
  warnings: Problem[] = [],
): Promise<TaskSelection[]> {
  const ranges = rangesIn(ids);
  const { boards } = await loadBoards(workspace, {});
  const { tasks } = await projectMapping(workspace, boards);
  const chosen = new Set(
    ranges.flatMap(([from, to]) => {
      const found = tasks.filter(({ task_id }) => Number(task_id) >= from && Number(task_id) <= to);
      const unknown = to - from + 1 - found.length;
      const what = from === to ? `the id ${from}` : `${count(unknown, "id")} of ${from}-${to}`;
      if (unknown > 0)
        warnings.push(warning(`There is no task for ${what}. "foliobench export stanford" lists the tasks.`));
      return found;
    }),
  );
  const askable = new Map(
    boards.flatMap((board) => {
      const items = new Set(board.items.filter((item) => !board.absent.has(item)).map(({ id }) => id));
      return board.entries
        .filter(({ imported }) => !imported)
        .map(
          (entry) =>
            [`${board.benchmark.name}/${taskNames(entry, "").model_name}`, { entry, items }] as const,
        );
    }),
  );
  const passedOver: string[] = [];
  const selections = [...chosen].flatMap(({ task_id, benchmark_name: benchmark, model_name, image_name }) => {
    const [found, item] = [askable.get(`${benchmark}/${model_name}`), itemOfImage(image_name)];
    const contender = found?.entry.contender?.id;
    if (contender && found.items.has(item)) return [{ benchmark, contender, entry: found.entry.id, item }];
    passedOver.push(task_id);
    return [];
  });
  if (passedOver.length > 0) {
    const message = `${count(passedOver.length, "task")} cannot be asked, for want of the scan, its truth or the model: ${listed(passedOver)}.`;
    warnings.push(warning(message));
  }
  return selections;
}
