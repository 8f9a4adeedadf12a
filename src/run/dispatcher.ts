import { setMaxListeners } from "node:events";
import type { AnswerRecord, Ledger } from "../answers/answer.ts";
import type { Reply } from "../answers/reply.ts";
import type { Media } from "../media/media.ts";
import type { Model } from "../models/model.ts";
import type { Prices } from "../models/prices.ts";
import { obtain } from "../support/collections.ts";
import { InputError } from "../support/problems.ts";
import type { Budget, Reservation } from "./budget.ts";
import { createLane, type Lane, type LaneState } from "./lane/lane.ts";
import type { Unit } from "./plan.ts";
import { recordOf, rejection, type Ticket, ticketOf, unlessCapped } from "./record.ts";
import { buildRequest, type Call, callId } from "./request.ts";

export interface DispatcherOptions {
  media: Media;
  prices: Prices;
  ledger: Ledger;
  /** Must have made the record durable, and visible to `ledger`, when it returns or its promise resolves. */
  save(record: AnswerRecord): unknown;
  budget?: Budget;
  concurrency?: number;
  /** This process's fraction of each provider's quota. */
  share?: number;
  adhoc?: boolean;
  /** The ids of calls that are in an open batch, and must not be asked again. */
  held?: ReadonlySet<string>;
  /** Whether a model's calls are to be set aside for a batch. */
  defers?(model: Model): boolean;
  /** Nothing more is sent; replies on their way are still awaited and stored. */
  stop: AbortSignal;
  /** Replies on their way are given up too. */
  abort: AbortSignal;
  onLane(model: Model, state: LaneState): void;
}

/** A call set aside for a batch. */
export interface Deferred {
  call: Call;
  ticket: Ticket;
  position: number;
  reservation?: Reservation;
}

/** The one path of every request: scheduled, within the budget, priced and stored. */
export class Dispatcher {
  /** Replies stored, and what all attempts cost, in this run. */
  readonly totals = { answered: 0, failed: 0, costUsd: 0, unpriced: 0 };
  readonly deferred: Deferred[] = [];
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
    const { ledger, held, defers, adhoc = false } = this.#options;
    const id = callId(call);
    return obtain(this.#asked, id, async () => {
      if (held?.has(id)) return false;
      const ticket = ticketOf(call, unit, ledger(call.setup, call.input).generation, adhoc);
      if (defers?.(call.via.model)) {
        this.deferred.push({ call, ticket, position: unit.position });
        return false;
      }
      const isAnswered = await this.#send(call, ticket);
      if (isAnswered) this.#asked.delete(id);
      return isAnswered;
    });
  }

  /** Records that a call could not even be sent. */
  reject({ call, ticket }: Deferred, message: string): Promise<void> {
    this.totals.failed++;
    return this.#save(
      recordOf(
        ticket,
        { model: call.via.model, reply: rejection(message), seconds: null },
        this.#options.prices,
      ),
    );
  }

  async #send(call: Call, ticket: Ticket): Promise<boolean> {
    let last: Tried | undefined;
    const reply = await this.laneOf(call.via.model).send(async () => {
      let tried: Tried | undefined;
      do {
        tried = await this.#try(call, ticket);
        last = tried ?? last;
      } while (tried?.needsAnotherCap);
      return tried?.reply;
    });
    if (reply && reply.kind !== "failed") {
      this.totals.answered++;
      return true;
    }
    // Of the failed attempts that cost nothing, only the last is kept; one cut short by the user is no failure.
    if (last && !this.#options.stop.aborted) {
      this.totals.failed++;
      if (!last.isSaved) await this.#save(last.record);
    }
    return false;
  }

  /** One attempt; undefined if the budget or a stop kept it from being made. */
  async #try(call: Call, blank: Ticket): Promise<Tried | undefined> {
    const { budget, prices, stop } = this.#options;
    const reservation = budget && (await budget.reserve(call));
    if (budget && !reservation) return undefined;
    try {
      if (stop.aborted) return undefined;
      const ticket = { ...blank, isCapped: reservation?.isCapped };
      const cap = reservation?.maxOutputTokens;
      const { reply: received, seconds } = await this.#exchange(call, ticket, cap);
      const reply = unlessCapped(received, ticket);
      const record = recordOf(ticket, { model: call.via.model, reply, seconds }, prices);
      if (reservation) budget?.charge(call, reservation, received, record.costUsd);
      const isSaved = received.kind !== "failed" || received.usage !== undefined;
      if (isSaved) await this.#save(record);
      const needsMoreRoom = reply !== received && 2 * (received.usage?.outputTokens ?? 0) > (cap ?? 0);
      const isCapRefused =
        reservation !== undefined && budget?.dropsCap(call, reservation, received) === true;
      return { reply, record, isSaved, needsAnotherCap: needsMoreRoom || isCapRefused };
    } finally {
      if (reservation) budget?.release(reservation);
    }
  }

  /** Notes on the ticket which images went out. */
  async #exchange(
    call: Call,
    ticket: Ticket,
    cap: number | undefined,
  ): Promise<{ reply: Reply; seconds: number }> {
    const { media, stop, abort } = this.#options;
    const { model } = call.via;
    try {
      const { request, images } = await buildRequest(call, media, cap);
      ticket.images = images;
      const started = performance.now();
      // Reading in this process costs nothing to do again, so a stop need not wait for it.
      const reply = await model.ask(request, model.workers ? stop : abort);
      return { reply, seconds: Math.round(performance.now() - started) / 1000 };
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      return { reply: rejection(cause.message), seconds: 0 };
    }
  }

  async #save(record: AnswerRecord): Promise<void> {
    await this.#options.save(record);
    if (record.costUsd !== null) this.totals.costUsd += record.costUsd;
    else if (record.kind !== "failed") this.totals.unpriced++;
  }
}

interface Tried {
  reply: Reply;
  record: AnswerRecord;
  isSaved: boolean;
  /** The budget's cap was too low for the reply or too high for the server. The next attempt has another. */
  needsAnotherCap: boolean;
}
