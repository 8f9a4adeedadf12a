import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Filed } from "../../answers/answer.ts";
import type { RunEstimate } from "../../run/estimate.ts";
import type { Unit } from "../../run/plan.ts";
import { callId } from "../../run/request.ts";
import { submitScript } from "../../run/slurm/commands.ts";
import { arrayScript } from "../../run/slurm/script.ts";
import { sum } from "../../support/collections.ts";
import type { Job, Work } from "../running/carry-out.ts";
import type { SpendingOptions } from "../running/spend.ts";
import type { Workspace } from "../workspace.ts";
import { callsFile, jobsFolder, planFile, SCRIPT_FILE } from "./jobs.ts";
import { callsOf, dealUnits, Excerpt, fingerprintOf } from "./shards.ts";

const COMMAND_LINE = fileURLToPath(new URL("../../cli/main.js", import.meta.url));

/** All that one worker needs besides the project's own files. It holds no key. */
export interface FrozenShard {
  job: Job;
  /** Each unit's name, with the fingerprint of what it asks. */
  units: [string, string][];
  filed: [string, Filed][];
  estimate: RunEstimate;
  isApproved: boolean;
  adhoc?: boolean;
  /** This shard's part of the budget, and of each provider's quota. */
  budget?: number;
  share: number;
  concurrency?: number;
}

export interface SubmittedJob {
  id: string;
  shards: number;
  script: string;
}

export function unitName({ entry, item }: Unit): string {
  return JSON.stringify([entry.benchmark.name, entry.id, item.id]);
}

/** Freezes what is missing and not already queued, and submits it as an array job. Null if that is nothing. */
export async function submitJob(
  workspace: Workspace,
  { job, plan, estimate }: Work,
  { budget, concurrency, adhoc }: SpendingOptions & { adhoc?: boolean },
  isApproved: boolean,
): Promise<SubmittedJob | null> {
  const { root, config } = workspace.project;
  const ledger = workspace.store.ledger({ adhoc: true });
  const isFree = (unit: Unit): boolean =>
    !callsOf(unit, ledger).all.some((call) => workspace.held.has(callId(call)));
  const hands = dealUnits(plan.units.filter(isFree), config.slurm.arraySize).filter(
    (hand) => hand.length > 0,
  );
  if (hands.length === 0) return null;

  const name = `foliobench-${new Date().toISOString().slice(0, 10)}-${randomUUID().slice(0, 8)}`;
  const folder = join(jobsFolder(workspace), name);
  mkdirSync(folder, { recursive: true });
  const total = sum(hands.map((hand) => hand.length));
  const atOnce = Math.min(hands.length, config.slurm.maxRunning ?? Infinity);
  hands.forEach((hand, index) => {
    const excerpt = new Excerpt();
    const recording = excerpt.recording(ledger);
    const calls = hand.map((unit) => callsOf(unit, recording).all);
    const part = hand.length / total;
    const frozen: FrozenShard = {
      job,
      units: hand.map((unit, at) => [unitName(unit), fingerprintOf(calls[at] ?? [])]),
      filed: [...excerpt.filed],
      estimate: { ...estimate, lowUsd: estimate.lowUsd * part, highUsd: estimate.highUsd * part },
      isApproved,
      adhoc,
      budget: budget === undefined ? undefined : budget * part,
      share: 1 / atOnce,
      concurrency: concurrency && Math.max(1, Math.floor(concurrency / atOnce)),
    };
    writeFileSync(planFile(folder, index + 1), JSON.stringify(frozen));
    writeFileSync(callsFile(folder, index + 1), calls.flat().map(callId).join("\n"));
  });
  const script = join(folder, SCRIPT_FILE);
  const program = [process.execPath, COMMAND_LINE];
  writeFileSync(script, arrayScript({ name, shards: hands.length, root, folder, program }, config.slurm));
  return { id: await submitScript(folder, SCRIPT_FILE), shards: hands.length, script };
}
