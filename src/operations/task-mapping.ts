import { join } from "node:path";
import { imageOfItem, itemOfImage, KEPT, nameOfModel, readInputs } from "../formats/stanford/inputs.ts";
import { Mapping, mappingText, readMapping, type TaskNames } from "../formats/stanford/mapping.ts";
import { replaceFile } from "../formats/tables/replace-file.ts";
import type { Board } from "../run/board.ts";
import type { Entry } from "../run/entry.ts";
import type { Workspace } from "./workspace.ts";

export const mappingFile = (root: string): string => join(root, KEPT, "mapping.csv");

export function keepMapping(root: string, mapping: Mapping): Promise<void> {
  return replaceFile(mappingFile(root), mappingText(mapping.tasks));
}

/** Answers imported from Stanford belong to the same tasks as new ones from that model. */
export function taskNames({ benchmark, imported, id, model }: Entry, item: string): TaskNames {
  return {
    benchmark_name: benchmark.name,
    model_name: nameOfModel(imported?.source === "stanford" ? model : id),
    image_name: imageOfItem(item),
  };
}

/** The ids that the project has kept, followed by its other combinations: benchmark outermost, image innermost. */
export async function projectMapping({ project }: Workspace, boards: Board[]): Promise<Mapping> {
  const inputs = readInputs(join(project.root, KEPT));
  const mapping = new Mapping(inputs, await readMapping(mappingFile(project.root)));
  const inOrder = <T>(values: T[], idOf: (value: T) => string): T[] =>
    values
      .map((value) => ({ value, id: Number(idOf(value)) }))
      .sort((a, b) => a.id - b.id)
      .map(({ value }) => value);
  for (const board of inOrder(boards, ({ benchmark }) => mapping.idOf("benchmark", benchmark.name))) {
    // An imported benchmark has a task for each image of the index, even while its scan or truth is missing.
    const indexed = inputs.benchmarks.some(({ name }) => name === board.benchmark.name) ? inputs.images : [];
    const ids = [...indexed.map(({ png }) => itemOfImage(png)), ...board.items.map(({ id }) => id)];
    const items = inOrder([...new Set(ids)], (id) => mapping.idOf("image", imageOfItem(id)));
    for (const entry of inOrder(board.entries, (one) => mapping.idOf("model", taskNames(one, "").model_name)))
      for (const id of items) mapping.taskOf(taskNames(entry, id));
  }
  return mapping;
}
