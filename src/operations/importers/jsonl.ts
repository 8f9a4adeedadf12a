import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { benchmarkNames } from "../../benchmark/project.ts";
import { readAnswerLines } from "../../formats/jsonl/answer-lines.ts";
import { isFolder } from "../../support/disk.ts";
import { error, InputError, type Problem, warning } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import { createMerger, type Merger } from "../cluster/merge.ts";
import { type Workspace, withWorkspace } from "../workspace.ts";
import type { Imported, ImportOptions } from "./importer.ts";

const MOST_FAULTS = 20;

export function recognises(path: string): boolean {
  if (!existsSync(path) || isFolder(path)) return false;
  const head = Buffer.alloc(2 ** 16);
  const descriptor = openSync(path, "r");
  const length = readSync(descriptor, head);
  closeSync(descriptor);
  return length === 0 ? path.endsWith(".jsonl") : /[{,]\s*"foliobench"\s*:\s*"?\d/.test(head.toString());
}

/** Merges with `fill`, and says what came of it. */
export function mergeInto(
  root: string,
  fill: (merger: Merger, workspace: Workspace) => Promise<Problem[]>,
): Promise<Imported> {
  return withWorkspace({ project: root }, async (workspace) => {
    const merger = createMerger(workspace);
    const warnings = await fill(merger, workspace);
    const known = benchmarkNames(workspace.project);
    const absent = [...merger.benchmarks].filter((name) => !known.includes(name));
    if (absent.length > 0) {
      warnings.push(
        warning(
          `Answers to ${listed(absent)} are stored, and will be ranked once that benchmark's folder is here.`,
        ),
      );
    }
    return { benchmarks: [...merger.benchmarks].sort(), files: 0, answers: merger.added, warnings };
  });
}

export function importInto(root: string, { path: file }: ImportOptions): Promise<Imported> {
  return mergeInto(root, async (merger) => {
    const problems: Problem[] = [];
    for await (const { records, faults } of readAnswerLines(file)) {
      merger.add(records);
      for (const { line, reason, isTorn } of faults.slice(0, MOST_FAULTS - problems.length)) {
        problems.push(
          isTorn
            ? warning("the last line is cut off, and is left out. Its request will be asked again.", {
                file,
                line,
              })
            : error(`this line is no answer: ${reason}. The other lines are imported; mend or remove it.`, {
                file,
                line,
              }),
        );
      }
    }
    if (problems.some(({ severity }) => severity === "error")) throw new InputError(problems);
    return problems;
  });
}
