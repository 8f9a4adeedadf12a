import { existsSync, realpathSync } from "node:fs";
import { InputError } from "../../../support/problems.ts";
import { gatherBoards } from "../../boards.ts";
import type { Workspace } from "../../workspace.ts";

/** A table of right answers is easily called answers.csv, and is worth days of typing. */
export async function spareTruth(workspace: Workspace, files: string[]): Promise<void> {
  const existing = new Set(files.filter(existsSync).map((file) => realpathSync(file)));
  if (existing.size === 0) return;
  const { boards } = await gatherBoards(workspace, {}, async () => []);
  const file = boards
    .flatMap(({ truth }) => truth.files)
    .find((path) => existsSync(path) && existing.has(realpathSync(path)));
  if (file)
    throw new InputError("this is your truth, and it is not replaced. Give --out another name.", { file });
}
