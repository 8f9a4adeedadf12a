import { join } from "node:path";
import type { AnswerRecord } from "../../answers/answer.ts";
import { declareBenchmark } from "../../benchmark/benchmark.ts";
import { benchmarkNames } from "../../benchmark/project.ts";
import type { Fields } from "../../fields/field.ts";
import type { Connection, Document } from "../../formats/mongodb/connection.ts";
import {
  COLLECTIONS,
  originIn,
  originText,
  outputDocument,
  placeOf,
  resultIn,
} from "../../formats/mongodb/documents.ts";
import { KEPT, readInputs } from "../../formats/stanford/inputs.ts";
import { Mapping, readMapping, type StanfordTask } from "../../formats/stanford/mapping.ts";
import { taskInRecord } from "../../formats/stanford/read-results.ts";
import { isProcessed, type ResultRecord } from "../../formats/stanford/result-record.ts";
import { InputError, type Problem } from "../../support/problems.ts";
import { gatherBoards, loadBoards } from "../boards.ts";
import type { ExportOptions } from "../exporters/exporter.ts";
import { stanfordResults } from "../exporters/stanford/records.ts";
import { answerOfResult } from "../importers/stanford.ts";
import { keepMapping, mappingFile, projectMapping } from "../task-mapping.ts";
import type { Workspace } from "../workspace.ts";

const NAMING = ["benchmark_name", "model_name", "image_id"] as const;

const isOfTask = (record: ResultRecord, task: StanfordTask): boolean =>
  NAMING.every((field) => !record[field] || record[field].normalize("NFC") === task[field].normalize("NFC"));

/** Which runs the collection holds, and for which stored answers. */
async function survey(
  { project }: Workspace,
  connection: Connection,
  mapping: Mapping,
): Promise<{ places: Set<string>; origins: Map<string, number[]> }> {
  const [places, origins] = [new Set<string>(), new Map<string, number[]>()];
  const fields = [...NAMING, "task_id", "run_id", "run_number", "status", "error", "foliobench"];
  for await (const documents of connection.read(COLLECTIONS.stanford, fields)) {
    for (const document of documents) {
      const record = resultIn(document);
      if (!record) continue;
      const task = mapping.byId.get(record.task_id);
      if (task && !isOfTask(record, task)) {
        throw new InputError(
          `task ${record.task_id} is another task in ${connection.address}, so nothing was written. Use your team's mapping.csv, or another database.`,
          { file: mappingFile(project.root) },
        );
      }
      places.add(placeOf(record));
      const key = `${record.task_id} ${document.foliobench}`;
      if (document.foliobench) origins.set(key, [...(origins.get(key) ?? []), record.run_id ?? 0]);
    }
  }
  return { places, origins };
}

/** Nobody's result is replaced: a new answer whose run number is taken gets the next free one. Null stands for one that is there. */
export async function* outputDocuments(
  workspace: Workspace,
  connection: Connection,
  options: ExportOptions,
  warnings: Problem[],
): AsyncIterable<Document | null> {
  const { boards, problems } = await loadBoards(workspace, options);
  warnings.push(...problems);
  const mapping = await projectMapping(workspace, (await gatherBoards(workspace, {})).boards);
  const { places, origins } = await survey(workspace, connection, mapping);
  await keepMapping(workspace.project.root, mapping);
  for (const board of boards) {
    for await (const { record, at, answer, isRecorded } of stanfordResults(
      workspace,
      board,
      mapping,
      options,
    )) {
      const known = answer && origins.get(`${record.task_id} ${originText(answer)}`)?.shift();
      let run_id = known ?? record.run_id ?? 0;
      const isTaken = (): boolean => places.has(placeOf({ ...record, run_id }));
      if (known === undefined && !isRecorded && isProcessed(record)) while (isTaken()) run_id++;
      yield isTaken() ? null : outputDocument({ ...record, run_id }, at, isRecorded ? undefined : answer);
      places.add(placeOf({ ...record, run_id }));
    }
  }
}

/** Reads a document as an imported answer, or says why not. One that came from this very store is passed over. */
export async function outputReader(
  workspace: Workspace,
): Promise<(document: Document) => AnswerRecord | string | undefined> {
  const { project, store } = workspace;
  const inputs = readInputs(join(project.root, KEPT));
  const mapping = new Mapping(inputs, await readMapping(mappingFile(project.root)));
  const declared = new Map<string, Fields>();
  for (const name of benchmarkNames(project))
    declared.set(name, declareBenchmark(project, name, workspace.guard).config.fields);
  return (document) => {
    const [record, origin] = [resultIn(document), originIn(document)];
    if (!record) return "it cannot be read as a result";
    if (origin && store.has(origin)) return undefined;
    const task = taskInRecord(record, inputs) ?? mapping.byId.get(record.task_id);
    const fields = task && isOfTask(record, task) && declared.get(task.benchmark_name);
    if (!fields)
      return `this project lacks its task. Import the team's checkout first, or copy its ${KEPT}/mapping.csv`;
    return answerOfResult(record, task, fields, inputs);
  };
}
