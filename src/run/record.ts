import { randomUUID } from "node:crypto";
import type { AnswerRecord } from "../answers/answer.ts";
import type { Reply } from "../answers/reply.ts";
import type { ImageFacts } from "../media/image.ts";
import type { Prices } from "../models/prices.ts";
import type { JsonObject } from "../support/json.ts";
import type { Unit } from "./plan.ts";
import type { Call } from "./request.ts";

export interface Exchange {
  call: Call;
  unit: Unit;
  generation: number;
  reply: Reply;
  images: ImageFacts[];
  seconds: number | null;
  adhoc: boolean;
  batch?: boolean;
}

/** Prices a reply and puts it in the form in which it is stored. */
export function recordOf(
  { call, unit, generation, reply, images, seconds, adhoc, batch }: Exchange,
  prices: Prices,
): AnswerRecord {
  const { setup, input, repeat, via } = call;
  const { usage } = reply;
  const at = new Date();
  const isFailure = reply.kind === "failed";
  const { usd, rate } =
    isFailure && !usage ? { usd: null, rate: undefined } : prices.costOf(via.model, usage, { at, batch });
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
    costUsd: usd,
    seconds,
    adhoc,
    provenance: {
      benchmark: unit.entry.benchmark.name,
      item: unit.item.id,
      model: via.model.id,
      contender: unit.entry.contender as JsonObject | undefined,
      usage,
      rate,
      ...(!isFailure && {
        returnedModel: reply.returnedModel,
        sent: { ...reply.sent, ...(images.length > 0 && { images: images.map((image) => ({ ...image })) }) },
        details: reply.details,
      }),
    },
  };
}
