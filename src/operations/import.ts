import { existsSync } from "node:fs";
import { collecting, InputError } from "../support/problems.ts";
import { ensureProject } from "./authoring/project-files.ts";
import type { Imported, Importer, ImportOptions } from "./importers/importer.ts";
import { prepareStatus } from "./status.ts";
import { withWorkspace } from "./workspace.ts";

const IMPORTERS: Record<string, () => Promise<Importer>> = {
  mongodb: () => import("./importers/mongodb.ts"),
  jsonl: () => import("./importers/jsonl.ts"),
  rise: () => import("./importers/rise.ts"),
  stanford: () => import("./importers/stanford.ts"),
  hssbench: () => import("./importers/hssbench.ts"),
};

export type { ImportOptions };

export interface ImportResult extends Imported {
  format: string;
  project: string;
}

/** Brings in benchmarks and answers, whose format is told by their content. Starts a project if there is none. */
export async function importFrom(options: ImportOptions): Promise<ImportResult> {
  const { path, project = process.cwd() } = options;
  for (const [format, load] of Object.entries(IMPORTERS)) {
    const importer = await load();
    if (!(await importer.recognises(path))) continue;
    const root = ensureProject(project);
    const imported = await importer.importInto(root, options);
    // What is wrong with the project is for "status" to say; the answers are in.
    await collecting([], () => withWorkspace({ project: root }, (workspace) => prepareStatus(workspace, {})));
    return { format, project: root, ...imported };
  }
  throw new InputError(
    existsSync(path)
      ? 'this is not a RISE or Stanford checkout, HSSBench\'s questions, or answers from "export jsonl". For scans and a spreadsheet, use "foliobench init".'
      : "there is no such file or folder. Check the path.",
    { file: path },
  );
}
