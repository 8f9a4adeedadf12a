import { readdirSync } from "node:fs";
import { join } from "node:path";
import { loadPrices } from "../models/prices.ts";
import type { Entry } from "../run/entry.ts";
import { makePlan, type Unit } from "../run/plan.ts";
import { throwOnErrors, warning } from "../support/problems.ts";
import { readText } from "../support/text-file.ts";
import { count } from "../support/words.ts";
import { planFile } from "./cluster/jobs.ts";
import { callsOf, Excerpt, fingerprintOf } from "./cluster/shards.ts";
import { type FrozenShard, unitName } from "./cluster/submit-job.ts";
import { answersPrefix, appenderIn, readEarlier } from "./cluster/worker.ts";
import { collectionOf } from "./extracting/prepare.ts";
import type { Carried, Job } from "./running/carry-out.ts";
import { selectBoards, unitsOf } from "./running/prepare.ts";
import { sendingProblems } from "./running/readiness.ts";
import { createSpender, type SpendingOptions } from "./running/spend.ts";
import { type ProjectOptions, type Workspace, withWorkspace } from "./workspace.ts";

export interface ShardOptions
  extends ProjectOptions,
    Pick<SpendingOptions, "signal" | "abandon" | "onEvent"> {
  /** The job's folder. */
  plan: string;
  shard: number;
}

async function unitsOfJob(workspace: Workspace, job: Job): Promise<Unit<Entry>[]> {
  if (job.kind === "extract") return (await collectionOf(workspace, job)).units;
  return unitsOf((await selectBoards(workspace, job.options)).boards, job.options);
}

/** What each task of a Slurm job does: asks one shard of a frozen plan, without opening the store. */
export function runShard({ plan: folder, shard, ...options }: ShardOptions): Promise<Carried> {
  return withWorkspace(options, async (workspace) => {
    workspace.becomeWorker({ readsStore: false });
    const frozen: FrozenShard = JSON.parse(readText(planFile(folder, shard)));
    const excerpt = new Excerpt(frozen.filed);
    const { ledger } = excerpt;
    const fingerprints = new Map(frozen.units);
    const isAsFrozen = (unit: Unit): boolean => {
      const expected = fingerprints.get(unitName(unit));
      return expected !== undefined && expected === fingerprintOf(callsOf(unit, ledger).all);
    };
    const units = (await unitsOfJob(workspace, frozen.job)).filter(isAsFrozen);
    const changed = Math.max(0, frozen.units.length - units.length);
    if (changed > 0) {
      const message = `${count(changed, "answer")} will not be asked: the project has changed since this job was approved.`;
      options.onEvent?.({ type: "warning", problem: warning(message) });
    }

    const own = readdirSync(folder).filter((name) => name.startsWith(answersPrefix(shard)));
    await readEarlier(
      own.map((name) => ({ file: join(folder, name) })),
      excerpt,
    );
    const plan = makePlan(units, ledger);
    throwOnErrors(await sendingProblems(workspace, plan));
    const { estimate, isApproved, adhoc, share, concurrency } = frozen;
    const budget =
      frozen.budget === undefined
        ? undefined
        : frozen.budget - (costIn(excerpt) - costIn(new Excerpt(frozen.filed)));
    const prices = loadPrices(workspace.project.config.prices);
    const save = appenderIn(folder, shard, excerpt);
    const means = { prices, estimate, ledger, save, isApproved, adhoc, share, demands: plan.demands };
    const spender = createSpender(workspace, means, { ...options, budget, concurrency });
    const unanswered = changed + (await spender.work(plan.units));
    return { estimate, ...spender.summary(), unanswered, job: null };
  });
}

/** A requeued task has only what is left of its budget. */
function costIn({ filed }: Excerpt): number {
  let usd = 0;
  for (const { answers } of filed.values()) for (const { costUsd } of answers) usd += costUsd ?? 0;
  return usd;
}
