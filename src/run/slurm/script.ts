import type { SlurmSettings } from "../../benchmark/project-file.ts";

export interface ArrayJob {
  name: string;
  shards: number;
  /** Absolute paths. */
  root: string;
  folder: string;
  /** Node and the command line's script. */
  program: string[];
}

/** Quoted for the shell, so that any path stays one word of text. */
const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The script holds no key: workers take theirs from the environment or the project's .env. */
export function arrayScript(
  { name, shards, root, folder, program }: ArrayJob,
  settings: SlurmSettings,
): string {
  const { partition, account, qos, time, memory, cpus, modules, maxRunning } = settings;
  const directives = {
    "job-name": name,
    array: `1-${shards}${maxRunning ? `%${maxRunning}` : ""}`,
    output: "shard-%a.log",
    partition,
    account,
    qos,
    time,
    mem: memory,
    "cpus-per-task": cpus,
  };
  return [
    // "module" is defined only in a login shell.
    modules.length > 0 ? "#!/bin/bash -l" : "#!/bin/bash",
    ...Object.entries(directives).flatMap(([flag, value]) =>
      value === undefined ? [] : `#SBATCH --${flag}=${value}`,
    ),
    "",
    "# Each task asks one shard of the frozen plan, and appends the answers to a file of its own.",
    '# "foliobench status" merges them. The command that submitted this job submits what is still missing.',
    "set -e",
    ...modules.map((module) => `module load ${quoted(module)}`),
    `cd ${quoted(root)}`,
    `exec ${program.map(quoted).join(" ")} run --plan ${quoted(folder)} --shard "$SLURM_ARRAY_TASK_ID/${shards}"`,
    "",
  ].join("\n");
}
