import { randomUUID } from "node:crypto";
import type { Failure } from "../../answers/reply.ts";
import type { Media } from "../../media/media.ts";
import { type BatchApi, batchApiFor } from "../../models/batch/batch-api.ts";
import type { BatchLine } from "../../models/batch/dialect.ts";
import type { Model } from "../../models/model.ts";
import type { Batches, BatchRequest } from "../../store/batches.ts";
import { groupBy } from "../../support/collections.ts";
import { digest } from "../../support/digest.ts";
import { InputError } from "../../support/problems.ts";
import type { Budget } from "../budget.ts";
import type { Deferred } from "../dispatcher.ts";
import type { Ticket } from "../record.ts";
import { buildRequest, callId } from "../request.ts";

export interface Submitter {
  media: Media;
  batches: Batches;
  budget: Budget | undefined;
  stop: AbortSignal;
  abort: AbortSignal;
  /** A request could not be put together. */
  onRejected(deferred: Deferred, message: string): Promise<void>;
  onStopped(model: Model, failure: Failure): void;
}

export function hasBatchService(model: Model): boolean {
  return batchApiFor(model, { signal: AbortSignal.abort() }) !== undefined;
}

/** A request's id within a batch. With the token in it, no two batches share one. */
export function rowId(token: string, call: string): string {
  return digest(token + call);
}

/** Hands the calls to their providers' batch services, and returns how many were taken. */
export async function submitBatches(deferred: Deferred[], submitter: Submitter): Promise<number> {
  let submitted = 0;
  for (const [model, calls] of groupBy(
    affordable(deferred, submitter.budget),
    ({ call }) => call.via.model,
  )) {
    const api = batchApiFor(model, { signal: submitter.abort });
    if (api) submitted += await submitAll(model, api, calls, submitter);
  }
  return submitted;
}

/** Whole items, for as long as the budget covers their worst case: nothing settles until the batch ends. */
function affordable(deferred: Deferred[], budget: Budget | undefined): Deferred[] {
  if (!budget) return deferred;
  const kept: Deferred[] = [];
  const inOrder = deferred.toSorted((a, b) => a.position - b.position);
  for (const calls of groupBy(inOrder, ({ position }) => position).values()) {
    const reservations = budget.commit(calls.map(({ call }) => call));
    if (!reservations) break;
    calls.forEach((one, index) => {
      kept.push({ ...one, reservation: reservations[index] });
    });
  }
  return kept;
}

interface Parcel {
  token: string;
  lines: BatchLine[];
  requests: BatchRequest<Ticket>[];
  bytes: number;
}

const emptyParcel = (): Parcel => ({ token: randomUUID(), lines: [], requests: [], bytes: 0 });

async function submitAll(
  model: Model,
  api: BatchApi,
  calls: Deferred[],
  submitter: Submitter,
): Promise<number> {
  let submitted = 0;
  let parcel = emptyParcel();
  const send = async (): Promise<boolean> => {
    const failure = parcel.lines.length > 0 ? await submit(model, api, parcel, submitter.batches) : undefined;
    if (failure) submitter.onStopped(model, failure);
    else submitted += parcel.lines.length;
    parcel = emptyParcel();
    return !failure;
  };

  // Settings decide which requests may share a batch, so those of one setup are kept together.
  for (const one of [...groupBy(calls, ({ call }) => call.setup).values()].flat()) {
    if (submitter.stop.aborted) return submitted;
    const { call, ticket, reservation } = one;
    const id = callId(call);
    try {
      const { request, images } = await buildRequest(call, submitter.media, reservation?.maxOutputTokens);
      let line = await api.encode(rowId(parcel.token, id), request);
      const isFull = parcel.lines.length === api.limits.count || parcel.bytes + line.bytes > api.limits.bytes;
      if (isFull || (parcel.lines[0] ?? line).group !== line.group) {
        if (!(await send())) return submitted;
        line = await api.encode(rowId(parcel.token, id), request);
      }
      parcel.lines.push(line);
      parcel.bytes += line.bytes;
      parcel.requests.push({
        callId: id,
        ticket: { ...ticket, images, isCapped: reservation?.isCapped },
        sent: line.sent,
      });
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      await submitter.onRejected(one, cause.message);
    }
  }
  await send();
  return submitted;
}

/** The batch is on record before it is sent, so that after a crash it is looked for and not sent again. */
async function submit(
  model: Model,
  api: BatchApi,
  { token, lines, requests }: Parcel,
  batches: Batches,
): Promise<Failure | undefined> {
  batches.add(
    { token, id: null, model: model.id, endpoint: model.endpoint, submittedAt: new Date().toISOString() },
    requests,
  );
  const submission = await api.submit(lines, token);
  if (submission.kind === "submitted") {
    batches.confirm(token, submission.id);
    return undefined;
  }
  if (submission.kind === "not-submitted") batches.close(token);
  return submission.failure;
}
