import { vi } from "vitest";
import { createLane } from "../../src/run/lane/lane.ts";

export const answer = { kind: "answered", text: "ok" };
export const failure = (cause, limits) => ({ kind: "failed", failure: { cause, message: "No." }, limits });
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function seeded(seed = 1) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * A provider on the fake clock. `perMinute` is a bucket that refills steadily, or with `fixedMs` a count
 * that starts afresh at that interval; with `tokens`, each request takes that many from it.
 */
export function provider(options = {}) {
  const { latency = 300, jitter = 0, cap = Infinity, perMinute = Infinity, fixedMs, tokens } = options;
  const { headers = true, retryAfter = true, faults = 0, strayRefusals = 0, travel = 1 } = options;
  const random = seeded(options.seed ?? 12345);
  const seen = { requests: 0, refused: 0, peak: 0 };
  const capacity = fixedMs ? (perMinute * fixedMs) / 60_000 : perMinute;
  const cost = tokens ?? 1;
  let active = 0;
  let left = capacity;
  let filledAt = performance.now();

  function refill(now) {
    if (!fixedMs) left = Math.min(capacity, left + ((now - filledAt) * perMinute) / 60_000);
    else if (Math.floor(now / fixedMs) > Math.floor(filledAt / fixedMs)) left = capacity;
    filledAt = now;
  }

  async function serve() {
    const now = performance.now();
    if (perMinute < Infinity) refill(now);
    const msUntil = (level) => (fixedMs ? fixedMs - (now % fixedMs) : ((level - left) * 60_000) / perMinute);
    seen.requests++;
    if (left < cost || active >= cap || random() < strayRefusals) {
      seen.refused++;
      const retryAfterMs = left < cost ? Math.ceil(msUntil(cost) / 1000) * 1000 : 1000;
      const misleading = { limit: 1, remaining: 0, resetMs: 1000 };
      return failure("rate-limit", retryAfter ? { retryAfterMs, requests: misleading } : undefined);
    }
    left -= cost;
    const quota = { limit: capacity, remaining: Math.floor(left), resetMs: msUntil(capacity) };
    const limits = headers && perMinute < Infinity ? { [tokens ? "tokens" : "requests"]: quota } : undefined;
    seen.peak = Math.max(seen.peak, ++active);
    await sleep(latency + (2 * random() - 1) * jitter);
    active--;
    if (random() < faults) return failure(random() < 0.5 ? "server" : "network");
    return { ...answer, limits, usage: { inputTokens: cost } };
  }

  async function ask() {
    await sleep(travel * (1 + random()));
    const reply = await serve();
    await sleep(travel * (1 + random()));
    return reply;
  }
  return { ask, seen };
}

/** Feeds a lane as a run does, and plays the clock until every request has ended. */
export async function play(count, ask, options = {}) {
  const states = [];
  const lane = createLane({
    signal: new AbortController().signal,
    onChange: (s) => states.push(s),
    ...options,
  });
  const startedAt = performance.now();
  async function feed() {
    const sends = [];
    for (let item = 0; item < count; item++) {
      await lane.room();
      sends.push(lane.send(() => ask(item)));
    }
    const replies = await Promise.all(sends);
    const answered = replies.filter((reply) => reply?.kind === "answered").length;
    return { lane, states, replies, answered, ms: performance.now() - startedAt };
  }
  const result = feed();
  await vi.runAllTimersAsync();
  return result;
}
