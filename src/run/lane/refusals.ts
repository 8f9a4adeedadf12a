import type { Sending } from "./allowance.ts";
import type { Pace } from "./pace.ts";
import type { Slot, Window } from "./window.ts";

/** The least that a Retry-After header can say. A longer wait is meant for every request. */
const SHORTEST_STATED_WAIT_MS = 1000;
const MOST_TOLERANCE = 3;

/** The refusals, one after the other, that came just before a request was sent. */
export interface Streak {
  readonly length: number;
  /** Whether the last of them lowered the window. */
  readonly lowered: boolean;
}

export interface Flight {
  readonly slot: Slot;
  readonly sending: Sending;
  readonly streak: Streak | undefined;
}

/**
 * Works out what a 429 means, which no provider says. One may be chance, so another request follows at once.
 * If that is refused too, the window is lowered; if that does not help either, the quota is spent.
 */
export class Refusals {
  readonly #window: Window;
  readonly #pace: Pace;
  #streak: Streak | undefined;
  /** How many more in a row are put down to chance, at a provider that refuses some requests at any speed. */
  #tolerance = 0;

  constructor(window: Window, pace: Pace) {
    this.#window = window;
    this.#pace = pace;
  }

  /** Whether the next request is to test a refusal. */
  get inDoubt(): boolean {
    return this.#streak !== undefined;
  }

  take(): Streak | undefined {
    const streak = this.#streak;
    this.#streak = undefined;
    return streak;
  }

  answered({ streak }: Flight): void {
    if (streak && !streak.lowered) this.#tolerance = Math.min(MOST_TOLERANCE, this.#tolerance + 1);
  }

  refused({ slot, sending, streak }: Flight, retryAfterMs: number | undefined, now: number): void {
    const length = (streak?.length ?? 0) + 1;
    const beyondChance = length - this.#tolerance;
    const suspect = beyondChance > (this.#window.hasLasted(slot) ? 1 : 0);
    const lowered = this.#window.refused(slot, suspect, now);
    this.#pace.refused(sending);
    const toldToWait = retryAfterMs !== undefined && retryAfterMs > SHORTEST_STATED_WAIT_MS;
    if (toldToWait) this.#pace.pauseUntil(now + retryAfterMs);
    if (beyondChance > 2 || (toldToWait && !lowered)) {
      this.#pace.exhausted(sending, retryAfterMs, now);
      this.#window.forgetLimit();
      this.#tolerance = Math.max(0, this.#tolerance - 1);
      this.#streak = undefined;
    } else if (length >= (this.#streak?.length ?? 0)) this.#streak = { length, lowered };
  }
}
