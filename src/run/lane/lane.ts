import type { Failed, Failure, Reply } from "../../answers/reply.ts";
import { Health } from "./health.ts";
import { Pace } from "./pace.ts";
import { type Flight, Refusals } from "./refusals.ts";
import { Retries } from "./retries.ts";
import { Window } from "./window.ts";

export type LaneState =
  | { kind: "running" }
  /** Held up by the provider. `failure` is absent when the lane is keeping to an announced quota. */
  | { kind: "waiting"; forMs: number; failure?: Failure }
  | { kind: "stopped"; failure: Failure };

export interface LaneOptions {
  /** Where the lane starts, and what it never exceeds. Without it, the lane finds the model's limit. */
  concurrency?: number;
  /** This process's fraction of the quota, when several share one key. */
  share?: number;
  signal: AbortSignal;
  onChange?: (state: LaneState) => void;
}

type Attempt = () => Promise<Reply | undefined>;

/** Schedules the requests to one model. */
export interface Lane {
  /**
   * Calls `attempt` in its turn, and again after a passing failure. Resolves with the last reply; with
   * undefined if the lane stopped or was aborted before any attempt, or if `attempt` gave undefined.
   */
  send(attempt: Attempt): Promise<Reply | undefined>;
  /** Undefined if the lane wants more work; otherwise resolves when it does, stops or is aborted. */
  room(): Promise<void> | undefined;
  /** How many requests may be in flight now. */
  readonly window: number;
  readonly stopped: Failure | undefined;
}

interface Job {
  readonly place: number;
  readonly attempt: Attempt;
  readonly resolve: (reply: Reply | undefined) => void;
  readonly reject: (error: unknown) => void;
  retries?: Retries;
  lastFailure?: Failed;
  dueAt: number;
}

/** A gateway that reports a timeout sooner than this is down, and no model has worked on the request. */
const SHORTEST_TIMEOUT_MS = 5000;
/** Proxies and firewalls close a connection that is silent for long, and would do so at every attempt. */
const SHORTEST_CUT_OFF_MS = 25_000;
const NOTICEABLE_WAIT_MS = 1500;
/** Requests between retries do not count as work to do, up to this many. */
const MOST_RETRYING = 256;

class ModelLane implements Lane {
  stopped: Failure | undefined;
  readonly #options: LaneOptions;
  readonly #signal: AbortSignal;
  readonly #window: Window;
  readonly #pace: Pace;
  readonly #refusals: Refusals;
  readonly #health = new Health();
  readonly #fresh: Job[] = [];
  /** In order of place. */
  readonly #retrying: Job[] = [];
  #places = 0;
  #lastFailure: Failure | undefined;
  #waiting = false;
  #timer: { at: number; handle: NodeJS.Timeout } | undefined;
  #room: { promise: Promise<void>; resolve: () => void } | undefined;

  constructor(options: LaneOptions) {
    this.#options = options;
    this.#window = new Window(options.concurrency, options.share ?? 1);
    this.#pace = new Pace(options.share ?? 1);
    this.#refusals = new Refusals(this.#window, this.#pace);
    // A derived signal, because many lanes listening to one would trip Node's leak warning.
    this.#signal = AbortSignal.any([options.signal]);
    this.#signal.addEventListener("abort", () => this.#advance());
  }

  get window(): number {
    return this.#window.size;
  }

  get #closed(): boolean {
    return this.stopped !== undefined || this.#signal.aborted;
  }

  send(attempt: Attempt): Promise<Reply | undefined> {
    return new Promise((resolve, reject) => {
      this.#fresh.push({ place: this.#places++, attempt, resolve, reject, dueAt: 0 });
      this.#advance();
    });
  }

  room(): Promise<void> | undefined {
    if (this.#wantsWork()) return undefined;
    if (!this.#room) {
      let resolve = (): void => {};
      const promise = new Promise<void>((done) => {
        resolve = done;
      });
      this.#room = { promise, resolve };
    }
    return this.#room.promise;
  }

  #wantsWork(): boolean {
    return this.#closed || (this.#fresh.length < this.window && this.#retrying.length < MOST_RETRYING);
  }

  #advance(): void {
    const { fatal, failing } = this.#health;
    const failure = fatal ?? (this.#window.inFlight === 0 ? failing : undefined);
    if (failure && !this.#closed) {
      this.stopped = failure;
      this.#options.onChange?.({ kind: "stopped", failure });
    }
    this.#wakeAt(this.#startWhatMayGo());
    if (this.#closed) {
      for (const job of [...this.#retrying.splice(0), ...this.#fresh.splice(0)]) job.resolve(job.lastFailure);
    }
    if (this.#room && this.#wantsWork()) {
      this.#room.resolve();
      this.#room = undefined;
    }
  }

  /** Returns when to look again: Infinity if only a reply or a new request can change anything. */
  #startWhatMayGo(): number {
    while (!this.#closed && this.#fresh.length + this.#retrying.length > 0) {
      const now = performance.now();
      const allowedAt = Math.max(this.#pace.opensAt(this.#refusals.inDoubt), this.#health.opensAt());
      if (allowedAt - now > NOTICEABLE_WAIT_MS && allowedAt < Infinity) this.#announceWait(allowedAt - now);
      if (allowedAt > now) this.#window.held();
      const opensAt = Math.max(allowedAt, this.#window.opensAt());
      if (opensAt > now) return opensAt;
      const job = this.#nextJob(now);
      if (!job) return Math.min(...this.#retrying.map(({ dueAt }) => dueAt));
      void this.#fly(job, now);
    }
    return Infinity;
  }

  #nextJob(now: number): Job | undefined {
    // While in doubt, new requests go first: a few items that always fail must not pass for an outage.
    if ((this.#health.inOutage || this.#refusals.inDoubt) && this.#fresh.length > 0)
      return this.#fresh.shift();
    const due = this.#retrying.findIndex(({ dueAt }) => dueAt <= now);
    return due === -1 ? this.#fresh.shift() : this.#retrying.splice(due, 1)[0];
  }

  #wakeAt(at: number): void {
    if (at === (this.#timer?.at ?? Infinity)) return;
    clearTimeout(this.#timer?.handle);
    this.#timer = undefined;
    if (at === Infinity) return;
    const wake = (): void => {
      this.#timer = undefined;
      this.#advance();
    };
    this.#timer = { at, handle: setTimeout(wake, Math.ceil(at - performance.now())) };
  }

  #announceWait(forMs: number): void {
    if (this.#waiting) return;
    this.#waiting = true;
    this.#options.onChange?.({ kind: "waiting", forMs, failure: this.#lastFailure });
  }

  async #fly(job: Job, now: number): Promise<void> {
    const flight = {
      slot: this.#window.take(now),
      sending: this.#pace.take(now),
      streak: this.#refusals.take(),
    };
    this.#health.take(now);
    try {
      // The wrapper turns a synchronous throw into a rejection, which keeps this from re-entering the loop.
      const reply = await (async () => job.attempt())();
      if (reply?.kind === "failed") this.#failed(job, flight, reply);
      else {
        if (reply) {
          this.#window.answered(flight.slot, performance.now());
          this.#pace.answered(flight.sending, reply);
          this.#refusals.answered(flight);
          this.#recovered();
        } else this.#pace.unused(flight.sending);
        job.resolve(reply);
      }
    } catch (error) {
      job.reject(error);
    }
    this.#window.release(flight.slot);
    this.#advance();
  }

  #recovered(): void {
    this.#health.answered();
    this.#lastFailure = undefined;
    if (!this.#waiting || this.#closed || this.#pace.opensAt(false) > performance.now() + NOTICEABLE_WAIT_MS)
      return;
    this.#waiting = false;
    this.#options.onChange?.({ kind: "running" });
  }

  #failed(job: Job, flight: Flight, reply: Failed): void {
    const now = performance.now();
    const retryAfterMs = reply.limits?.retryAfterMs;
    const tookMs = now - flight.slot.sentAt;
    const timedOut = reply.failure.cause === "timeout" && tookMs > SHORTEST_TIMEOUT_MS;
    const wasCutOff = reply.isLost === true && tookMs > SHORTEST_CUT_OFF_MS;
    this.#lastFailure = reply.failure;
    this.#health.failed(reply, flight.slot.sentAt, now);
    if (reply.failure.cause === "rate-limit") this.#refusals.refused(flight, retryAfterMs, now);
    else if (timedOut) this.#window.timedOut();
    if (retryAfterMs && this.#health.inOutage) this.#pace.pauseUntil(now + retryAfterMs);

    job.retries ??= new Retries();
    const delay = job.retries.delayAfter(reply, timedOut || wasCutOff, this.#health.answers);
    if (delay === undefined) {
      job.resolve(reply);
      return;
    }
    job.lastFailure = reply;
    job.dueAt = now + delay;
    const later = this.#retrying.findIndex(({ place }) => place > job.place);
    this.#retrying.splice(later === -1 ? this.#retrying.length : later, 0, job);
  }
}

export function createLane(options: LaneOptions): Lane {
  return new ModelLane(options);
}
