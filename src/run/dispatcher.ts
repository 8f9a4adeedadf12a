import { setMaxListeners } from "node:events";
import type { AnswerRecord, Ledger } from "../answers/answer.ts";
import type { Failed, Reply } from "../answers/reply.ts";
import type { ImageFacts } from "../media/image.ts";
import type { Media } from "../media/media.ts";
import type { Model } from "../models/model.ts";
import type { Prices } from "../models/prices.ts";
import { obtain } from "../support/collections.ts";
import { InputError } from "../support/problems.ts";
import { Budget, type Reservation } from "./budget.ts";
import { createLane, type Lane, type LaneState } from "./lane/lane.ts";
import type { Unit } from "./plan.ts";
import { recordOf } from "./record.ts";
import { buildRequest, type Call, callId } from "./request.ts";

export interface DispatcherOptions {
  media: Media;
  prices: Prices;
  ledger: Ledger;
  /** Must have made the record durable, and visible to `ledger`, when it returns. */
  save(record: AnswerRecord): void;
  budget?: Budget;
  concurrency?: number;
  /** This process's fraction of each provider's quota. */
  share?: number;
  adhoc?: boolean;
  /** Nothing more is sent; replies on their way are still awaited and stored. */
  stop: AbortSignal;
  /** Replies on their way are given up too. */
  abort: AbortSignal;
  onLane(model: Model, state: LaneState): void;
}

const CUT_BY_BUDGET = "The reply needed more room than the budget left. Run again with a larger --budget.";

/** The one path of every request: scheduled, within the budget, priced and stored. */
export class Dispatcher {
  /** Replies stored, and what all attempts cost, in this run. */
  readonly totals = { answered: 0, failed: 0, costUsd: 0, unpriced: 0 };
  readonly #options: DispatcherOptions;
  readonly #lanes = new Map<Model, Lane>();
  /** Calls under way, and calls that this run has given up. */
  readonly #asked = new Map<string, Promise<boolean>>();

  constructor(options: DispatcherOptions) {
    this.#options = options;
    setMaxListeners(0, options.stop, options.abort);
  }

  laneOf(model: Model): Lane {
    const { concurrency, share, stop, onLane } = this.#options;
    return obtain(this.#lanes, model, () =>
      createLane({
        concurrency: model.workers ? Math.min(model.workers, concurrency ?? Infinity) : concurrency,
        share: model.workers ? 1 : share,
        signal: stop,
        onChange: (state) => onLane(model, state),
      }),
    );
  }

  /** Resolves to whether the call now has a reply. Units that need the same call share one request. */
  ask(call: Call, unit: Unit): Promise<boolean> {
    const id = callId(call);
    return obtain(this.#asked, id, async () => {
      const isAnswered = await this.#send(call, unit);
      if (isAnswered) this.#asked.delete(id);
      return isAnswered;
    });
  }

  async #send(call: Call, unit: Unit): Promise<boolean> {
    let unsaved: AnswerRecord | undefined;
    const attempt = async (): Promise<Reply | undefined> => {
      const { budget, stop } = this.#options;
      for (;;) {
        const reservation = budget && (await budget.reserve(call));
        if (budget && !reservation) return undefined;
        const exchange = stop.aborted ? undefined : await this.#exchange(call, reservation);
        const isCut =
          exchange?.reply.kind === "truncated" && reservation && Budget.couldAllowMore(reservation);
        // A reply cut off by our own cap is not the model's result: it is paid for, but not kept as an answer.
        const kept =
          exchange && isCut ? { ...exchange, reply: rejection(CUT_BY_BUDGET, exchange.reply) } : exchange;
        const record = kept && this.#recordOf(call, unit, kept);
        if (reservation) budget?.settle(call, reservation, exchange?.reply, record?.costUsd);
        if (!kept || !record) return undefined;
        const isWorthKeeping = kept.reply.kind !== "failed" || kept.reply.usage !== undefined;
        if (isWorthKeeping) this.#save(record);
        unsaved = isWorthKeeping ? undefined : record;
        const wasCapReached =
          (exchange?.reply.usage?.outputTokens ?? 0) * 2 > (reservation?.maxOutputTokens ?? 0);
        if (!isCut || !wasCapReached) return kept.reply;
      }
    };
    const reply = await this.laneOf(call.via.model).send(attempt);
    const isAnswered = reply !== undefined && reply.kind !== "failed";
    if (isAnswered) this.totals.answered++;
    else if (reply && !this.#options.stop.aborted) {
      this.totals.failed++;
      if (unsaved) this.#save(unsaved);
    }
    return isAnswered;
  }

  async #exchange(call: Call, reservation: Reservation | undefined): Promise<Exchanged> {
    const { media, stop, abort } = this.#options;
    const { model } = call.via;
    try {
      const { request, images } = await buildRequest(call, media);
      const maxOutputTokens = reservation?.maxOutputTokens;
      if (maxOutputTokens) request.settings = { ...request.settings, maxOutputTokens };
      const started = performance.now();
      // Reading in this process costs nothing to do again, so a stop need not wait for it.
      const reply = await model.ask(request, model.workers ? stop : abort);
      return { reply, images, seconds: Math.round(performance.now() - started) / 1000 };
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      return { reply: rejection(cause.message), images: [], seconds: 0 };
    }
  }

  #recordOf(call: Call, unit: Unit, exchanged: Exchanged): AnswerRecord {
    const { ledger, prices, adhoc = false } = this.#options;
    const { generation } = ledger(call.setup, call.input);
    return recordOf({ call, unit, generation, adhoc, ...exchanged }, prices);
  }

  #save(record: AnswerRecord): void {
    this.#options.save(record);
    if (record.costUsd !== null) this.totals.costUsd += record.costUsd;
    else if (record.kind !== "failed") this.totals.unpriced++;
  }
}

interface Exchanged {
  reply: Reply;
  images: ImageFacts[];
  seconds: number;
}

function rejection(message: string, paidFor?: Reply): Failed {
  return { kind: "failed", failure: { cause: "rejected", message }, usage: paidFor?.usage };
}
