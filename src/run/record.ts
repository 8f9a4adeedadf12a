import { randomUUID } from "node:crypto";
import type { AnswerRecord, Provenance, RequestKey } from "../answers/answer.ts";
import type { Failed, Reply } from "../answers/reply.ts";
import type { ImageFacts } from "../media/image.ts";
import type { Model } from "../models/model.ts";
import type { Prices } from "../models/prices.ts";
import type { JsonObject } from "../support/json.ts";
import type { Unit } from "./plan.ts";
import type { Call } from "./request.ts";

/** All that is known of a request before its reply comes. A batch keeps it until then. */
export interface Ticket extends RequestKey, Pick<Provenance, "benchmark" | "item" | "contender"> {
  generation: number;
  adhoc: boolean;
  images: ImageFacts[];
  /** Set where the budget limited the reply's length, and could have allowed more. */
  isCapped?: boolean;
}

export function ticketOf(
  { setup, input, repeat }: Call,
  { entry, item }: Unit,
  generation: number,
  adhoc: boolean,
): Ticket {
  const asker = entry.members?.find(({ recipe }) => recipe.setups.some(({ key }) => key === setup));
  const contender = (asker ?? entry).contender as JsonObject | undefined;
  return {
    setup,
    input,
    repeat,
    generation,
    adhoc,
    benchmark: entry.benchmark.name,
    item: item.id,
    contender,
    images: [],
  };
}

export function rejection(message: string, paidFor?: Reply): Failed {
  return { kind: "failed", failure: { cause: "rejected", message }, usage: paidFor?.usage };
}

/** A reply cut off by the budget's cap is not the model's result: it is paid for, but is no answer. */
export function unlessCapped(reply: Reply, { isCapped }: Ticket): Reply {
  return isCapped && reply.kind === "truncated"
    ? rejection("The reply needed more room than the budget left. Run again with a larger --budget.", reply)
    : reply;
}

export interface Arrival {
  model: Model;
  reply: Reply;
  seconds: number | null;
  batch?: boolean;
}

/** Prices a reply and puts it in the form in which it is stored. */
export function recordOf(
  ticket: Ticket,
  { model, reply, seconds, batch }: Arrival,
  prices: Prices,
): AnswerRecord {
  const { setup, input, repeat, generation, adhoc, benchmark, item, contender, images } = ticket;
  const { usage } = reply;
  const at = new Date();
  const isFailure = reply.kind === "failed";
  const cost = isFailure && !usage ? undefined : prices.costOf(model, usage, { at, batch });
  const provenance: Provenance = { benchmark, item, model: model.id, contender, usage, rate: cost?.rate };
  if (!isFailure) {
    provenance.returnedModel = reply.returnedModel;
    provenance.sent =
      images.length > 0 ? { ...reply.sent, images: images.map((image) => ({ ...image })) } : reply.sent;
    provenance.details = reply.details;
  }
  return {
    setup,
    input,
    repeat,
    generation,
    id: randomUUID().slice(-12),
    at: at.toISOString(),
    kind: reply.kind,
    text: isFailure ? reply.failure.message : reply.text,
    cause: isFailure ? reply.failure.cause : null,
    inputTokens: usage?.inputTokens ?? null,
    outputTokens: usage?.outputTokens ?? null,
    costUsd: cost?.usd ?? null,
    seconds,
    adhoc,
    provenance,
  };
}
