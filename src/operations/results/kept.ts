import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pathIn } from "../../benchmark/benchmark.ts";
import { chooseBenchmarks, PROJECT_FILE } from "../../benchmark/project.ts";
import { isWithin } from "../../benchmark/trust.ts";
import { readCached, writeCached } from "../../media/disk-cache.ts";
import { hasSettled, stampOf } from "../../media/inspector.ts";
import { digest } from "../../support/digest.ts";
import type { Selection } from "../boards.ts";
import { mergeShards } from "../cluster/jobs.ts";
import type { Workspace } from "../workspace.ts";

/** With fewer answers, working a result out again takes under a second. */
const FEWEST_ANSWERS = 20_000;

interface Kept<T> {
  revision: string;
  /** The files and folders that it was worked out from, and their state then. */
  paths: string[];
  stamp: string;
  /** Addresses can come from the environment, and are part of every key. */
  endpoints: [model: string, endpoint: string][];
  result: T;
}

export function isLarge({ store }: Workspace): boolean {
  return store.revision().answers >= FEWEST_ANSWERS;
}

/** Changes with any file at or below `paths`. Undefined if one was written too near `readAt` to tell. */
function stampOfAll(paths: string[], readAt: number): string | undefined {
  const stamps: string[] = [];
  let isSettled = true;
  const visit = (path: string): void => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      // Links below a folder are inputs only where they were admitted, which puts them in `paths`.
      for (const name of readdirSync(path)) if (!name.startsWith(".")) visit(join(path, name));
    } else if (stats) {
      stamps.push(path, stampOf(stats));
      isSettled &&= stats.ctimeMs < readAt && hasSettled(stats, readAt);
    }
  };
  const folders: string[] = [];
  for (const path of paths) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) visit(realpathSync(path));
    else if (!folders.some((folder) => isWithin(folder, path))) visit(path);
    if (stats?.isDirectory()) folders.push(path);
  }
  return isSettled ? digest(stamps.join("\n")) : undefined;
}

function fileOf(workspace: Workspace, selection: Selection, question: unknown[]): string {
  const { project, stateFolder } = workspace;
  const { benchmarks, models = [], where = {} } = selection;
  const name = JSON.stringify([project.root, chooseBenchmarks(project, benchmarks), models, where, question]);
  return join(stateFolder, "cache", "results", digest(name));
}

/** The result that was kept for this question, if no answer, file or address has changed since. */
export function recall<T>(workspace: Workspace, selection: Selection, question: unknown[]): T | undefined {
  try {
    const kept: Kept<T> = JSON.parse(String(readCached(fileOf(workspace, selection, question))));
    const isCurrent =
      kept.revision === workspace.store.revision().mark &&
      kept.stamp === stampOfAll(kept.paths, Date.now()) &&
      kept.endpoints.every(([id, endpoint]) => workspace.models(id).endpoint === endpoint);
    return isCurrent ? kept.result : undefined;
  } catch {
    // Nothing is kept, or the project is at fault, which working the result out puts into words.
    return undefined;
  }
}

/**
 * In a large project, or `always`, keeps what `work` gives, and gives that again while it holds.
 * `question` is all else that the result depends on. The result must be plain JSON.
 */
export async function keptOrMade<T>(
  workspace: Workspace,
  selection: Selection,
  question: unknown[],
  work: () => Promise<T>,
  { always = false } = {},
): Promise<T> {
  await mergeShards(workspace);
  if (!always && !isLarge(workspace)) return work();
  const recalled = recall<T>(workspace, selection, question);
  if (recalled !== undefined) return recalled;

  const { project, store } = workspace;
  const names = chooseBenchmarks(project, selection.benchmarks);
  const revision = store.revision().mark;
  const result = await work();
  const loaded = await Promise.all(names.map((benchmark) => workspace.benchmark(benchmark)));
  const paths = [
    // Installing another version rewrites this file.
    fileURLToPath(import.meta.url),
    join(project.root, PROJECT_FILE),
    ...loaded.flatMap((one) => [
      one.folder,
      ...(one.config.documents ?? []).map((path) => pathIn(one, path)),
    ]),
    ...workspace.inputs,
  ];
  // A user's scorer may rest on any file or service.
  const stamp = loaded.some(({ config }) => config.scorer)
    ? undefined
    : stampOfAll(paths, workspace.openedAt);
  if (stamp) {
    const endpoints = workspace.modelIds.map((id): [string, string] => [id, workspace.models(id).endpoint]);
    const kept: Kept<T> = { revision, paths, stamp, endpoints, result };
    writeCached(fileOf(workspace, selection, question), Buffer.from(JSON.stringify(kept)));
  }
  return result;
}
