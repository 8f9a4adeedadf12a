import type { Answer } from "../answers/answer.ts";
import type { FailureCause } from "../answers/reply.ts";
import { groupBy } from "../support/collections.ts";
import { collecting, type Problem, warning } from "../support/problems.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { type QueuedJob, queuedJobs } from "./cluster/jobs.ts";
import { type Attempt, attemptsOf } from "./results/attempts.ts";
import { isLarge, keptOrMade, recall } from "./results/kept.ts";
import { type Tally, tallyOf } from "./results/tally.ts";
import { type BatchStatus, collectBatches } from "./running/batches.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export interface ErrorGroup {
  cause: FailureCause | null;
  count: number;
  /** The latest message of this cause. */
  message: string;
  /** The first few. */
  items: string[];
}

export interface ContenderStatus extends Tally {
  id: string;
  imported: boolean;
  errors: ErrorGroup[];
}

export interface Status {
  benchmarks: { name: string; items: number; unlabelled: number; contenders: ContenderStatus[] }[];
  batches: BatchStatus[];
  /** Slurm jobs with shards that have not ended. */
  jobs: QueuedJob[];
  warnings: Problem[];
}

function errorGroups(attempts: Attempt[]): ErrorGroup[] {
  const failures = attempts.flatMap(({ item, outcome: { failure } }) => (failure ? [{ item, failure }] : []));
  return [...groupBy(failures, ({ failure }) => failure.cause)]
    .map(([cause, group]) => ({
      cause,
      count: group.length,
      message: group.map(({ failure }) => failure).reduce((a: Answer, b) => (b.at > a.at ? b : a)).text,
      items: [...new Set(group.map(({ item }) => item.id))].slice(0, 5),
    }))
    .sort((a, b) => b.count - a.count);
}

/** What is answered, failed and left. Collects batches that have ended, and asks no model anything. */
export function status(options: Selection = {}): Promise<Status> {
  return withWorkspace(options, async (workspace) => {
    const batches = await collectBatches(workspace);
    const trouble: Problem[] = [];
    const jobs = (await collecting(trouble, () => queuedJobs(workspace))) ?? [];
    const { benchmarks, warnings } = await progressIn(workspace, options);
    warnings.push(...trouble.map(({ message }) => warning(message)));
    return { benchmarks, batches, jobs, warnings };
  });
}

type Progress = Pick<Status, "benchmarks" | "warnings">;
const QUESTION = ["status"];

function progressIn(workspace: Workspace, selection: Selection): Promise<Progress> {
  return keptOrMade(workspace, selection, QUESTION, async () => {
    const { boards, problems } = await loadBoards(workspace, selection);
    const ledger = workspace.store.ledger();
    const benchmarks = boards.map((board) => ({
      name: board.name,
      items: board.items.length,
      unlabelled: board.unlabelled,
      contenders: board.entries.map((entry) => {
        const attempts = workspace.store.database.reading(() => attemptsOf(board, entry, ledger));
        return {
          id: entry.id,
          imported: Boolean(entry.imported),
          ...tallyOf(attempts),
          errors: errorGroups(attempts),
        };
      }),
    }));
    return { benchmarks, warnings: problems };
  });
}

/** For whoever has just added answers to a large project, so that `status` answers at once. */
export async function prepareStatus(workspace: Workspace, selection: Selection): Promise<void> {
  if (isLarge(workspace)) await progressIn(workspace, selection);
}

/** Whether a kept status shows that no contender lacks an answer. False where none is kept. */
export function isKnownComplete(workspace: Workspace, { benchmarks, where }: Selection): boolean {
  const kept = recall<Progress>(workspace, { benchmarks, where }, QUESTION);
  const contenders = kept?.benchmarks.flatMap((board) => board.contenders);
  return contenders?.every(({ pending, failed, left }) => pending + failed + left === 0) ?? false;
}
