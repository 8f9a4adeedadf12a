import type { Failed } from "../../answers/reply.ts";
import { isFault } from "../../answers/reply.ts";

const BACKOFF_MS = { first: 100, longest: 8000 };
/** At three faults in ten, one request in two million runs out of attempts. */
const ATTEMPTS = 12;
/** For failures that were billed, or may have been. */
const COSTLY_ATTEMPTS = 3;
/** For a request that is refused while others are answered, such as one larger than a minute's tokens. */
const REFUSED_ATTEMPTS = 20;

/** One request's failures so far. */
export class Retries {
  #faults = 0;
  #costly = 0;
  #refusals = 0;
  #answersAtLastRefusal = 0;

  /** How long to wait before the next attempt, or undefined if there is to be none. */
  delayAfter(
    { failure, usage, limits }: Failed,
    wasWorkedOn: boolean,
    answersInLane: number,
  ): number | undefined {
    if (failure.cause === "rate-limit") {
      if (answersInLane > this.#answersAtLastRefusal) this.#refusals++;
      this.#answersAtLastRefusal = answersInLane;
    } else if (isFault(failure)) this.#faults++;
    else return undefined;
    if (usage || wasWorkedOn) this.#costly++;
    if (this.#faults >= ATTEMPTS || this.#costly >= COSTLY_ATTEMPTS || this.#refusals >= REFUSED_ATTEMPTS) {
      return undefined;
    }
    const backoff = Math.min(BACKOFF_MS.longest, BACKOFF_MS.first * 2 ** (this.#faults + this.#refusals - 1));
    return Math.max(limits?.retryAfterMs ?? 0, backoff * (0.6 + 0.4 * Math.random()));
  }
}
