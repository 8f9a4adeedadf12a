import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../workspace.ts";

// A job is a folder in .foliobench/jobs, named as Slurm knows it. It holds each shard's plan, log and answers.
export const SCRIPT_FILE = "job.sbatch";
const ENDED_FILE = "ended";

export const jobsFolder = ({ stateFolder }: Workspace): string => join(stateFolder, "jobs");
export const planFile = (folder: string, shard: number): string => join(folder, `plan-${shard}.json`);
/** The ids of the calls that a shard will ask. */
export const callsFile = (folder: string, shard: number): string => join(folder, `calls-${shard}.txt`);

export interface QueuedJob {
  name: string;
  folder: string;
  shards: { shard: number; state: string }[];
}

function jobNames(workspace: Workspace): string[] {
  const folder = jobsFolder(workspace);
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith("."))
        .sort()
    : [];
}

/** Workers' files of answers, with how far each has been merged. Those with nothing new are left out. */
export function unmergedFiles(workspace: Workspace): { name: string; file: string; offset: number }[] {
  return jobNames(workspace)
    .flatMap((job) =>
      readdirSync(join(jobsFolder(workspace), job))
        .filter((name) => name.endsWith(".jsonl"))
        .map((name) => `${job}/${name}`),
    )
    .map((name) => ({
      name,
      file: join(jobsFolder(workspace), name),
      offset: workspace.store.mergedBytes(name),
    }))
    .filter(({ file, offset }) => statSync(file).size > offset);
}

/** Brings what workers have written into the store. A line that a killed worker tore is passed over. */
export async function mergeShards(workspace: Workspace): Promise<void> {
  const files = workspace.isWorker ? [] : unmergedFiles(workspace);
  if (files.length === 0) return;
  const { readAnswerLines } = await import("../../formats/jsonl/answer-lines.ts");
  const merger = (await import("./merge.ts")).createMerger(workspace);
  const { store } = workspace;
  for (const { name, file, offset } of files) {
    for await (const { records, end } of readAnswerLines(file, offset)) {
      store.database.transaction(() => {
        merger.add(records);
        store.setMergedBytes(name, end);
      });
    }
  }
}

/** The jobs that Slurm still has. With `settle`, one that has left the queue is never asked about again. */
export async function queuedJobs(workspace: Workspace, { settle = false } = {}): Promise<QueuedJob[]> {
  const jobs: QueuedJob[] = [];
  for (const name of jobNames(workspace)) {
    const folder = join(jobsFolder(workspace), name);
    if (!existsSync(join(folder, SCRIPT_FILE)) || existsSync(join(folder, ENDED_FILE))) continue;
    const shards = await (await import("../../run/slurm/commands.ts")).queuedTasks(name);
    if (shards.length > 0) jobs.push({ name, folder, shards });
    else if (settle) writeFileSync(join(folder, ENDED_FILE), "");
  }
  return jobs;
}

/** The ids of the calls that are in a batch or in a queued shard, and so must not be asked here. */
export async function heldCalls(workspace: Workspace): Promise<Set<string>> {
  // The queue is read before the files, so that a shard that ends in between is in one or the other.
  const jobs = await queuedJobs(workspace, { settle: workspace.isSpending });
  await mergeShards(workspace);
  const held = workspace.store.batches.heldCalls();
  for (const { folder, shards } of jobs) {
    for (const { shard } of shards) {
      for (const id of readFileSync(callsFile(folder, shard), "utf8").split("\n")) held.add(id);
    }
  }
  return held;
}
