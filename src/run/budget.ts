import type { Reply } from "../answers/reply.ts";
import type { Media } from "../media/media.ts";
import type { Prices } from "../models/prices.ts";
import { outputCap } from "../models/token-estimate.ts";
import { inputTokensOf } from "./estimate.ts";
import type { Call } from "./request.ts";

/** The output allowed to a model until its own replies show what it needs. */
const FIRST_CAP = 16_384;
const SMALLEST_CAP = 1024;
/** For a model whose own limit is unknown. */
const LARGEST_CAP = 32_768;
/** With the last of the money, a request is still worth sending if it may write this much. */
const LAST_CAP = 128;
/** No one request takes more of what is left, unless it needs to: others are to run beside it. */
const SHARES = 64;

export interface Reservation {
  usd: number;
  /** What to count if the request may have been billed though no reply came. */
  inputUsd: number;
  /** Set where the budget, and not the user or the model, limits the reply's length. */
  maxOutputTokens?: number;
}

/** Keeps spending within a limit by reserving each attempt's worst case before it is sent. */
export class Budget {
  spentUsd = 0;
  /** Set once a request has been turned down. */
  isExhausted = false;
  readonly limitUsd: number;
  readonly #prices: Prices;
  readonly #media: Media;
  readonly #held = new Set<Reservation>();
  readonly #longestReply = new Map<string, number>();
  #waiting: (() => void)[] = [];

  constructor(limitUsd: number, prices: Prices, media: Media) {
    this.limitUsd = limitUsd;
    this.#prices = prices;
    this.#media = media;
  }

  get #freeUsd(): number {
    let free = this.limitUsd - this.spentUsd;
    for (const { usd } of this.#held) free -= usd;
    return free;
  }

  /** Waits until the call's worst case is covered; undefined if it never can be. */
  async reserve(call: Call): Promise<Reservation | undefined> {
    const { model, settings } = call.via;
    const inputTokens = inputTokensOf(call, this.#media).most;
    const worst = (outputTokens: number): number => {
      const usage = model.kind === "ocr" ? { pages: 1 } : { inputTokens, outputTokens };
      const when = { at: new Date() };
      const ways = [usage, { ...usage, cacheWriteTokens: inputTokens }];
      return Math.max(...ways.map((way) => this.#prices.costOf(model, way, when).usd ?? 0));
    };
    const inputUsd = worst(0);
    const usdPerToken = worst(1) - inputUsd;
    const ownCap = settings.maxOutputTokens ?? outputCap(model, settings);
    const most = ownCap ?? LARGEST_CAP;

    for (;;) {
      const free = this.#freeUsd;
      const affordable = (usd: number): number => Math.floor((usd - inputUsd) / usdPerToken);
      const longest = this.#longestReply.get(call.setup);
      const ample = longest === undefined ? FIRST_CAP : Math.max(SMALLEST_CAP, 4 * longest);
      const isFixed = usdPerToken === 0 || settings.maxOutputTokens !== undefined;
      let cap = isFixed ? most : Math.min(most, Math.max(ample, affordable(free / SHARES)));
      if (!isFixed && this.#held.size === 0 && worst(cap) > free) {
        cap = Math.min(cap, Math.max(affordable(free), LAST_CAP, 2 * (longest ?? 0)));
      }
      const usd = worst(cap);
      if (usd <= Math.max(0, free)) {
        const reservation = { usd, inputUsd, maxOutputTokens: isFixed || cap === ownCap ? undefined : cap };
        if (usd > 0) this.#held.add(reservation);
        return reservation;
      }
      if (this.#held.size === 0) {
        this.isExhausted = true;
        return undefined;
      }
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  /** Replaces a reservation by what the attempt cost. With no `reply`, nothing was sent. */
  settle(call: Call, reservation: Reservation, reply?: Reply, costUsd: number | null = null): void {
    this.#held.delete(reservation);
    if (reply) this.spentUsd += costUsd ?? unreportedCost(reservation, reply);
    const written = reply?.usage?.outputTokens;
    if (written !== undefined)
      this.#longestReply.set(call.setup, Math.max(written, this.#longestReply.get(call.setup) ?? 0));
    const waiting = this.#waiting;
    this.#waiting = [];
    for (const wake of waiting) wake();
  }

  /** Whether a reply cut off at this reservation's cap could be given more room. */
  static couldAllowMore({ maxOutputTokens }: Reservation): boolean {
    return maxOutputTokens !== undefined && maxOutputTokens !== LARGEST_CAP;
  }
}

function unreportedCost({ usd, inputUsd }: Reservation, reply: Reply): number {
  if (reply.kind !== "failed" || reply.failure.cause === "timeout") return usd;
  return reply.failure.cause === "network" ? inputUsd : 0;
}
