import type { AnswerRecord } from "../../answers/answer.ts";
import { isPassing } from "../../answers/reply.ts";
import { batchApiFor } from "../../models/batch/batch-api.ts";
import { BatchError } from "../../models/batch/dialect.ts";
import type { Model } from "../../models/model.ts";
import type { Prices } from "../../models/prices.ts";
import type { StoredBatch } from "../../store/batches.ts";
import type { Store } from "../../store/store.ts";
import { recordOf, type Ticket, unlessCapped } from "../record.ts";
import { rowId } from "./submit.ts";

export interface BatchState {
  /** `unsent`: it never reached the provider, so its requests are free to be asked. */
  state: "running" | "collected" | "unsent" | "unknown";
  /** How many of its requests are done, as far as is known. */
  done: number;
  /** Why its state is unknown, or what was left undone when it was collected. */
  reason?: string;
  /** Set where the state is unknown only for now, as in an outage: such a batch is not to be given up. */
  isPassing?: boolean;
}

/** Asks after one batch and, if it has ended, stores its replies (all of them, or none) and deletes its scans. */
export async function collectBatch(
  batch: StoredBatch,
  model: Model,
  store: Store,
  prices: Prices,
  signal: AbortSignal,
): Promise<BatchState> {
  const unknown = (reason: string, isPassing = false): BatchState => ({
    state: "unknown",
    done: 0,
    reason,
    isPassing,
  });
  const api = batchApiFor(model, { signal });
  if (!api || model.endpoint !== batch.endpoint)
    return unknown(`It was sent to ${batch.endpoint}. Set that address again.`);
  const { batches } = store;
  const { token } = batch;
  const requests = new Map(
    batches.requestsOf<Ticket>(token).map((request) => [rowId(token, request.callId), request]),
  );

  let { id } = batch;
  if (id === null) {
    const search = await api.find(
      token,
      Date.parse(batch.submittedAt),
      [...requests.keys()],
      batches.knownIds(),
    );
    if (search.kind === "unknown") return unknown(search.reason, search.isPassing);
    if (search.kind === "absent") {
      batches.close(token);
      return { state: "unsent", done: 0 };
    }
    id = search.id;
    batches.confirm(token, id);
  }

  // Closed last, so that after a crash the next command still deletes the scans.
  const finish = async (done: number): Promise<BatchState> => {
    const reason = await api.deleteScans(id);
    batches.close(token);
    return { state: "collected", done, reason };
  };
  if (typeof batch.stored === "number") return finish(batch.stored);

  try {
    const { outcome, done } = await api.poll(id);
    if (!outcome) return { state: "running", done };
    const records: AnswerRecord[] = [];
    for await (const row of api.results(id, new Map([...requests].map(([key, { sent }]) => [key, sent])))) {
      const ticket = requests.get(row.id)?.ticket;
      if (ticket)
        records.push(
          recordOf(
            ticket,
            { model, reply: unlessCapped(row.reply, ticket), seconds: null, batch: true },
            prices,
          ),
        );
    }
    const answered = records.filter(({ kind }) => kind !== "failed").length;
    store.database.transaction(() => {
      store.add(records);
      batches.markStored(token, answered);
    });
    return await finish(answered);
  } catch (cause) {
    if (!(cause instanceof BatchError)) throw cause;
    // Another account's key gets the same 404, so only the user can say that the batch is lost.
    const advice =
      cause.failure.status === 404
        ? ' If the batch is gone for good, run "foliobench discard --batches".'
        : "";
    return unknown(cause.failure.message + advice, isPassing(cause.failure));
  }
}
