import type { Board } from "../run/board.ts";
import { rankIn } from "./rank.ts";
import { type BoardRanking, rankBoard } from "./results/ranking.ts";
import { type ScoringOptions, scoringFor } from "./results/scoring.ts";
import { type Carried, type CarryOptions, carryOut, getReady } from "./running/carry-out.ts";
import { forgetUnknown } from "./running/enrol.ts";
import { prepareRun, type WorkOptions } from "./running/prepare.ts";
import { prepareStatus } from "./status.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export interface RunOptions extends WorkOptions, CarryOptions, ScoringOptions {}

export interface RunResult extends Carried {
  /** The ranking afterwards. Empty for a dry run, a shard, and work that was only submitted to Slurm. */
  benchmarks: BoardRanking[];
}

/** Asks what is not yet answered, then ranks. */
export function run(options: RunOptions = {}): Promise<RunResult> {
  return withWorkspace(options, async (workspace) => {
    await getReady(workspace, options);
    const work = await prepareRun(workspace, options);
    // A scorer that is missing or not approved is to be found before the money is spent.
    for (const board of work.boards) await scoringFor(workspace, board, options);
    const carried = await carryOut(workspace, work, options);
    const isAway =
      options.dryRun ||
      options.shard ||
      (options.slurm && carried.unanswered > 0) ||
      work.boards.length === 0;
    forgetUnknown(workspace, work.boards, carried);
    const isRanked = !isAway && carried.stoppedBy !== "user";
    return { ...carried, benchmarks: isRanked ? await rankAfter(workspace, work.boards, options) : [] };
  });
}

/** New contenders are shown among those already there; an ad-hoc run is ranked by itself. */
async function rankAfter(
  workspace: Workspace,
  boards: Board[],
  { adhoc, where, scoring }: RunOptions,
): Promise<BoardRanking[]> {
  if (adhoc) {
    const rankings: BoardRanking[] = [];
    for (const board of boards) rankings.push(await rankBoard(workspace, board, { adhoc, scoring }));
    return rankings;
  }
  const benchmarks = boards.map(({ benchmark }) => benchmark.name);
  const names = new Set(boards.map(({ name }) => name));
  const ranking = await rankIn(workspace, { benchmarks, where, scoring });
  await prepareStatus(workspace, { benchmarks, where });
  return ranking.benchmarks.filter(({ name }) => names.has(name));
}
