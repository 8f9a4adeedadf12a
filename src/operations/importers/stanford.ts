import { existsSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Document, visit } from "yaml";
import type { AnswerRecord } from "../../answers/answer.ts";
import { BENCHMARK_FILE } from "../../benchmark/project.ts";
import type { Fields } from "../../fields/field.ts";
import { declareBenchmark, SCANS, TABLES, TYPED } from "../../formats/stanford/declare-benchmark.ts";
import {
  type Inputs,
  inputsFolder,
  itemOfImage,
  KEPT,
  modelOfName,
  REGISTRIES,
  readGroundTruth,
  readInputs,
} from "../../formats/stanford/inputs.ts";
import { combinationOf, Mapping, readMapping, type StanfordTask } from "../../formats/stanford/mapping.ts";
import { hasExactRule } from "../../formats/stanford/published/exact.ts";
import { readResults, taskInRecord } from "../../formats/stanford/read-results.ts";
import { type ResultRecord, replyOfRecord, runOf } from "../../formats/stanford/result-record.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { readBytes } from "../../support/text-file.ts";
import { count, listed } from "../../support/words.ts";
import { copyNew, extendProjectFile, writeNew } from "../authoring/project-files.ts";
import { keepMapping, mappingFile } from "../task-mapping.ts";
import { withWorkspace } from "../workspace.ts";
import { type Imported, type ImportOptions, importedRecord } from "./importer.ts";

export const recognises = (path: string): boolean => inputsFolder(path) !== undefined;

interface Import {
  root: string;
  /** The checkout's folder of inputs. */
  folder: string;
  inputs: Inputs;
  records: ResultRecord[];
  files: number;
  warnings: Problem[];
}

function copyImages(job: Import, documents: string | undefined): void {
  const { root, folder, inputs } = job;
  if (documents !== undefined && !existsSync(documents))
    throw new InputError("there is no such folder. Check the path.", { file: documents });
  const truths = readGroundTruth(folder);
  const find = (kind: string, name: string): string | undefined =>
    [documents ?? [], join(folder, "data", kind), join(dirname(folder), "data", kind)]
      .flat()
      .map((place) => join(place, name))
      .find(existsSync);
  for (const shared of [SCANS, TYPED, TABLES]) mkdirSync(join(root, shared), { recursive: true });
  const missing: string[] = [];
  for (const { id, png, csv } of inputs.images) {
    const item = itemOfImage(png);
    const truth = `${JSON.stringify(truths.get(id) ?? {}, null, 2)}\n`;
    job.files += Number(writeNew(join(root, TYPED, `${item}.json`), truth));
    const table = find("csvs", csv ?? `${item}.csv`);
    if (table) job.files += Number(copyNew(table, join(root, TABLES, `${item}.csv`)));
    if (["png", "pdf"].some((kind) => existsSync(join(root, SCANS, `${item}.${kind}`)))) continue;
    const scan = find("pngs", png) ?? find("pdfs", `${item}.pdf`);
    if (scan) job.files += Number(copyNew(scan, join(root, SCANS, item + scan.slice(-4).toLowerCase())));
    else missing.push(png);
  }
  if (missing.length === 0) return;
  const message = `${count(missing.length, "scan is", "scans are")} not in the checkout: ${listed(missing, 2)}. Recorded answers are ranked all the same. To ask models, put the PNG or PDF files here.`;
  job.warnings.push(warning(message, { file: join(root, SCANS) }));
}

async function writeBenchmarks(job: Import): Promise<Map<string, Fields>> {
  const { root, inputs } = job;
  const items = inputs.images.map(({ png }) => {
    const id = itemOfImage(png);
    return { id, document: id, pages: [], names: [png] };
  });
  const declared = new Map<string, Fields>();
  const unscored: string[] = [];
  for (const benchmark of inputs.benchmarks) {
    const declaration = await declareBenchmark({ root, items }, benchmark);
    const { fields } = declaration;
    const document = new Document(declaration, { aliasDuplicateObjects: false });
    visit(document, { Collection: (_, node, path) => void Object.assign(node, { flow: path.length > 6 }) });
    const file = join(root, "benchmarks", benchmark.name, BENCHMARK_FILE);
    job.files += Number(writeNew(file, document.toString({ lineWidth: 0 })));
    declared.set(benchmark.name, fields);
    unscored.push(...Object.keys(fields).filter((name) => fields[name]?.score === false));
  }
  const unpublished = inputs.benchmarks
    .filter(({ name, ground_truth }) => !ground_truth && !hasExactRule(name))
    .map(({ name }) => name);
  if (unscored.length > 0) {
    const message = `The checkout has no truth for ${listed(unscored)}. Once you have added it in ${TYPED}, remove "score: false" from the field.`;
    job.warnings.push(warning(message));
  }
  if (unpublished.length > 0) {
    const message = `The checkout has no scoring rule for ${listed(unpublished)}, so --scoring published gives no score there.`;
    job.warnings.push(warning(message));
  }
  return declared;
}

/** The checkout's ids come before any that this project has given out. */
async function mergeMapping(job: Import, listedTasks: StanfordTask[]): Promise<Mapping> {
  const { root, inputs, records } = job;
  const own = await readMapping(mappingFile(root));
  const recorded = records.flatMap((record) => taskInRecord(record, inputs) ?? []);
  const mapping = new Mapping(inputs, [...listedTasks, ...recorded, ...own]);
  const moved = own.filter(
    (task) => combinationOf(mapping.byId.get(task.task_id) ?? task) !== combinationOf(task),
  );
  if (moved.length > 0) {
    const message = `the checkout uses ${count(moved.length, "id")} for other tasks than this project did, from ${moved[0]?.task_id} on. The project's tasks get new ids at the next export.`;
    job.warnings.push(warning(message, { file: mappingFile(root) }));
  }
  await keepMapping(root, mapping);
  return mapping;
}

export function answerOfResult(
  record: ResultRecord,
  task: StanfordTask,
  fields: Fields,
  inputs: Inputs,
): AnswerRecord {
  const { benchmark_name: benchmark, model_name, image_name, task_id } = task;
  const reply = replyOfRecord(record, benchmark, fields);
  const { input_cost: input, output_cost: output } =
    inputs.models.find(({ name }) => name === model_name) ?? {};
  const { inputTokens, outputTokens = 0 } = reply.usage ?? {};
  const rate = input === undefined || output === undefined ? undefined : { input, output };
  const priced =
    rate && inputTokens !== undefined ? (inputTokens * rate.input + outputTokens * rate.output) / 1e6 : null;
  const costUsd = record.total_dollar_cost ?? priced;
  return importedRecord(
    { source: "stanford", benchmark, testId: "recorded", date: "", model: modelOfName(model_name) },
    { item: itemOfImage(image_name), repeat: runOf(record), reply, costUsd, seconds: null, rate },
    { task_id },
  );
}

function* answersOf(job: Import, mapping: Mapping, declared: Map<string, Fields>): Iterable<AnswerRecord> {
  const { inputs } = job;
  const strays: string[] = [];
  for (const record of job.records) {
    const task = taskInRecord(record, inputs) ?? mapping.byId.get(record.task_id);
    const fields = task && declared.get(task.benchmark_name);
    if (!task || !fields) {
      strays.push(record.task_id);
      continue;
    }
    yield answerOfResult(record, task, fields, inputs);
  }
  if (strays.length === 0) return;
  const message = `Left out: ${count(strays.length, "result")} of tasks that the inputs do not describe (${listed(strays)}). Import a checkout whose mapping.csv and benchmarks.json have them.`;
  job.warnings.push(warning(message));
}

export async function importInto(root: string, { path, documents }: ImportOptions): Promise<Imported> {
  const folder = resolve(inputsFolder(path) ?? path);
  const inputs = readInputs(folder);
  const tasks = await readMapping(join(folder, "mapping.csv"));
  const warnings: Problem[] = [];
  const records = await readResults(join(dirname(folder), "outputs"), warnings);
  const job: Import = { root, folder, inputs, records, files: 0, warnings };

  copyImages(job, documents);
  const declared = await writeBenchmarks(job);
  for (const name of REGISTRIES)
    if (existsSync(join(folder, name)))
      await replaceFile(join(root, KEPT, name), readBytes(join(folder, name)));
  const mapping = await mergeMapping(job, tasks);
  // Stanford's scripts never ask the first model.
  const asked = inputs.models.filter(
    ({ name }, at) => at > 0 || tasks.some((task) => task.model_name === name),
  );
  await extendProjectFile(root, {
    models: asked.map(({ name }) => ({ model: modelOfName(name), temperature: 0 })),
    prices: Object.fromEntries(
      inputs.models.flatMap(({ name, input_cost: input, output_cost: output }) =>
        input === undefined || output === undefined ? [] : [[modelOfName(name), { input, output }]],
      ),
    ),
  });
  return withWorkspace({ project: root }, async (workspace) => {
    const answers = workspace.openForWriting().add(answersOf(job, mapping, declared));
    return { benchmarks: [...declared.keys()], files: job.files, answers, warnings };
  });
}
