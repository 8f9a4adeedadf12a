import { expect, test } from "vitest";
import { priceOverride } from "../../src/benchmark/project-file.ts";
import { loadPrices } from "../../src/models/prices.ts";
import { estimateInputTokens, outputCap } from "../../src/models/token-estimate.ts";
import { offline } from "./support.ts";

const tokens = { inputTokens: 1000, outputTokens: 100 };
async function usd(id, usage, { overrides = {}, day = "2026-12-01", batch = false } = {}) {
  const cost = loadPrices(overrides).costOf(offline(id), usage, { at: new Date(day), batch });
  return cost.usd === null ? null : Number(cost.usd.toFixed(9));
}

test.each([
  ["reasoning is billed once", "openai/gpt-5-mini", { ...tokens, reasoningTokens: 80 }, 0.00045],
  [
    "cached tokens",
    "anthropic/claude-sonnet-4-5",
    { inputTokens: 1532, cacheReadTokens: 1111, cacheWriteTokens: 418, outputTokens: 33 },
    0.0024048,
  ],
  ["a long prompt's tier", "gemini/gemini-2.5-pro", { inputTokens: 300_000, outputTokens: 1000 }, 0.765],
  ["pages", "mistral/mistral-ocr-latest", { pages: 10 }, 0.04],
  ["pages not counted", "mistral/mistral-ocr-latest", tokens, null],
  ["a stated charge", "openrouter/openai/gpt-4o", { ...tokens, chargedUsd: 0.5 }, 0.5],
  ["an unlisted model", "openai/gpt-5-foo", tokens, null],
  ["a model that only resembles a listed one", "cohere/command-a-vision-07-2025", tokens, null],
  ["an unlisted size of a listed model", "google/gemini-3.8-flash-lite", tokens, null],
  ["unknown usage", "openai/gpt-5-mini", undefined, null],
  ["half-known usage", "openai/gpt-5-mini", { inputTokens: 5 }, null],
  ["the user's endpoint", "lab/gpt-4o", tokens, null],
  ["a local server", "ollama/qwen3-vl", undefined, 0],
  ["a local server's cloud model", "ollama/qwen3-vl:235b-cloud", tokens, null],
])("cost: %s", async (_, id, usage, expected) => {
  expect(await usd(id, usage)).toBe(expected);
});

test("listed prices are those of the day, and half in a batch", async () => {
  expect(await usd("openai/o3", tokens, { day: "2025-05-01" })).toBe(0.014);
  expect(await usd("openai/o3", tokens, { day: "2025-07-01", batch: true })).toBe(0.0014);
});

test("the project's price goes before a stated charge, from its date on and under any alias", async () => {
  const overrides = {
    "genai/m": [
      { date: "2026-06-01", input: 2, output: 0 },
      { date: "2026-01-01", input: 1, output: 0 },
    ],
  };
  const on = (day) => usd("google/m", { ...tokens, chargedUsd: 9 }, { overrides, day });
  expect(await Promise.all(["2025-12-31", "2026-05-31", "2026-06-01"].map(on))).toEqual([9, 0.001, 0.002]);
});

test("the rate used is given with the cost", async () => {
  const prices = loadPrices({ "lab/m": { input: 1, output: 2 } });
  expect(prices.costOf(offline("lab/m"), tokens, { at: new Date() }).rate).toEqual({
    source: "project",
    input: 1,
    output: 2,
  });
  expect([prices.knows(offline("lab/m")), prices.knows(offline("lab/other"))]).toEqual([true, false]);
});

test("half a price is refused", () => {
  const accepts = (price) => priceOverride.safeParse(price).success;
  expect([{ input: 1 }, {}, { page: 0.01 }].map(accepts)).toEqual([false, false, true]);
});

test.each([
  ["openai/gpt-4o", undefined, 1105],
  ["openai/gpt-5.4", undefined, 3000],
  ["openai/gpt-5.6-sol", undefined, 10_296],
  ["openrouter/openai/gpt-5.6-sol", "high", 3000],
  ["anthropic/claude-opus-5", undefined, 4750],
  ["anthropic/claude-haiku-4-5", undefined, 1550],
  ["google/gemini-3.5-flash", undefined, 1120],
  ["mistral/mistral-small-latest", undefined, 2140],
  ["cohere/command-a-vision", undefined, 3328],
])("%s (detail %s) reads an A4 scan in about %i tokens", (id, detail, expected) => {
  const { likely, most } = estimateInputTokens(offline(id), {
    text: "",
    images: [{ width: 2480, height: 3508 }],
    detail,
  });
  expect(likely / expected).toBeCloseTo(1, 1);
  expect(most).toBeGreaterThan(expected);
});

test("the output cap is the declared one, the model's own, or unknown", () => {
  expect(outputCap(offline("lab/m"), { maxOutputTokens: 9 })).toBe(9);
  expect(
    ["anthropic/claude-opus-5", "openai/gpt-4o", "lab/m"].map((id) => outputCap(offline(id), {})),
  ).toEqual([32_000, 16_384, undefined]);
});
