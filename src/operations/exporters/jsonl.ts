import { existsSync } from "node:fs";
import { lineOf, readAnswerLines } from "../../formats/jsonl/answer-lines.ts";
import { writeLines } from "../../formats/tables/write-jsonl.ts";
import { isFolder } from "../../support/disk.ts";
import { InputError } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { selectedRecords } from "../cluster/selected-records.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";

export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  const records = await selectedRecords(workspace, options);
  if (existsSync(out) && !isFolder(out)) await refuseToLose(workspace, out);
  const written = await writeLines(out, records, lineOf);
  return { files: [out], summary: `Wrote ${count(written, "answer")} to ${options.out}.`, warnings: [] };
}

/** After a git pull, the file may hold a colleague's answers that are nowhere else. */
async function refuseToLose({ store }: Workspace, file: string): Promise<void> {
  let isAnswers = false;
  for await (const { records, faults } of readAnswerLines(file)) {
    if (!records.every((record) => store.has(record))) {
      throw new InputError(
        'it holds answers that this project lacks. Run "foliobench import" on it first, or write another file.',
        { file },
      );
    }
    isAnswers ||= records.length > 0;
    if (!isAnswers && faults.length > 0)
      throw new InputError("it is there already, and holds no answers. Name another file.", { file });
  }
}
