import { loadPrices } from "../../models/prices.ts";
import type { BatchState } from "../../run/batch/collect.ts";
import type { StoredBatch } from "../../store/batches.ts";
import { InputError } from "../../support/problems.ts";
import type { Workspace } from "../workspace.ts";
import { requireAddresses } from "./addresses.ts";

const PATIENCE_MS = 1_800_000;

export interface BatchStatus extends BatchState {
  token: string;
  model: string;
  /** The provider's id for it. */
  id: string | null;
  submittedAt: string;
  requests: number;
}

/** Asks after every open batch, and stores the replies of those that have ended. Costs nothing. */
export async function collectBatches(workspace: Workspace): Promise<BatchStatus[]> {
  const statuses: BatchStatus[] = [];
  for (const { token } of workspace.store.batches.open()) {
    const status = await collectOne(workspace, token);
    if (status) statuses.push(status);
  }
  return statuses;
}

async function collectOne(workspace: Workspace, token: string): Promise<BatchStatus | undefined> {
  const { collectBatch } = await import("../../run/batch/collect.ts");
  const prices = loadPrices(workspace.project.config.prices);
  const current = (): StoredBatch | undefined =>
    workspace.store.batches.open().find((open) => open.token === token);
  const batch = current();
  if (!batch) return undefined;
  const facts = {
    token,
    model: batch.model,
    id: batch.id,
    submittedAt: batch.submittedAt,
    requests: workspace.store.batches.requestsOf(token).length,
  };
  try {
    // The lock keeps two processes from storing the same replies, and one from judging a batch that another is still sending.
    const store = workspace.openForSpending();
    const model = workspace.models(batch.model);
    requireAddresses(workspace, model.provider);
    const [obstacle] = model.obstacles({});
    if (obstacle) throw new InputError(obstacle);
    const locked = current();
    return (
      locked && {
        ...facts,
        ...(await collectBatch(locked, model, store, prices, AbortSignal.timeout(PATIENCE_MS))),
      }
    );
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    return { ...facts, state: "unknown", done: 0, reason: cause.message };
  }
}
