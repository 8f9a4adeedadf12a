import { readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { digest } from "../support/digest.ts";
import { isFile } from "../support/disk.ts";
import { InputError, type Place } from "../support/problems.ts";
import { type BenchmarkDeclaration, pathIn } from "./benchmark.ts";
import { isWithin } from "./trust.ts";

/** A benchmark's `scorer:`, approved by the user. */
export interface OwnScorer {
  /** As it is declared: `score.ts`, or `python3 score.py`. */
  name: string;
  /** Changes with its declaration and its code. */
  identity: string;
  code: { module: string } | { command: string[] };
  /** Whether it is asked for a run's score. A module says so itself, by what it exports. */
  perRun: boolean;
  /** Seconds that it may take over one answer. */
  timeout: number;
  folder: string;
  place: Place;
}

const SCRIPT = /^\.[cm]?[jt]s$/;

function languageOf(path: string): string {
  return extname(path).toLowerCase().replace(SCRIPT, ".js");
}

/** A script, and the files in its language beside it, which it may well import. */
function withNeighbours(file: string): string[] {
  if (languageOf(file) === "") return [file];
  return readdirSync(dirname(file))
    .filter((name) => !name.startsWith(".") && languageOf(name) === languageOf(file))
    .map((name) => join(dirname(file), name))
    .filter(isFile)
    .concat(file);
}

/** Throws unless the user has approved the scorer with its code as it is now. Runs nothing. */
export function approvedScorer(benchmark: BenchmarkDeclaration, root: string): OwnScorer | undefined {
  const { config, guard, folder, placeOf } = benchmark;
  if (config.scorer === undefined) return undefined;
  const declared = typeof config.scorer === "string" ? { module: config.scorer } : config.scorer;
  const place = placeOf("scorer");
  const words = "module" in declared ? [declared.module] : declared.command;
  const paths = words.map((word) => pathIn(benchmark, word));
  const code = "module" in declared ? { module: paths[0] ?? "" } : { command: words };
  if (code.module !== undefined) {
    if (!SCRIPT.test(extname(code.module))) {
      const example = "scorer: { command: [python3, score.py] }";
      throw new InputError(
        `a scorer's file must end in .ts or .js. For another language write ${example}.`,
        place,
      );
    }
    if (!isFile(code.module))
      throw new InputError(`there is no file ${words[0]} in ${folder}. Correct the scorer's name.`, place);
    guard.admit(code.module, place);
  }
  const own = paths.filter((path) => (code.module !== undefined || isWithin(root, path)) && isFile(path));
  const contents = [...new Set(own.flatMap(withNeighbours))].sort().map((file) => digest(readFileSync(file)));
  const name = words.join(" ");
  const identity = `${name} of ${benchmark.name} (version ${digest(JSON.stringify([words, contents]))})`;
  guard.require({ kind: "scorer", target: identity }, place);
  const { timeout = 60, perRun = false } = { perRun: undefined, timeout: undefined, ...declared };
  return { name, identity, code, perRun, timeout, folder, place };
}
