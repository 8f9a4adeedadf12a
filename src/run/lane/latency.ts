const SAMPLE_SIZE = 12;
/** How far the number in flight must have changed before two samples say anything. */
const TELLING_CHANGE = Math.log(1.5);

interface Sample {
  replies: number;
  levels: number;
  ms: number;
}

/** How long a reply takes when it has not waited in the server's own queue. */
export class Latency {
  fastestMs = Infinity;
  /** Set while replies take as long with many in flight as with few: the fastest was then just a short one. */
  #usualMs: number | undefined;
  #first: Sample | undefined;
  #sample: Sample = { replies: 0, levels: 0, ms: 0 };

  /** Takes a reply that was sent with `level` in flight, and says whether it came without a wait. */
  isPrompt(ms: number, level: number): boolean {
    this.fastestMs = Math.min(this.fastestMs, ms);
    const sample = this.#sample;
    sample.levels += level;
    sample.ms += ms;
    if (++sample.replies === SAMPLE_SIZE) {
      this.#first ??= sample;
      const load = Math.abs(Math.log(sample.levels / this.#first.levels));
      const delay = Math.abs(Math.log(sample.ms / this.#first.ms));
      this.#usualMs = load > TELLING_CHANGE && delay < load / 2 ? sample.ms / SAMPLE_SIZE : undefined;
      this.#sample = { replies: 0, levels: 0, ms: 0 };
    }
    return ms <= 2 * (this.#usualMs ?? this.fastestMs);
  }
}
