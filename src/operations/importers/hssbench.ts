import { createReadStream, existsSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { stringify } from "yaml";
import { BENCHMARK_FILE } from "../../benchmark/project.ts";
import {
  ITEMS_FILE,
  itemLines,
  PICTURES_FOLDER,
  type QuestionSet,
  questionsBenchmark,
  readQuestions,
} from "../../formats/hssbench/questions.ts";
import { isFolder } from "../../support/disk.ts";
import { warning } from "../../support/problems.ts";
import { decodeText, readBytes } from "../../support/text-file.ts";
import { count, listed } from "../../support/words.ts";
import { requireBenchmarkName, writeNew } from "../authoring/project-files.ts";
import { withWorkspace } from "../workspace.ts";
import { storeOutputs } from "./hssbench/answers.ts";
import type { Imported, ImportOptions } from "./importer.ts";

const QUESTION_FILE = /^data-(?:all|open)\b.*\.jsonl?$/i;

function filesAt(path: string): string[] {
  if (!isFolder(path)) return existsSync(path) && /\.(?:jsonl?|ndjson)$/i.test(path) ? [path] : [];
  return [path, join(path, "data")].filter(isFolder).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => QUESTION_FILE.test(name))
      .sort()
      .map((name) => join(folder, name)),
  );
}

export async function recognises(path: string): Promise<boolean> {
  const [file] = filesAt(path);
  if (file === undefined) return false;
  if (QUESTION_FILE.test(basename(file))) return true;
  const start = decodeText(await buffer(createReadStream(file, { end: 2 ** 18 - 1 })));
  return start.includes('"correct_answer"') && /"(?:pic_path|results)"/.test(start);
}

function nameOf({ kind, file }: QuestionSet, given: string | undefined, isAlone: boolean): string {
  if (given !== undefined) requireBenchmarkName(given);
  if (given !== undefined && isAlone) return given;
  const suffix = { all: "", open: "-open", answers: `-${basename(file, extname(file))}` }[kind];
  return `${given ?? "hssbench"}${suffix}`;
}

export async function importInto(root: string, options: ImportOptions): Promise<Imported> {
  const sets: QuestionSet[] = [];
  for (const file of filesAt(resolve(options.path))) sets.push(await readQuestions(file));
  const openSet = sets.find(({ kind }) => kind === "open");
  const openIds = new Set(openSet?.questions.map(({ id }) => id));
  const imported: Imported = { benchmarks: [], files: 0, answers: 0, warnings: [] };
  for (const set of sets) {
    const name = nameOf(set, options.name, sets.length === 1);
    const folder = join(root, "benchmarks", name);
    const open = set.kind === "all" && set.questions.some(({ id }) => openIds.has(id)) ? openIds : undefined;
    imported.benchmarks.push(name);
    writeBenchmark(set, folder, open, imported);
    await addPictures(set, folder, options, imported);
    if (set.kind === "answers") {
      imported.answers += await withWorkspace({ project: root }, (workspace) =>
        storeOutputs(workspace, name, set, imported.warnings),
      );
    }
  }
  return imported;
}

function writeBenchmark(
  set: QuestionSet,
  folder: string,
  open: ReadonlySet<string> | undefined,
  imported: Imported,
): void {
  const { file, kind } = set;
  const [items, declaration] = [join(folder, ITEMS_FILE), join(folder, BENCHMARK_FILE)];
  const lines = itemLines(set, open);
  if (existsSync(declaration)) {
    if (kind === "answers" || (existsSync(items) && readBytes(items).equals(lines))) return;
    const message = `the benchmark ${basename(folder)} is already there with other or edited questions, and keeps them. Choose another --name to import these.`;
    imported.warnings.push(warning(message, { file }));
    return;
  }
  imported.files += Number(writeNew(items, lines));
  const text = stringify(questionsBenchmark(set, open !== undefined), { lineWidth: 0 });
  imported.files += Number(writeNew(declaration, text));
  if (kind === "all" && !open) {
    const message =
      "the open scenarios will ask every question, also those that make no sense without their options. To limit them, import a folder that also holds data-open.jsonl.";
    imported.warnings.push(warning(message, { file }));
  }
}

async function addPictures(
  { file, questions }: QuestionSet,
  folder: string,
  { path, documents }: ImportOptions,
  imported: Imported,
): Promise<void> {
  const names = questions.flatMap(({ picture }) => picture ?? []);
  if (names.length === 0) return;
  const { gatherPictures } = await import("./hssbench/pictures.ts");
  const source = resolve(documents ?? (isFolder(path) ? path : dirname(path)));
  // A file may lie in a home folder, which is not to be searched to the bottom.
  const levels = documents === undefined ? 2 : undefined;
  const { added, missing, warnings } = await gatherPictures(
    names,
    source,
    join(folder, PICTURES_FOLDER),
    levels,
  );
  imported.files += added;
  imported.warnings.push(...warnings);
  if (missing.length === 0) return;
  const advice =
    documents === undefined
      ? "Import again with --documents, naming the folder of pictures or zip files."
      : `Add what is missing to ${documents}, and import again.`;
  const message = `${count(missing.length, "picture is", "pictures are")} missing, so some questions cannot be asked: ${listed(missing)}. ${advice}`;
  imported.warnings.push(warning(message, { file }));
}
