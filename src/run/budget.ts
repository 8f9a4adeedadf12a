import type { Reply } from "../answers/reply.ts";
import type { Media } from "../media/media.ts";
import { exceedsOutputLimit } from "../models/failures.ts";
import type { Prices } from "../models/prices.ts";
import { outputCap } from "../models/token-estimate.ts";
import { sum } from "../support/collections.ts";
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
  /** What to count if the reply is lost: as for the longest one so far. */
  lostUsd: number;
  /** Set where the budget, and not the user or the model, limits the reply's length. */
  maxOutputTokens?: number;
  /** Whether a reply cut off at that length could be given more room. */
  isCapped: boolean;
}

/** What one call may cost. */
interface Exposure {
  worst(outputTokens: number): number;
  /** The longest reply that a sum pays for. */
  affordable(usd: number): number;
  /** The longest reply that it can have at all, and one that should do. */
  most: number;
  ample: number;
  reservation(outputTokens: number): Reservation;
}

/** Keeps spending within a limit by reserving each attempt's worst case before it is sent. */
export class Budget {
  spentUsd = 0;
  /** Set once a request has been turned down. */
  isExhausted = false;
  /** The most that any request so far had to find free before it could be sent at all. */
  headroomUsd = 0;
  readonly limitUsd: number;
  readonly #prices: Prices;
  readonly #media: Media;
  readonly #held = new Set<Reservation>();
  readonly #longestReply = new Map<string, number>();
  /** A length that no reply of a setup can reach, since its server refused to allow so much. */
  readonly #outOfReach = new Map<string, number>();
  readonly #waiting: (() => void)[] = [];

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

  #exposure(call: Call, batch: boolean): Exposure {
    const { model, settings } = call.via;
    const inputTokens = inputTokensOf(call, this.#media).most;
    const worst = (outputTokens: number): number => {
      const usage = model.kind === "ocr" ? { pages: 1 } : { inputTokens, outputTokens };
      const ways = [usage, { ...usage, cacheWriteTokens: inputTokens }];
      return Math.max(
        ...ways.map((way) => this.#prices.costOf(model, way, { at: new Date(), batch }).usd ?? 0),
      );
    };
    const inputUsd = worst(0);
    const usdPerToken = worst(1) - inputUsd;
    const outOfReach = this.#outOfReach.get(call.setup);
    const ownCap = outOfReach ?? outputCap(model, settings);
    const most = ownCap ?? LARGEST_CAP;
    const isFixed = usdPerToken === 0 || (settings.maxOutputTokens ?? outOfReach) !== undefined;
    const longest = this.#longestReply.get(call.setup);
    return {
      worst,
      affordable: (usd) => (isFixed ? most : Math.min(most, Math.floor((usd - inputUsd) / usdPerToken))),
      most,
      ample: isFixed
        ? most
        : Math.min(most, longest === undefined ? FIRST_CAP : Math.max(SMALLEST_CAP, 4 * longest)),
      reservation: (cap) => ({
        usd: worst(cap),
        lostUsd: worst(Math.min(cap, longest ?? cap)),
        maxOutputTokens: isFixed || cap === ownCap ? undefined : cap,
        isCapped: cap < most,
      }),
    };
  }

  /** Waits until the call's worst case is covered; undefined if it never can be. */
  async reserve(call: Call): Promise<Reservation | undefined> {
    for (;;) {
      const { worst, affordable, most, ample, reservation } = this.#exposure(call, false);
      const free = this.#freeUsd;
      let cap = Math.max(ample, affordable(free / SHARES));
      const least = Math.max(LAST_CAP, 2 * (this.#longestReply.get(call.setup) ?? 0));
      const capWithin = (usd: number): number => Math.min(most, Math.max(affordable(usd), least));
      if (this.#held.size === 0 && worst(cap) > free) cap = capWithin(free);
      this.headroomUsd = Math.max(this.headroomUsd, worst(capWithin(0)));
      const reserved = reservation(cap);
      if (reserved.usd <= Math.max(0, free)) {
        if (reserved.usd > 0) this.#held.add(reserved);
        return reserved;
      }
      if (this.#held.size === 0) {
        this.isExhausted = true;
        return undefined;
      }
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  /** Counts the worst case of batch calls as spent, for all of them or for none. */
  commit(calls: Call[]): Reservation[] | undefined {
    const reservations = calls
      .map((call) => this.#exposure(call, true))
      .map(({ reservation, ample }) => reservation(ample));
    const usd = sum(reservations.map((reserved) => reserved.usd));
    if (usd > this.#freeUsd) {
      this.isExhausted = true;
      return undefined;
    }
    this.spentUsd += usd;
    return reservations;
  }

  /** Counts what an attempt cost. */
  charge(call: Call, reservation: Reservation, reply: Reply, costUsd: number | null): void {
    this.spentUsd += costUsd ?? unreportedCost(reservation, reply);
    this.learn(call.setup, reply.usage?.outputTokens);
  }

  /** Whether the request was turned down for the budget's cap. The server's own limit is then lower, and will do. */
  dropsCap(call: Call, { maxOutputTokens: cap }: Reservation, reply: Reply): boolean {
    if (cap === undefined || reply.kind !== "failed" || !exceedsOutputLimit(reply.failure)) return false;
    // Its limit may be on prompt and reply together.
    this.#outOfReach.set(call.setup, cap + inputTokensOf(call, this.#media).most);
    return true;
  }

  /** Notes the length of one of a setup's replies. */
  learn(setup: string, outputTokens: number | null | undefined): void {
    if (typeof outputTokens !== "number") return;
    this.#longestReply.set(setup, Math.max(outputTokens, this.#longestReply.get(setup) ?? 0));
  }

  release(reservation: Reservation): void {
    this.#held.delete(reservation);
    for (const wake of this.#waiting.splice(0)) wake();
  }
}

function unreportedCost({ usd, lostUsd }: Reservation, reply: Reply): number {
  if (reply.kind !== "failed" || reply.failure.cause === "timeout") return usd;
  return reply.isLost ? lostUsd : 0;
}
