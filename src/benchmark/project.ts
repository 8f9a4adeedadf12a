import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { isFolder } from "../support/disk.ts";
import { error, InputError, type Place, throwOnErrors } from "../support/problems.ts";
import { readText } from "../support/text-file.ts";
import { didYouMean, listed } from "../support/words.ts";
import { type ProjectFile, projectFile } from "./project-file.ts";
import { readYaml } from "./yaml-file.ts";

export const PROJECT_FILE = "foliobench.yaml";
export const BENCHMARK_FILE = "benchmark.yaml";

export interface Project {
  /** Absolute, with links resolved. */
  root: string;
  config: ProjectFile;
  placeOf(...path: PropertyKey[]): Place;
  /** The project's `.env`, under the real environment. */
  env: Record<string, string | undefined>;
  /** The variables whose value comes from the project's `.env`. */
  ownVariables: string[];
}

export function findProjectRoot(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (isFolder(join(folder, "benchmarks")) || existsSync(join(folder, PROJECT_FILE)))
      return realpathSync(folder);
    if (folder === dirname(folder)) return undefined;
  }
}

export function loadProject(start: string): Project {
  if (!isFolder(start)) throw new InputError(`There is no folder ${start}. Check the project's path.`);
  const root = findProjectRoot(start);
  if (root === undefined) {
    throw new InputError(
      'This folder is not in a project (a folder that holds "benchmarks"). Go to yours, start one with "foliobench init", or try "foliobench demo".',
    );
  }
  return looseProject(root);
}

/** A folder's settings and keys, whether or not it is a project. */
export function looseProject(root: string): Project {
  const file = join(root, PROJECT_FILE);
  refuseMisnamed(file);
  const { value: config, placeOf } = existsSync(file)
    ? readYaml(file, projectFile)
    : { value: projectFile.parse({}), placeOf: (): Place => ({ file }) };
  throwOnErrors(
    config.models.flatMap(({ id }, index) =>
      config.models.findIndex((other) => other.id === id) < index
        ? [
            error(
              `two contenders are called "${id}". Give this one an id of its own.`,
              placeOf("models", index),
            ),
          ]
        : [],
    ),
  );
  const envFile = join(root, ".env");
  const own = existsSync(envFile) && !isFolder(envFile) ? variablesIn(envFile) : {};
  const ownVariables = Object.keys(own).filter((name) => !process.env[name]);
  const env = {
    ...process.env,
    ...Object.fromEntries(Object.entries(own).filter(([name]) => !process.env[name])),
  };
  return { root, config, placeOf, env, ownVariables };
}

/** Node's parser takes a line of spaces for the start of the next name, and so loses that variable. */
function variablesIn(file: string): Project["env"] {
  return parseEnv(
    readText(file)
      .replace(/\r\n?/g, "\n")
      .replace(/^[^\S\n]+/gm, ""),
  );
}

/** Settings in a file that an editor named slightly differently would otherwise be passed over in silence. */
export function refuseMisnamed(file: string): void {
  if (existsSync(file)) return;
  const found = [file.replace(/\.yaml$/, ".yml"), `${file}.txt`].find(existsSync);
  if (found)
    throw new InputError("this file is not read. Rename it so that it ends in .yaml.", { file: found });
}

export function benchmarkFolder(project: Project, name: string): string {
  return join(project.root, "benchmarks", name);
}

export function benchmarkNames(project: Project): string[] {
  const folder = join(project.root, "benchmarks");
  return (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => !name.startsWith(".") && isFolder(join(folder, name)))
    .filter((name) => readdirSync(join(folder, name)).some((file) => file.startsWith("benchmark.y")))
    .sort();
}

/** The benchmarks that the user named, or all of them. */
export function chooseBenchmarks(project: Project, wanted: readonly string[] = []): string[] {
  const known = benchmarkNames(project);
  if (known.length === 0) {
    throw new InputError(
      `This project has no benchmarks/NAME/${BENCHMARK_FILE} yet. Make one with "foliobench init".`,
    );
  }
  if (wanted.length === 0) return known;
  const chosen = wanted.map((typed) => {
    // Shells complete the name to "benchmarks/letters/".
    const name = typed.replace(/^(\.[\\/])?benchmarks[\\/]|[\\/]$/g, "").normalize("NFC");
    const found = known.find((other) => other.normalize("NFC") === name);
    if (found) return found;
    throw new InputError(
      `There is no benchmark "${name}".${didYouMean(name, known) || ` There are: ${listed(known, 20)}.`}`,
    );
  });
  return [...new Set(chosen)];
}
