import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { codeOf, InputError, messageOf } from "../../support/problems.ts";

const PATIENCE_MS = 120_000;
const WITHOUT = {
  sbatch: "use --shard 1/4 and so on with another scheduler",
  squeue: "if the job has ended, delete its job.sbatch in .foliobench/jobs",
};

async function slurm(program: keyof typeof WITHOUT, words: string[], cwd?: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, words, { cwd, timeout: PATIENCE_MS })).stdout;
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") {
      throw new InputError(
        `Slurm's ${program} is not on this computer. Run this on the cluster's login node, or ${WITHOUT[program]}.`,
      );
    }
    const said = (cause as { stderr?: string }).stderr?.trim() || messageOf(cause);
    throw new InputError(
      `${program} failed: ${said}\nCheck "slurm:" in foliobench.yaml, or try again later.`,
    );
  }
}

/** Throws unless jobs can be submitted from here. */
export async function requireSlurm(): Promise<void> {
  await slurm("sbatch", ["--version"]);
}

/** Returns the job's id. Logs go to `folder`. */
export async function submitScript(folder: string, script: string): Promise<string> {
  return (await slurm("sbatch", ["--parsable", script], folder)).trim().split(";")[0] ?? "";
}

/** The tasks of a job that have not ended. Asking by name finds a job even if a crash lost its id. */
export async function queuedTasks(name: string): Promise<{ shard: number; state: string }[]> {
  const listing = await slurm("squeue", [
    "--noheader",
    "--array",
    "--all",
    `--name=${name}`,
    "--format=%K %T",
  ]);
  return [...listing.matchAll(/^(\d+) (\w+)/gm)].map(([, shard, state = ""]) => ({
    shard: Number(shard),
    state: state.toLowerCase(),
  }));
}
