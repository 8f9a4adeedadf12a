import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createLane } from "../../src/run/lane/lane.ts";
import { answer, failure, play, provider, seeded, sleep } from "./simulation.ts";

beforeEach(() => {
  vi.useFakeTimers({ loopLimit: 1e6 });
  vi.spyOn(Math, "random").mockImplementation(seeded(777));
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const after = (ms, reply) => sleep(ms).then(() => reply);
const newLane = (options) => createLane({ signal: new AbortController().signal, ...options });

describe("limits", () => {
  test.each([
    { cap: 20, latency: 300 },
    { cap: 2, latency: 300 },
    { cap: 5, latency: 2000 },
    { cap: 50, latency: 100 },
    { cap: 50, latency: 300, jitter: 290 },
    { cap: 20, latency: 10_000, jitter: 8000, travel: 100 },
    { cap: 20, latency: 300, retryAfter: false },
  ])("finds a limit on concurrency: %o", async (options) => {
    const { ask, seen } = provider(options);
    const { answered, ms } = await play(1000, ask);
    expect(answered).toBe(1000);
    expect(ms / ((1000 * options.latency) / options.cap)).toBeLessThan(1.13);
    expect(seen.refused).toBeLessThan(50);
  });

  test.each([
    [{ perMinute: 600 }, 40_300, 0],
    [{ perMinute: 600, cap: 20 }, 40_300, 10],
    [{ perMinute: 300_000, tokens: 1000 }, 140_300, 0],
    [{ perMinute: 600, headers: false }, 40_300, 50],
    [{ perMinute: 20, headers: false }, 2_940_300, 50],
    [{ perMinute: 300, headers: false, retryAfter: false }, 140_300, 50],
    [{ perMinute: 300, headers: false, fixedMs: 60_000 }, 180_300, 50],
  ])("keeps to a rate: %o", async (options, idealMs, mostRefused) => {
    const { ask, seen } = provider(options);
    const { answered, ms } = await play(1000, ask);
    expect(answered).toBe(1000);
    expect(ms / idealMs).toBeLessThan(1.05);
    expect(seen.refused).toBeLessThanOrEqual(mostRefused);
  });

  test.each([2, 3, 5, 8])("a short run at a limit of %d has few refusals", async (cap) => {
    const { ask, seen } = provider({ cap });
    await play(100, ask);
    expect(seen.refused).toBeLessThanOrEqual(5);
  });

  test("follows a limit that falls and later rises", async () => {
    let active = 0;
    let lowest = Infinity;
    const startedAt = performance.now();
    const { lane, answered } = await play(6000, async () => {
      const elapsed = performance.now() - startedAt;
      const cap = elapsed > 10_000 && elapsed < 40_000 ? 5 : 30;
      if (active >= cap) return after(3, failure("rate-limit", { retryAfterMs: 1000 }));
      active++;
      await sleep(500);
      if (cap === 5) lowest = Math.min(lowest, active);
      active--;
      return answer;
    });
    expect(answered).toBe(6000);
    expect(lowest).toBeLessThanOrEqual(5);
    expect(lane.window).toBeGreaterThanOrEqual(30);
  });

  test("never exceeds the user's concurrency, and goes below it if refused", async () => {
    const roomy = provider();
    await play(200, roomy.ask, { concurrency: 7 });
    expect(roomy.seen.peak).toBe(7);
    const tight = provider({ cap: 4 });
    expect((await play(500, tight.ask, { concurrency: 16 })).answered).toBe(500);
    expect(tight.seen.refused).toBeLessThan(25);
  });

  test("holds at most 128 in flight where nothing is refused", async () => {
    const { ask, seen } = provider();
    await play(2000, ask);
    expect(seen.peak).toBe(128);
  });

  test("four processes with a share each keep to one quota", async () => {
    const { ask, seen } = provider({ perMinute: 300 });
    const lanes = Array.from({ length: 4 }, () => newLane({ share: 0.25 }));
    const replies = Promise.all(Array.from({ length: 800 }, (_, item) => lanes[item % 4].send(ask)));
    await vi.runAllTimersAsync();
    expect((await replies).every(({ kind }) => kind === "answered")).toBe(true);
    expect(seen.refused).toBeLessThan(40);
  });

  test("sends nothing during a stated wait, and says that it is waiting", async () => {
    const times = [];
    const { states } = await play(
      5,
      () =>
        times.push(performance.now()) === 2
          ? after(5, failure("rate-limit", { retryAfterMs: 37_000 }))
          : after(5, answer),
      { concurrency: 1 },
    );
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(37_000);
    expect(states).toMatchObject([{ kind: "waiting", forMs: 37_000 }, { kind: "running" }]);
  });

  test("does not flood a server that queues", async () => {
    let freeAt = 0;
    const waits = [];
    const { lane } = await play(200, () => {
      freeAt = Math.max(freeAt, performance.now()) + 20_000;
      waits.push(freeAt - performance.now());
      return after(waits.at(-1), answer);
    });
    expect(Math.max(...waits)).toBeLessThanOrEqual(20 * 20_000);
    expect(lane.window).toBeLessThanOrEqual(5);
  });

  test.each([10_000, 90_000])("a blank page does not make replies of %d ms look queued", async (ms) => {
    const { lane } = await play(400, (item) => after(item === 0 ? 500 : ms, answer));
    expect(lane.window).toBe(128);
  });

  test("replies of very different lengths are not taken for a queue", async () => {
    const { ask, seen } = provider({ latency: 60_000, jitter: 58_000 });
    await play(1000, ask);
    expect(seen.peak).toBe(128);
  });
});

describe("failures", () => {
  test.each([0.1, 0.3])("scattered faults (%d) are retried and not taken for a limit", async (faults) => {
    const { answered, ms, lane } = await play(1000, provider({ cap: 20, faults }).ask);
    expect(answered).toBe(1000);
    expect(lane.window).toBeGreaterThanOrEqual(20);
    expect(ms / (15_000 / (1 - faults))).toBeLessThan(1.3);
  });

  test("stray refusals at any speed do not bring the lane to a crawl", async () => {
    const { answered, ms } = await play(1000, provider({ cap: 20, strayRefusals: 0.1 }).ask);
    expect(answered).toBe(1000);
    expect(ms).toBeLessThan(50_000);
  });

  test.each(["bad-key", "unknown-model", "no-credit"])("stops at once on %s", async (cause) => {
    const ask = vi.fn(() => after(10, failure(cause)));
    const { lane, replies, states, ms } = await play(500, ask);
    expect(ask).toHaveBeenCalledTimes(4);
    expect(replies.filter((reply) => reply === undefined)).toHaveLength(496);
    expect(states).toEqual([{ kind: "stopped", failure: lane.stopped }]);
    expect([lane.stopped.cause, ms]).toEqual([cause, 10]);
  });

  test("stops when every request is rejected", async () => {
    const ask = vi.fn(() => after(10, failure("rejected")));
    expect((await play(500, ask)).lane.stopped.message).toMatch(/Every request was rejected/);
    expect(ask.mock.calls.length).toBeLessThan(40);
  });

  test("many quick rejections do not stop a model whose slow answers are still to come", async () => {
    const result = await play(200, (item) =>
      item % 10 ? after(10, failure("rejected")) : after(90_000, answer),
    );
    expect([result.answered, result.lane.stopped]).toEqual([20, undefined]);
  });

  test("many quick faults do not stop a model whose slow answers are still to come", async () => {
    let calls = 0;
    const result = await play(100, () =>
      calls++ % 20 ? after(10, failure("server")) : after(90_000, answer),
    );
    expect(result.lane.stopped).toBeUndefined();
  });

  test("a run of items that always fail is not an outage", async () => {
    const result = await play(300, (item) =>
      after(100, item >= 50 && item < 80 ? failure("server") : answer),
    );
    expect(result.answered).toBe(270);
  });

  test.each([1, 5, 1000])("gives up on a total outage within about a minute (%d requests)", async (count) => {
    const ask = vi.fn(() => after(5, failure("network")));
    const { answered, ms, replies } = await play(count, ask);
    expect([answered, replies[0].failure.cause]).toEqual([0, "network"]);
    expect(ms).toBeLessThan(60_000);
    expect(ask.mock.calls.length).toBeLessThan(80);
  });

  test.each([1, 5, 1000])("rides out an outage of 20 seconds (%d requests)", async (count) => {
    const endsAt = performance.now() + 20_000;
    const result = await play(count, () =>
      after(100, performance.now() < endsAt ? failure("server") : answer),
    );
    expect(result.answered).toBe(count);
    expect(result.ms).toBeLessThan(30_000);
  });

  test("rides out a gateway that reports timeouts at once", async () => {
    const endsAt = performance.now() + 20_000;
    const result = await play(5, () => after(100, performance.now() < endsAt ? failure("timeout") : answer));
    expect(result.answered).toBe(5);
  });

  test("a server that never replies is given up within two rounds of timeouts", async () => {
    const { lane, ms } = await play(100, () => after(600_000, failure("timeout")));
    expect(lane.stopped.cause).toBe("timeout");
    expect(ms).toBeLessThanOrEqual(1_200_000);
  });

  test.each([1, 500])("gives up on endless refusals after minutes (%d requests)", async (count) => {
    const ask = vi.fn(() => after(5, failure("rate-limit")));
    const { lane, ms } = await play(count, ask);
    expect(lane.stopped.cause).toBe("rate-limit");
    expect(ms).toBeGreaterThan(120_000);
    expect(ms).toBeLessThan(240_000);
    expect(ask.mock.calls.length).toBeLessThan(100);
  });

  test("does not wait for hours", async () => {
    const { lane, ms } = await play(50, () => after(5, failure("rate-limit", { retryAfterMs: 7_200_000 })));
    expect([lane.stopped.message, ms]).toEqual([expect.stringContaining("120 minutes"), 5]);
  });

  test("a reply that a proxy cuts off after a minute is paid for only three times", async () => {
    const ask = vi.fn(() => after(60_000, { ...failure("network"), isLost: true }));
    await play(1, ask);
    expect(ask).toHaveBeenCalledTimes(3);
  });

  test("a failure that was billed is tried only three times", async () => {
    const ask = vi.fn(() => after(5, { ...failure("server"), usage: { inputTokens: 900 } }));
    await play(1, ask);
    expect(ask).toHaveBeenCalledTimes(3);
  });
});

describe("the queue", () => {
  test("is first in, first out, and a retry keeps its place", async () => {
    const order = [];
    await play(4, (item) => after(500, order.push(item) === 1 ? failure("server") : answer), {
      concurrency: 1,
    });
    expect(order).toEqual([0, 1, 0, 2, 3]);
  });

  test("on abort, keeps what is in flight, ends retries and sends nothing more", async () => {
    const abort = new AbortController();
    const lane = newLane({ concurrency: 1, signal: abort.signal });
    const unsent = vi.fn();
    const sends = [
      lane.send(() => after(1, failure("server"))),
      lane.send(() => after(50, answer)),
      lane.send(unsent),
    ];
    await vi.advanceTimersByTimeAsync(10);
    const room = lane.room();
    expect(room).toBeInstanceOf(Promise);
    abort.abort();
    await room;
    await vi.runAllTimersAsync();
    expect(await Promise.all([...sends, lane.send(unsent)])).toEqual([
      failure("server"),
      answer,
      undefined,
      undefined,
    ]);
    expect(unsent).not.toHaveBeenCalled();
  });

  test("an attempt that throws frees its slot", async () => {
    const lane = newLane({ concurrency: 1 });
    const thrown = lane.send(() => {
      throw new Error("disk full");
    });
    const next = lane.send(async () => answer);
    await expect(thrown).rejects.toThrow("disk full");
    expect(await next).toBe(answer);
  });

  test("attempts that send nothing use none of the quota", async () => {
    const { ask } = provider({ perMinute: 60 });
    const { replies, ms } = await play(500, async (item) => (item < 70 ? ask() : undefined));
    expect(replies.filter((reply) => reply === undefined)).toHaveLength(430);
    expect(ms).toBeLessThan(15_000);
  });
});
