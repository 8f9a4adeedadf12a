import { existsSync, realpathSync, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { isFolder, realPath } from "../../support/disk.ts";
import { InputError } from "../../support/problems.ts";
import { count } from "../../support/words.ts";

export interface GradeFiles {
  /** Files in the input format of HSSBench's evaluator. */
  input: string[];
  /** For each input, where to write it with the marks added. */
  output?: string[];
  /** Where to write the table of accuracies. The text report goes beside it. */
  accuracyCsv?: string;
  /** A JSON Lines file of questions. Only their ids are marked, and a judge marks them as open questions. */
  openQuestions?: string;
}

export function reportFileOf(csv: string): string {
  return `${csv.slice(0, csv.length - extname(csv).length)}.txt`;
}

/** Equal for two names of one file. Of files not yet made, names that differ only in case may be one. */
function identityOf(file: string): string {
  const path = realPath(resolve(file));
  if (!existsSync(path)) return path.normalize("NFC").toLowerCase();
  const { dev, ino } = statSync(path, { bigint: true });
  return ino === 0n ? realpathSync.native(path) : `${dev} ${ino}`;
}

/** Throws if a file that is written is also one that is read, or is written twice. */
export function checkFiles({ input, output, accuracyCsv, openQuestions }: GradeFiles): void {
  if (input.length === 0) throw new InputError("Name the files to mark, with --input.");
  if (output && output.length !== input.length) {
    throw new InputError(
      `--input names ${count(input.length, "file")} and --output ${output.length}. Give one output for each input.`,
    );
  }
  const uses = new Map<string, string>();
  for (const file of input) {
    if (uses.has(identityOf(file)))
      throw new InputError("this input is named twice. Name it once.", { file });
    uses.set(identityOf(file), "an input");
  }
  if (openQuestions) uses.set(identityOf(openQuestions), "the list of open questions");
  const claim = (file: string, use: string): void => {
    const other = uses.get(identityOf(file));
    if (other)
      throw new InputError(`this is ${other}, and ${use} would overwrite it. Choose another name.`, { file });
    if (isFolder(file)) throw new InputError("this is a folder. Name a file.", { file });
    uses.set(identityOf(file), use);
  };
  for (const file of output ?? []) claim(file, "an output");
  if (!accuracyCsv) return;
  claim(accuracyCsv, "the table of accuracies");
  claim(reportFileOf(accuracyCsv), "the text report");
}
