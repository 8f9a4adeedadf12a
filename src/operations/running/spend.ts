import type { AnswerRecord, Ledger } from "../../answers/answer.ts";
import type { Failure } from "../../answers/reply.ts";
import type { Model } from "../../models/model.ts";
import type { Prices } from "../../models/prices.ts";
import { Budget } from "../../run/budget.ts";
import { Dispatcher } from "../../run/dispatcher.ts";
import type { RunEstimate } from "../../run/estimate.ts";
import { execute } from "../../run/execute.ts";
import type { LaneState } from "../../run/lane/lane.ts";
import { Pacer } from "../../run/pacer.ts";
import type { Demand, Unit } from "../../run/plan.ts";
import { groupBy } from "../../support/collections.ts";
import { InputError, type Problem } from "../../support/problems.ts";
import { pushAlongside } from "../mongodb/push.ts";
import { requireWhole } from "../numbers.ts";
import type { Workspace } from "../workspace.ts";
import { type ApprovalOptions, agreedUsd } from "./approval.ts";
import type { BatchStatus } from "./batches.ts";
import { Rescue } from "./rescue.ts";

export type RunEvent =
  | { type: "warning"; problem: Problem }
  | { type: "batch"; batch: BatchStatus }
  | { type: "estimate"; estimate: RunEstimate }
  | { type: "start"; work: { benchmark: string; contender: string; items: number }[] }
  | { type: "item"; benchmark: string; contender: string; item: string; answered: boolean; costUsd: number }
  | { type: "model"; model: string; state: LaneState };

export interface SpendingOptions extends ApprovalOptions {
  /** Only estimate. */
  dryRun?: boolean;
  /** The most requests in flight for each model. Default: as many as the provider allows. */
  concurrency?: number;
  /** Stops sending. Replies on their way are still awaited and stored. */
  signal?: AbortSignal;
  /** Stops sending, and gives up replies on their way. */
  abandon?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

export interface Spending {
  /** Requests that got a reply, and that got none. */
  sent: number;
  failed: number;
  /** Requests handed to batch services. */
  submitted: number;
  /** Null if any reply's cost is unknown. */
  costUsd: number | null;
  /** Why the work ended early, if it did. `overrun`: it cost more than was estimated and agreed to. */
  stoppedBy: "user" | "budget" | "overrun" | null;
  stoppedModels: ({ model: string } & Failure)[];
}

export interface Means {
  prices: Prices;
  estimate: RunEstimate;
  ledger: Ledger;
  save(record: AnswerRecord): unknown;
  isApproved: boolean;
  adhoc?: boolean;
  /** This process's fraction of each provider's quota. */
  share?: number;
  /** Their stored replies tell a budget how much room the next ones need. */
  demands?: Demand[];
}

export interface Spender {
  /**
   * Asks what `units` lack, and resolves to how many are still incomplete. It may be called again, with
   * `measuredUsd` as what such work has cost so far.
   */
  work(units: Unit[], measuredUsd?: number): Promise<number>;
  summary(): Spending;
}

/** A budget that is no number would count as approval, and limit nothing. */
export function requireLimits({ budget, concurrency }: SpendingOptions): void {
  if (budget !== undefined && !(Number.isFinite(budget) && budget >= 0))
    throw new InputError("The budget must be a number of dollars, 0 or more.");
  requireWhole("The concurrency", concurrency);
}

export function createSpender(workspace: Workspace, means: Means, options: SpendingOptions): Spender {
  const { media } = workspace;
  const { prices, estimate, ledger, isApproved } = means;
  const { signal, abandon, concurrency, onEvent } = options;
  const [overrun, fault] = [new AbortController(), new AbortController()];
  const abort = AbortSignal.any(abandon ? [abandon] : []);
  const rescue = new Rescue(workspace, means.save);
  const stop = AbortSignal.any([
    abort,
    fault.signal,
    rescue.signal,
    overrun.signal,
    ...(signal ? [signal] : []),
  ]);
  const budget = options.budget === undefined ? undefined : new Budget(options.budget, prices, media);
  for (const { seen } of means.demands ?? [])
    for (const { setup, outputTokens } of seen) budget?.learn(setup, outputTokens);
  const batched = new Set(estimate.parts.filter(({ batch }) => batch).map(({ model }) => model));
  // A shard is given its own part of the estimate.
  const ceilingUsd = agreedUsd(estimate, isApproved, options) * (isApproved ? 1 : (means.share ?? 1));
  let submitted = 0;
  const stoppedModels: Spending["stoppedModels"] = [];
  const onLane = ({ id: model }: Model, state: LaneState): void => {
    if (state.kind === "stopped") stoppedModels.push({ model, ...state.failure });
    onEvent?.({ type: "model", model, state });
  };
  const dispatcher = new Dispatcher({
    ...means,
    save: rescue.save,
    media,
    budget,
    concurrency,
    stop,
    abort,
    onLane,
    held: workspace.held,
    defers: ({ id }) => batched.has(id),
  });
  const { totals } = dispatcher;
  pushAlongside(workspace, options);

  return {
    async work(units, measuredUsd) {
      let incomplete = units.length;
      const work = [...groupBy(units, ({ entry }) => entry)].map(([{ benchmark, id }, own]) => ({
        benchmark: benchmark.name,
        contender: id,
        items: own.length,
      }));
      onEvent?.({ type: "start", work });
      await execute(units, {
        dispatcher,
        ledger,
        stop,
        pacer: budget && new Pacer(units, budget, estimate.highUsd, measuredUsd),
        onError: (cause) => fault.abort(cause),
        onUnit({ entry, item }, answered) {
          if (answered) incomplete--;
          if (totals.costUsd > ceilingUsd) overrun.abort();
          const { costUsd } = totals;
          onEvent?.({
            type: "item",
            benchmark: entry.benchmark.name,
            contender: entry.id,
            item: item.id,
            answered,
            costUsd,
          });
        },
      });
      await rescue.throwIfFailed();
      fault.signal.throwIfAborted();
      if (dispatcher.deferred.length > 0) {
        const { submitBatches } = await import("../../run/batch/submit.ts");
        submitted += await submitBatches(dispatcher.deferred.splice(0), {
          media,
          batches: workspace.store.batches,
          budget,
          stop,
          abort,
          onRejected: (deferred, message) => dispatcher.reject(deferred, message),
          onStopped: (model, failure) => onLane(model, { kind: "stopped", failure }),
        });
      }
      await rescue.throwIfFailed();
      return incomplete;
    },
    summary() {
      const reason = overrun.signal.aborted ? "overrun" : stop.aborted ? "user" : undefined;
      return {
        sent: totals.answered,
        failed: totals.failed,
        submitted,
        costUsd: totals.unpriced > 0 ? null : totals.costUsd,
        stoppedBy: reason ?? (budget?.isExhausted ? "budget" : null),
        stoppedModels,
      };
    },
  };
}
