import { join } from "node:path";
import type { Prices } from "../../models/prices.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import type { RunEstimate } from "../../run/estimate.ts";
import { makePlan, type Plan, type Unit } from "../../run/plan.ts";
import { InputError, type Problem } from "../../support/problems.ts";
import { jobsFolder, unmergedFiles } from "../cluster/jobs.ts";
import { dealUnits, Excerpt, type Shard } from "../cluster/shards.ts";
import type { SubmittedJob } from "../cluster/submit-job.ts";
import type { ExtractionJob } from "../extracting/prepare.ts";
import { pushAlongside } from "../mongodb/push.ts";
import { requireWhole } from "../numbers.ts";
import type { Workspace } from "../workspace.ts";
import { approveSpending } from "./approval.ts";
import { collectBatches } from "./batches.ts";
import { enrol } from "./enrol.ts";
import type { WorkOptions } from "./prepare.ts";
import { announce, sendingProblems } from "./readiness.ts";
import { createSpender, type Means, requireLimits, type Spending, type SpendingOptions } from "./spend.ts";

/** Says which units are meant, in a form that a cluster worker can read from a file. */
export type Job = { kind: "run"; options: WorkOptions } | ({ kind: "extract" } & ExtractionJob);

/** Requests that are planned and priced, and not yet approved. */
export interface Work {
  job: Job;
  /** Their contenders are remembered for later rankings. */
  boards: Board[];
  /** All that was selected, answered or not. */
  units: Unit<Entry>[];
  plan: Plan<Entry>;
  estimate: RunEstimate;
  prices: Prices;
  warnings: Problem[];
}

export interface CarryOptions extends SpendingOptions, Pick<WorkOptions, "adhoc" | "regenerate" | "batch"> {
  /** Submit the work as a Slurm array job. */
  slurm?: boolean;
  /** Do only this part of the work, and write the answers to a file that `status` merges. */
  shard?: Shard;
}

export interface Carried extends Spending {
  estimate: RunEstimate;
  /** How many of the selected answers (one contender, one item) are still missing. */
  unanswered: number;
  /** The Slurm job that was submitted. */
  job: SubmittedJob | null;
}

const NOTHING_SPENT: Spending = {
  sent: 0,
  failed: 0,
  submitted: 0,
  costUsd: 0,
  stoppedBy: null,
  stoppedModels: [],
};

/** Comes before planning: takes the right to spend, and collects the batches that have ended. */
export async function getReady(workspace: Workspace, options: CarryOptions): Promise<void> {
  const { dryRun, slurm, shard, batch, regenerate, onEvent } = options;
  requireLimits(options);
  if (shard) {
    requireWhole("The number of shards", shard.of);
    requireWhole("The shard", shard.number, 1, shard.of);
  }
  if ([slurm, shard, batch].filter(Boolean).length > 1)
    throw new InputError("Choose one of --slurm, --shard and --batch.");
  if (shard && regenerate) {
    throw new InputError(
      "Shards cannot each start a new generation. Leave out --regenerate, or use --slurm.",
    );
  }
  if (dryRun) return;
  if (shard) return workspace.becomeWorker({ readsStore: true });
  if (slurm) await (await import("../../run/slurm/commands.ts")).requireSlurm();
  workspace.openForSpending();
  for (const collected of await collectBatches(workspace)) onEvent?.({ type: "batch", batch: collected });
}

/** Checks, estimates and asks for approval; then sends the requests, here or on a cluster. */
export async function carryOut(workspace: Workspace, work: Work, options: CarryOptions): Promise<Carried> {
  const { plan, estimate, prices } = work;
  const { dryRun, adhoc, slurm, shard } = options;
  announce(work, await sendingProblems(workspace, plan), options);
  const untouched: Carried = { estimate, ...NOTHING_SPENT, unanswered: plan.units.length, job: null };
  if (dryRun) return untouched;

  const isApproved = await approveSpending(estimate, options);
  const terms = { prices, estimate, isApproved, adhoc, demands: plan.demands };
  if (shard) return carryOutShard(workspace, work, shard, terms, options);
  enrol(workspace, work.boards, plan, options);
  if (slurm) {
    pushAlongside(workspace, options);
    const { submitJob } = await import("../cluster/submit-job.ts");
    return { ...untouched, job: await submitJob(workspace, work, options, isApproved) };
  }
  const { store } = workspace;
  const save: Means["save"] = (record) => store.addSoon(record);
  return spend(workspace, plan.units, { ...terms, ledger: store.ledger({ adhoc: true }), save }, options);
}

async function spend(
  workspace: Workspace,
  units: Unit[],
  means: Means,
  options: SpendingOptions,
): Promise<Carried> {
  const spender = createSpender(workspace, means, options);
  const unanswered = await spender.work(units);
  const spending = spender.summary();
  return {
    estimate: means.estimate,
    ...spending,
    stoppedBy: unanswered > 0 ? spending.stoppedBy : null,
    unanswered,
    job: null,
  };
}

/** The whole selection is dealt out, answered or not, so that shards agree whenever each of them starts. */
async function carryOutShard(
  workspace: Workspace,
  { units }: Work,
  { number, of }: Shard,
  terms: Omit<Means, "ledger" | "save">,
  options: CarryOptions,
): Promise<Carried> {
  const { appenderIn, readEarlier } = await import("../cluster/worker.ts");
  const folder = join(jobsFolder(workspace), `shard-${number}-of-${of}`);
  workspace.lock(join(folder, "worker"));
  const own = dealUnits(units, of)[number - 1] ?? [];
  const excerpt = new Excerpt();
  const unmerged = unmergedFiles(workspace);
  makePlan(own, excerpt.recording(workspace.store.ledger({ adhoc: true })));
  workspace.becomeWorker({ readsStore: false });
  await readEarlier(unmerged, excerpt);
  const { ledger } = excerpt;
  const estimate = {
    ...terms.estimate,
    lowUsd: terms.estimate.lowUsd / of,
    highUsd: terms.estimate.highUsd / of,
  };
  const means = { ...terms, estimate, ledger, save: appenderIn(folder, number, excerpt), share: 1 / of };
  const budget = options.budget === undefined ? undefined : options.budget / of;
  return spend(workspace, makePlan(own, ledger).units, means, { ...options, budget });
}
