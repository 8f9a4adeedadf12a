import type { RunEstimate } from "../run/estimate.ts";
import { throwOnErrors } from "../support/problems.ts";
import { distinctProblems, loadBoards } from "./boards.ts";
import { type BoardRanking, rankBoard } from "./results/ranking.ts";
import { type ScoringOptions, scoringFor } from "./results/scoring.ts";
import { approveSpending } from "./running/approval.ts";
import { collectBatches } from "./running/batches.ts";
import { enrol } from "./running/enrol.ts";
import { type Prepared, prepareRun, type WorkOptions } from "./running/prepare.ts";
import { sendingProblems } from "./running/readiness.ts";
import { createSpender, type Spending, type SpendingOptions } from "./running/spend.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export interface RunOptions extends WorkOptions, SpendingOptions, ScoringOptions {
  /** Only estimate. */
  dryRun?: boolean;
}

export interface RunResult extends Spending {
  estimate: RunEstimate;
  /** How many of the selected answers (one contender, one item) are still missing. */
  unanswered: number;
  /** The ranking afterwards. Empty for a dry run. */
  benchmarks: BoardRanking[];
}

const NOTHING_SPENT: Spending = {
  sent: 0,
  failed: 0,
  submitted: 0,
  costUsd: 0,
  stoppedBy: null,
  stoppedModels: [],
};

/** Asks what is not yet answered, then ranks. */
export function run(options: RunOptions = {}): Promise<RunResult> {
  return withWorkspace(options, async (workspace) => {
    const { dryRun, adhoc, onEvent } = options;
    if (!dryRun) {
      workspace.openForSpending();
      for (const batch of await collectBatches(workspace)) onEvent?.({ type: "batch", batch });
    }
    const prepared = await prepareRun(workspace, options);
    const { boards, plan, estimate, prices, warnings } = prepared;
    // A scorer that is missing or not approved is to be found before the money is spent.
    for (const board of boards) await scoringFor(workspace, board, options);
    const obstacles = distinctProblems(await sendingProblems(workspace, plan.demands, plan.units));
    if (!dryRun) throwOnErrors(obstacles);
    for (const problem of [...warnings, ...obstacles]) onEvent?.({ type: "warning", problem });
    onEvent?.({ type: "estimate", estimate });
    if (dryRun) return { estimate, ...NOTHING_SPENT, unanswered: plan.units.length, benchmarks: [] };

    const isApproved = await approveSpending(estimate, options);
    enrol(workspace, boards, plan, options);
    const { store } = workspace;
    const ledger = store.ledger({ adhoc: true });
    const spender = createSpender(
      workspace,
      {
        prices,
        estimate,
        ledger,
        isApproved,
        adhoc,
        demands: plan.demands,
        save: (record) => store.add([record]),
      },
      options,
    );
    const unanswered = await spender.work(plan.units);
    const spending = spender.summary();
    const benchmarks = spending.stoppedBy === "user" ? [] : await rankAfter(workspace, prepared, options);
    return {
      estimate,
      ...spending,
      stoppedBy: unanswered > 0 ? spending.stoppedBy : null,
      unanswered,
      benchmarks,
    };
  });
}

/** New contenders are shown among those already there; an ad-hoc run is ranked by itself. */
async function rankAfter(
  workspace: Workspace,
  { boards }: Prepared,
  options: RunOptions,
): Promise<BoardRanking[]> {
  const { adhoc, where } = options;
  const benchmarks = boards.map(({ benchmark }) => benchmark.name);
  const names = new Set(boards.map(({ name }) => name));
  const ranked = adhoc ? boards : (await loadBoards(workspace, { benchmarks, where })).boards;
  const rankings: BoardRanking[] = [];
  for (const board of ranked.filter(({ name }) => names.has(name))) {
    rankings.push(await rankBoard(workspace, board, options));
  }
  return rankings;
}
