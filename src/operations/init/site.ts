import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { BENCHMARK_FILE, findProjectRoot } from "../../benchmark/project.ts";
import { isFolder } from "../../support/disk.ts";
import { InputError } from "../../support/problems.ts";
import { requireBenchmarkName } from "../authoring/project-files.ts";
import { plainName } from "./headings.ts";
import type { InitOptions } from "./options.ts";
import type { Site } from "./survey.ts";

const SAYS_NOTHING = /^(?:|scans?|images?|photos?|documents?|docs|pdfs?|pages|data|(?:ground_)?truths?|gt)$/;

function existing(start: string, typed: string): string {
  const path = resolve(start, typed);
  if (existsSync(path)) return realpathSync(path);
  throw new InputError(`There is no folder or file ${path}. Check the path.`);
}

function defaultName(documents: string, truth: string | undefined): string {
  const names = [parse(documents).name, parse(truth ?? "").name, basename(dirname(documents))];
  return names.map(plainName).find((name) => !SAYS_NOTHING.test(name)) ?? "benchmark";
}

/** Throws if the benchmark cannot be made there without overwriting one. */
export function siteOf(options: InitOptions): Site {
  const start = existing(".", options.project ?? ".");
  if (!isFolder(start)) throw new InputError(`${start} is not a folder. Check the project's path.`);
  const root = findProjectRoot(start) ?? start;
  const documents = existing(start, options.documents);
  const truth = options.truth === undefined ? undefined : existing(start, options.truth);
  const name = options.name?.trim().normalize("NFC") || defaultName(documents, truth);
  requireBenchmarkName(name);
  const folder = join(root, "benchmarks", name);
  const file = join(folder, BENCHMARK_FILE);
  if (existsSync(file))
    throw new InputError(
      'this benchmark is there already. Give another name, as in "foliobench init NAME".',
      { file },
    );
  return { root, name, folder, documents, truth };
}
