import type { Failed, Failure } from "../../answers/reply.ts";
import { isHopeless } from "../../answers/reply.ts";

/** Faults in a row that are an outage rather than chance. */
const OUTAGE_FAULTS = 10;
const OUTAGE_GAP_MS = { first: 100, longest: 2000 };
const PATIENCE_MS = { faults: 50_000, refusals: 180_000 };
const LONGEST_RETRY_AFTER_MS = 600_000;
/** With no answer at all, this many rejections point to a setting rather than to the items. */
const REJECTIONS = 25;

function explained(failure: Failure, reason: string): Failure {
  return { ...failure, message: `${failure.message} ${reason}` };
}

/** Whether a model is still worth asking. */
export class Health {
  answers = 0;
  /** The reason to stop at once. */
  fatal: Failure | undefined;
  /** The reason to stop unless a request that is still in flight gets an answer. */
  failing: Failure | undefined;
  #rejections = 0;
  #faults = 0;
  #faultsSince: number | undefined;
  #refusalsSince: number | undefined;
  #gapMs = OUTAGE_GAP_MS.first;
  #nextTryAt = 0;

  get inOutage(): boolean {
    return this.#faults >= OUTAGE_FAULTS;
  }

  /** In an outage, requests go singly and ever further apart. */
  opensAt(): number {
    if (this.failing) return Infinity;
    return this.inOutage ? this.#nextTryAt : 0;
  }

  take(now: number): void {
    if (!this.inOutage) return;
    this.#nextTryAt = now + this.#gapMs;
    this.#gapMs = Math.min(OUTAGE_GAP_MS.longest, 2 * this.#gapMs);
  }

  answered(): void {
    this.answers++;
    this.failing = undefined;
    this.#refusalsSince = undefined;
    this.#reachable();
  }

  failed({ failure, limits }: Failed, sentAt: number, now: number): void {
    const retryAfterMs = limits?.retryAfterMs ?? 0;
    if (isHopeless(failure)) this.fatal ??= failure;
    else if (failure.cause === "rejected") this.#rejected(failure);
    else if (retryAfterMs > LONGEST_RETRY_AFTER_MS) {
      const minutes = Math.ceil(retryAfterMs / 60_000);
      this.fatal ??= explained(
        failure,
        `The provider asks for a wait of ${minutes} minutes: run again then.`,
      );
    } else if (failure.cause === "rate-limit") this.#refused(failure, now);
    else this.#faulted(failure, failure.cause === "timeout" && this.answers === 0 ? sentAt : now, now);
  }

  #reachable(): void {
    this.#faults = 0;
    this.#faultsSince = undefined;
    this.#gapMs = OUTAGE_GAP_MS.first;
  }

  #rejected(failure: Failure): void {
    this.#reachable();
    if (++this.#rejections < REJECTIONS || this.answers > 0) return;
    this.failing = explained(failure, "Every request was rejected, so the rest were not sent.");
  }

  #refused(failure: Failure, now: number): void {
    this.#reachable();
    this.#refusalsSince ??= now;
    if (now - this.#refusalsSince < PATIENCE_MS.refusals) return;
    this.failing = explained(failure, "No request was let through for minutes: run again later.");
  }

  #faulted(failure: Failure, since: number, now: number): void {
    this.#faults++;
    this.#faultsSince ??= since;
    if (!this.inOutage || now - this.#faultsSince < PATIENCE_MS.faults) return;
    this.failing = explained(
      failure,
      "No request got an answer, so the rest were not sent: run again later.",
    );
  }
}
