import { Latency } from "./latency.ts";

const FIRST_SIZE = 12;
/** Until the first answer, further slots wait for a refusal to come back, and then open one by one. */
const OPENING = { slots: 4, waitMs: 1500, gapMs: 100 };
/** Each request in flight may hold a scan, and a crash loses what was paid for it. */
const LARGEST_SIZE = 128;
const GROWTH_PER_ANSWER = 3;
/** New slots open a hundredth of a reply's time apart, so that a refusal is back before many more are tried. */
const SLOTS_PER_LATENCY = 100;
/** A limit once confirmed is tried again only after this many answers and this long. */
const PROBE_AFTER = { answers: 50, ms: 20_000 };
/** Waiting in a server's own queue does no harm until it nears a timeout. */
const LONG_WAIT_MS = 30_000;

/** One attempt in flight. */
export interface Slot {
  readonly sentAt: number;
  /** How many were in flight once it was sent, itself included. */
  readonly level: number;
  readonly refusalsBefore: number;
}

/**
 * How many requests one model takes at once. It grows while replies show that the server works on them
 * side by side, falls to what the server held when it refused one, and now and then tries for more.
 */
export class Window {
  size: number;
  readonly #largest: number;
  readonly #opensAtOnce: number;
  readonly #slots = new Set<Slot>();
  readonly #latency = new Latency();
  #refusals = 0;
  #repliesThatQueued = 0;
  /** The most in flight since the last refusal, and when the next slot beyond that may open. */
  #peak = 0;
  #nextSlotAt = 0;
  /** A level that has lasted a whole round of answers, and the one now on trial. */
  #settled = 0;
  #onTrial = 0;
  #answersInRound = 0;
  /** Set once a refusal has shown a limit. `step` is the last rise, until a refusal undoes it. */
  #limit: { foundAt: number; answers: number; confirmed: boolean; step: number } | undefined;

  constructor(concurrency: number | undefined, share: number) {
    this.#largest = concurrency ?? Math.ceil(LARGEST_SIZE * share);
    this.#opensAtOnce = concurrency ?? Math.ceil(OPENING.slots * share);
    this.size = concurrency ?? Math.ceil(FIRST_SIZE * share);
  }

  get inFlight(): number {
    return this.#slots.size;
  }

  /** When another request may go: Infinity while the window is full. */
  opensAt(): number {
    if (this.inFlight >= this.size) return Infinity;
    return this.inFlight < this.#peak ? 0 : this.#nextSlotAt;
  }

  take(now: number): Slot {
    const slot = { sentAt: now, level: this.inFlight + 1, refusalsBefore: this.#refusals };
    this.#slots.add(slot);
    if (slot.level > this.#peak) {
      this.#peak = slot.level;
      const { fastestMs } = this.#latency;
      if (fastestMs < Infinity) this.#nextSlotAt = now + fastestMs / SLOTS_PER_LATENCY;
      else if (slot.level === this.#opensAtOnce) this.#nextSlotAt = now + OPENING.waitMs;
      else if (slot.level > this.#opensAtOnce) this.#nextSlotAt = now + OPENING.gapMs;
    }
    return slot;
  }

  release(slot: Slot): void {
    this.#slots.delete(slot);
  }

  answered(slot: Slot, now: number): void {
    const latency = now - slot.sentAt;
    if (this.#latency.fastestMs === Infinity) this.#endOpening(now);
    if (this.#latency.isPrompt(latency, slot.level) || 3 * (this.#overtaken(slot) + 1) > slot.level + 1) {
      this.#repliesThatQueued = 0;
      if (!this.#limit && this.size <= (GROWTH_PER_ANSWER + 1) * this.#peak) this.#grow(GROWTH_PER_ANSWER);
    } else if (++this.#repliesThatQueued > this.size && latency > LONG_WAIT_MS) this.#shrink();

    if (this.#limit) this.#limit.answers++;
    if (++this.#answersInRound >= 2 * this.size) this.#endRound(now);
  }

  /** One timeout is a fault; several with no prompt reply between them are a queue that is too long. */
  timedOut(): void {
    if (++this.#repliesThatQueued > 2) this.#shrink();
  }

  hasLasted(slot: Slot): boolean {
    return slot.level <= this.#settled;
  }

  /** Takes a `suspect` 429 for a limit on concurrency if it can be one, and says whether it did. */
  refused(slot: Slot, suspect: boolean, now: number): boolean {
    const refusedMeanwhile = this.#refusals++ - slot.refusalsBefore;
    const accepted = Math.max(this.inFlight - 1, slot.level - 1 - refusedMeanwhile);
    if (accepted < 1 || !suspect) return false;
    const metAgain = this.#limit !== undefined && (this.#limit.confirmed || this.#limit.step > 0);
    const confirmed = metAgain && accepted >= this.#settled;
    this.#limit = { foundAt: now, answers: 0, confirmed, step: 0 };
    this.size = Math.min(this.size, accepted);
    this.#peak = this.size;
    this.#settled = Math.min(this.#settled, this.size);
    this.#onTrial = this.#settled;
    this.#answersInRound = 0;
    return true;
  }

  forgetLimit(): void {
    this.#limit = undefined;
  }

  /** Something else holds the lane back. When it lets go, the window fills slot by slot. */
  held(): void {
    this.#peak = Math.min(this.#peak, this.inFlight);
  }

  /** A server that queues answers in order, so a reply that passes older requests shows that it does not. */
  #overtaken(slot: Slot): number {
    let older = 0;
    for (const other of this.#slots) {
      if (other === slot) break;
      older++;
    }
    return older;
  }

  /** The slots that were still held back have missed their round of growth, and are credited with it. */
  #endOpening(now: number): void {
    this.#nextSlotAt = now;
    if (!this.#limit) this.#grow(GROWTH_PER_ANSWER * (this.size - this.#peak));
  }

  #endRound(now: number): void {
    this.#answersInRound = 0;
    this.#settled = this.#onTrial;
    this.#onTrial = Math.min(this.size, this.#peak);
    const limit = this.#limit;
    if (!limit || this.#peak < this.size) return;
    const rested = limit.answers >= PROBE_AFTER.answers && now - limit.foundAt >= PROBE_AFTER.ms;
    if (limit.confirmed && !rested) return;
    limit.step = Math.min(this.size, Math.max(1, 2 * limit.step));
    this.#grow(limit.step);
  }

  #grow(slots: number): void {
    this.size = Math.min(this.#largest, this.size + slots);
  }

  #shrink(): void {
    this.size = Math.max(1, this.size - 1);
  }
}
