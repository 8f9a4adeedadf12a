import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { singles } from "../benchmark/combination.ts";
import { loadProject } from "../benchmark/project.ts";
import { isFolder } from "../support/disk.ts";
import { InputError, messageOf } from "../support/problems.ts";
import { report } from "./report.ts";
import { type RunOptions, type RunResult, run } from "./run.ts";

const SAMPLE = fileURLToPath(new URL("../../sample/project", import.meta.url));

export interface DemoOptions extends Pick<RunOptions, "signal" | "abandon" | "onEvent"> {
  /** Default: foliobench-demo in the working directory. */
  folder?: string;
}

export interface DemoResult extends RunResult {
  folder: string;
  /** The report's first page. Null if the run was stopped. */
  report: string | null;
}

/** Makes the sample project, runs it on the embedded OCR engine, and writes a report. Running it again resumes. */
export async function demo({
  folder: typed = "foliobench-demo",
  ...options
}: DemoOptions = {}): Promise<DemoResult> {
  const folder = resolve(typed);
  const benchmarks = readdirSync(join(SAMPLE, "benchmarks"));
  const isEarlierDemo = benchmarks.every((name) => existsSync(join(folder, "benchmarks", name)));
  if (
    existsSync(folder) &&
    !isEarlierDemo &&
    !(isFolder(folder) && readdirSync(folder).every((name) => name.startsWith(".")))
  ) {
    throw new InputError(`${folder} is already in use. Name a new or empty folder: foliobench demo FOLDER`);
  }
  try {
    if (!isEarlierDemo) cpSync(SAMPLE, folder, { recursive: true, force: false });
  } catch (cause) {
    throw new InputError(
      `The sample cannot be written to ${folder} (${messageOf(cause)}). Name another folder.`,
    );
  }
  // Only the sample's own contenders: a hosted model that the user has added since would cost money.
  const models = singles(loadProject(folder).config.models).filter(({ model }) =>
    model.startsWith("tesseract/"),
  );
  if (models.length === 0)
    throw new InputError(`${folder} has no Tesseract contender left. Name a new folder.`);
  const result = await run({ ...options, project: folder, benchmarks, models: models.map(({ id }) => id) });
  const written = options.signal?.aborted ? undefined : await report({ project: folder, benchmarks });
  return { folder, ...result, report: written?.file ?? null };
}
