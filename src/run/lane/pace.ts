import type { Answered } from "../../answers/reply.ts";
import { Allowance, type Sending } from "./allowance.ts";

const MARGIN = 0.95;
/** A measured rate is raised as it holds: slowly at first, and 2.7 times by this many requests or this long. */
const RISE = { requests: 300, ms: 600_000 };
const PAUSE_MS = { first: 1000, longest: 15_000 };

/** When the next request may go: by the provider's headers, or by the rate that it was seen to accept. */
export class Pace {
  readonly #requests: Allowance;
  readonly #tokens: Allowance;
  #sent = 0;
  #lastSentAt = 0;
  #pausedUntil = 0;
  #nextTurnAt = 0;
  /** The stretch since the quota last ran out. */
  #stretch: { startedAt: number; sentBefore: number; refused: number } | undefined;
  #sentWhenExhausted = 0;
  #fruitlessPauses = 0;
  #perMs = Infinity;

  constructor(share: number) {
    this.#requests = new Allowance(share);
    this.#tokens = new Allowance(share);
  }

  /** A request `outOfTurn` tests whether a refusal was chance, so the measured rate does not hold it. */
  opensAt(outOfTurn: boolean): number {
    return Math.max(
      this.#pausedUntil,
      outOfTurn ? 0 : this.#nextTurnAt,
      this.#requests.coversAt(this.#sent + 1, this.#lastSentAt),
      this.#tokens.coversAt(this.#sent + 1, this.#lastSentAt),
    );
  }

  take(now: number): Sending {
    this.#lastSentAt = now;
    if (this.#stretch) {
      const { startedAt, sentBefore } = this.#stretch;
      const held = Math.max((this.#sent - sentBefore) / RISE.requests, (now - startedAt) / RISE.ms);
      const gap = 1 / (this.#perMs * Math.exp(held ** 2));
      // Counting from the turn that was due keeps late timers from lowering the rate.
      this.#nextTurnAt = Math.max(Math.min(this.#nextTurnAt, now), now - gap) + gap;
    }
    return { number: ++this.#sent, sentAt: now };
  }

  /** Only an accepted request's headers are read: a refusal reports "none left" whichever limit was met. */
  answered(sending: Sending, { limits, usage }: Answered): void {
    this.#requests.read(sending, limits?.requests, 1);
    this.#tokens.read(sending, limits?.tokens, (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0));
  }

  /** Gives back the turn of an attempt that sent nothing. */
  unused({ number }: Sending): void {
    if (number !== this.#sent) return;
    this.#sent--;
    this.#nextTurnAt = 0;
  }

  refused(sending: Sending): void {
    if (this.#stretch && sending.number > this.#stretch.sentBefore) this.#stretch.refused++;
  }

  pauseUntil(time: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, time);
  }

  /** The quota has run out. What was accepted since it last did is the provider's rate. */
  exhausted(sending: Sending, retryAfterMs: number | undefined, now: number): void {
    if (sending.number <= this.#sentWhenExhausted) return;
    this.#sentWhenExhausted = this.#sent;
    const stretch = this.#stretch;
    const accepted = stretch ? this.#sent - stretch.sentBefore - stretch.refused : 0;
    if (stretch && accepted === 0) this.#fruitlessPauses++;
    else {
      if (stretch) this.#perMs = (MARGIN * accepted) / (now - stretch.startedAt);
      this.#stretch = { startedAt: now, sentBefore: this.#sent, refused: 0 };
      this.#fruitlessPauses = 0;
    }
    const guess = Math.min(PAUSE_MS.longest, PAUSE_MS.first * 2 ** this.#fruitlessPauses);
    this.pauseUntil(now + (retryAfterMs || guess));
    this.#nextTurnAt = this.#pausedUntil;
  }
}
