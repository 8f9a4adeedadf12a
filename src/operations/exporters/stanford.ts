import { existsSync } from "node:fs";
import { join } from "node:path";
import { inputsFolder } from "../../formats/stanford/inputs.ts";
import { mappingText } from "../../formats/stanford/mapping.ts";
import type { ResultRecord } from "../../formats/stanford/result-record.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { InputError } from "../../support/problems.ts";
import { seededRandom, shuffled } from "../../support/random.ts";
import { count } from "../../support/words.ts";
import { gatherBoards, loadBoards } from "../boards.ts";
import { keepMapping, projectMapping } from "../task-mapping.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";
import { type StanfordResult, stanfordResults } from "./stanford/records.ts";

const SHUFFLE_SEED = 1;
const COMBINED = [
  "task_id",
  "output",
  "model_name",
  "model_id",
  "image_id",
  "benchmark_name",
  "benchmark_id",
  "run_id",
  "completion_tokens",
  "total_tokens",
  "status",
  "error",
] as const;

const withGaps = (record: ResultRecord): Record<string, unknown> =>
  Object.fromEntries(COMBINED.map((key) => [key, record[key] ?? null]));

export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  if (inputsFolder(out) && existsSync(join(out, "outputs"))) {
    const message = "this is a checkout, and its own results would be replaced. Name another folder.";
    throw new InputError(message, { file: out });
  }
  const { boards, problems } = await loadBoards(workspace, options);
  // Ids are given out over the whole project, so that they do not depend on what was selected.
  const mapping = await projectMapping(workspace, (await gatherBoards(workspace, {})).boards);
  const results: StanfordResult[] = [];
  for (const board of boards)
    for await (const result of stanfordResults(workspace, board, mapping, options)) results.push(result);
  results.sort(({ record: a }, { record: b }) => Number(a.task_id) - Number(b.task_id));
  await keepMapping(workspace.project.root, mapping);

  const files: string[] = [];
  const write = (content: string | object, ...path: string[]): Promise<void> => {
    files.push(join(out, ...path));
    const text = typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`;
    return replaceFile(join(out, ...path), text);
  };
  const { tasks } = mapping;
  await write(mappingText(tasks), "inputs", "mapping.csv");
  await write(mappingText(shuffled(tasks, seededRandom(SHUFFLE_SEED))), "inputs", "mapping_shuffled.csv");
  for (const { record } of results) {
    const { task_id, ...rest } = record;
    const { run_id } = record;
    const name = run_id ? `results_${task_id}_${run_id}.json` : `results_${task_id}.json`;
    await write({ [task_id]: { ...rest, run_id: run_id || undefined } }, "outputs", "results", name);
  }
  const measured = results.flatMap(({ record: { status, ...record }, metrics }) =>
    metrics ? [{ ...record, ...metrics }] : [],
  );
  const combined = results.map(({ record }) => withGaps(record));
  await write(combined, "outputs", "metrics", "combined_results.json");
  await write(measured, "outputs", "metrics", "metrics.json");
  const failed = results.length - measured.length;
  return {
    files,
    summary: `Wrote ${count(tasks.length, "task")}, ${count(measured.length, "result")} and ${count(failed, "failure")} to ${out}.`,
    warnings: problems,
  };
}
