import type { RateLimits } from "../../answers/reply.ts";

const MINUTE_MS = 60_000;
/** Left unspent, since requests do not arrive in quite the order in which they were sent. */
const RESERVE = 0.002;

/** An attempt's place among all that were sent. */
export interface Sending {
  readonly number: number;
  readonly sentAt: number;
}

/** What is left of a quota of requests or tokens that the provider announces in its headers. */
export class Allowance {
  readonly #share: number;
  #last: (Sending & { left: number; perMs: number }) | undefined;
  #cost: number | undefined;

  constructor(share: number) {
    this.#share = share;
  }

  /** Takes the headers of an accepted request, which used up `cost` of the quota. */
  read(sending: Sending, quota: RateLimits["requests"], cost: number | undefined): void {
    if (cost) this.#cost = this.#cost === undefined ? cost : 0.8 * this.#cost + 0.2 * cost;
    if (quota?.remaining === undefined || sending.number < (this.#last?.number ?? 0)) return;
    const { remaining, limit = 0, resetMs } = quota;
    // `resetMs` is the time until the quota is whole again. Without it, quotas are by the minute.
    const perMs = resetMs && limit > remaining ? (limit - remaining) / resetMs : limit / MINUTE_MS;
    const refill = perMs > 0 ? perMs : (this.#cost ?? 0) / (resetMs ?? Number.NaN);
    if (!(refill > 0)) return;
    const left = (remaining - RESERVE * limit) * this.#share;
    this.#last = { number: sending.number, sentAt: sending.sentAt, left, perMs: refill * this.#share };
  }

  /** When the quota will cover the attempt with this number. */
  coversAt(number: number, lastSentAt: number): number {
    if (!this.#last || this.#cost === undefined) return 0;
    const lacking = (number - this.#last.number) * this.#cost - this.#last.left;
    // After a minute's silence the figures are stale: ask, and let the provider say how long to wait.
    return Math.min(this.#last.sentAt + lacking / this.#last.perMs, lastSentAt + MINUTE_MS);
  }
}
