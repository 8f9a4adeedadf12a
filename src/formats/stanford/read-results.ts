import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isObject, type Json } from "../../support/json.ts";
import { collecting, type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { type Inputs, readJsonFile } from "./inputs.ts";
import type { StanfordTask } from "./mapping.ts";
import { isProcessed, type ResultRecord, resultRecord, runOf } from "./result-record.ts";

const RESULT_FILE = /^results_\d+(?:_(\d+))?\.json$/;

/** A list of records, or an object of them by task id. */
async function recordsIn(file: string, problems: Problem[], run?: string): Promise<ResultRecord[]> {
  const faults: Problem[] = [];
  const content = existsSync(file) ? await collecting(faults, () => readJsonFile(file)) : [];
  for (const fault of faults) problems.push(warning(`${fault.message} The file is left out.`, fault));
  const written: Json[] = isObject(content)
    ? Object.entries(content).map(([task_id, record]) => (isObject(record) ? { task_id, ...record } : null))
    : [content ?? []].flat();
  const records = written.flatMap(
    (record) => (isObject(record) && resultRecord.safeParse({ run_id: run, ...record }).data) || [],
  );
  const unread = written.length - records.length;
  if (unread > 0)
    problems.push(warning(`${count(unread, "record")} cannot be read as results: left out.`, { file }));
  return records;
}

/** Each result once, though it may stand in its own file, in the combined results and in the metrics. */
export async function readResults(outputs: string, problems: Problem[]): Promise<ResultRecord[]> {
  const folder = join(outputs, "results");
  const results = new Map<string, ResultRecord>();
  const failures = new Set<string>();
  const add = (record: ResultRecord): void => {
    if (!isProcessed(record)) {
      // Only the name of a failure's file tells its run, so its copy in the combined results has none.
      const failure = JSON.stringify([record.task_id, record.error]);
      if (runOf(record) === undefined && failures.has(failure)) return;
      failures.add(failure);
    }
    const key = `${record.task_id} ${runOf(record) ?? 0} ${isProcessed(record)}`;
    const first = results.get(key) ?? record;
    results.set(key, { ...first, total_dollar_cost: first.total_dollar_cost ?? record.total_dollar_cost });
  };
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const match = RESULT_FILE.exec(name);
    if (match) (await recordsIn(join(folder, name), problems, match[1])).forEach(add);
  }
  for (const name of ["combined_results.json", "metrics.json"])
    (await recordsIn(join(outputs, "metrics", name), problems)).forEach(add);
  return [...results.values()];
}

/** The task that a record itself names. A failure names none, and is found in the mapping. */
export function taskInRecord(record: ResultRecord, inputs: Inputs): StanfordTask | undefined {
  const find = (list: { id: string; name: string }[], id?: string | null, name?: string | null) =>
    list.find((one) => (name ? one.name === name : one.id === id)) ?? (id && name ? { id, name } : undefined);
  const benchmark = find(inputs.benchmarks, record.benchmark_id, record.benchmark_name);
  const model = find(inputs.models, record.model_id, record.model_name);
  const image = find(inputs.images, record.image_id);
  if (!benchmark || !model || !image) return undefined;
  return {
    task_id: record.task_id,
    benchmark_id: benchmark.id,
    benchmark_name: benchmark.name,
    model_id: model.id,
    model_name: model.name,
    image_id: image.id,
    image_name: image.name,
  };
}
