import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeWithShared, shared } from "../support/needs.ts";
import { completion } from "../support/servers.ts";
import { exchange, KEY } from "./support.ts";

const failure = (cause) => ({ kind: "failed", failure: { cause } });
const error = (status, error, headers = {}) => ({ status, headers, body: { error } });
const starting = (text) => ({ kind: "answered", text: expect.stringMatching(new RegExp(`^${text}`)) });

describeWithShared("recorded replies", () => {
  const recorded = (name) => JSON.parse(readFileSync(shared(`corpora/wire/${name}.json`), "utf8"));

  test.each([
    ["openai/chat-reasoning", { usage: { outputTokens: 2320, reasoningTokens: 1792 } }],
    ["openai/chat-cache-1", { usage: { inputTokens: 4020, cacheWriteTokens: 4012, cacheReadTokens: 0 } }],
    ["openai/chat-cache-2", { usage: { inputTokens: 4020, cacheWriteTokens: 0, cacheReadTokens: 4012 } }],
    ["openai/chat-404-model", failure("unknown-model")],
    ["openai/responses-400-model", failure("unknown-model")],
    ["openai/chat-400-unsupported-role", failure("rejected")],
    ["openai/responses-400-parameter", failure("rejected")],
    ["openai/responses-schema", { text: '{"amount":12.34}', usage: { inputTokens: 72, outputTokens: 14 } }],
    ["openai/responses-cache-write", { text: "OK", usage: { inputTokens: 4020, cacheWriteTokens: 4012 } }],
    ["azure/responses-reasoning", { kind: "answered", returnedModel: "gpt-5.5" }],
    ["azure/chat-success", { ...starting("The capital"), returnedModel: "gpt-4o-2024-11-20" }],
    [
      "anthropic/cache-read-and-write",
      { usage: { inputTokens: 1532, cacheReadTokens: 1111, cacheWriteTokens: 418 } },
    ],
    ["anthropic/thinking", starting("Here's how")],
    ["anthropic/400-effort", failure("rejected")],
    ["anthropic/404-model", failure("unknown-model")],
    ["cohere/thinking", starting("Crossing a river")],
    ["cohere/success", { usage: { inputTokens: 1, outputTokens: 9 } }],
    ["mistral/thinking-chunks", { text: "4" }],
    ["mistral/cached", { usage: { inputTokens: 268, cacheReadTokens: 224 } }],
    ["gemini/schema-thinking", { kind: "answered", usage: { outputTokens: 461 } }],
    ["gemini/cached-thinking", { usage: { inputTokens: 3520, cacheReadTokens: 3512, outputTokens: 44 } }],
    ["gemini/truncated-empty", { kind: "truncated", text: "", usage: { outputTokens: 2 } }],
    ["gemini/safety", { kind: "refused", text: "SAFETY" }],
    ["gemini/prompt-blocked-vertex", { kind: "refused" }],
    ["gemini/mock-prompt-blocked", { kind: "refused" }],
    ["gemini/mock-no-content-message", failure("server")],
    ["gemini/mock-400-bad-key", failure("bad-key")],
    ["gemini/mock-429-quota-vertex", failure("rate-limit")],
    ["gemini/404-model", failure("unknown-model")],
    [
      "openrouter/truncated-cache",
      { kind: "truncated", usage: { chargedUsd: 0.01355025 }, details: { host: "Anthropic" } },
    ],
    ["openrouter/stream-error-in-200", { ...failure("rejected"), usage: { inputTokens: 43 } }],
    ["openrouter/429-upstream", failure("rate-limit")],
    ["ollama/schema", { text: '{ "city": "Paris", "country": "France" }' }],
  ])("%s", async (name, expected) => {
    const { status, body } = recorded(name);
    const { reply } = await exchange(name, { status, body }, {}, "key1234");
    expect(reply).toMatchObject(expected);
    expect(JSON.stringify(reply)).not.toContain("key1234");
  });
});

const gemini = (finishReason, usageMetadata) => ({ body: { candidates: [{ finishReason }], usageMetadata } });
const quota = (quotaId) =>
  error(429, {
    message: "Check your quota and billing",
    details: [{ violations: [{ quotaId }] }, { retryDelay: "34s" }],
  });
const claudeUsage = { input_tokens: 9, output_tokens: 0 };

test.each([
  [
    "thoughts are output",
    "google",
    gemini("STOP", { promptTokenCount: 7477, candidatesTokenCount: 2060, thoughtsTokenCount: 1939 }),
    { usage: { outputTokens: 3999 } },
  ],
  [
    "recitation is a paid refusal",
    "google",
    gemini("RECITATION", { promptTokenCount: 9 }),
    { kind: "refused", usage: { inputTokens: 9 } },
  ],
  ["a daily quota stops the model", "google", quota("RequestsPerDayPerProject"), failure("no-credit")],
  [
    "a quota per minute is waited for",
    "google",
    quota("RequestsPerMinute"),
    { ...failure("rate-limit"), limits: { retryAfterMs: 34000 } },
  ],
  [
    "an unknown ending is no success",
    "openai",
    completion("half", { finish: "novel" }),
    { ...failure("server"), usage: { inputTokens: 100 } },
  ],
  [
    "a refusal in the message",
    "openai",
    { body: { choices: [{ finish_reason: "stop", message: { refusal: "No." } }] } },
    { kind: "refused", text: "No." },
  ],
  [
    "a refusal as 400",
    "openai",
    error(400, { code: "invalid_prompt", message: "Flagged" }),
    { kind: "refused" },
  ],
  [
    "a refusal as 400",
    "azure",
    error(400, { code: "content_filter", message: "Filtered" }),
    { kind: "refused" },
  ],
  [
    "a refusal as 400",
    "anthropic",
    error(400, { message: "Output blocked by content filtering policy" }),
    { kind: "refused" },
  ],
  [
    "an outright refusal is free",
    "anthropic",
    { body: { stop_reason: "refusal", content: [], usage: claudeUsage } },
    { kind: "refused", usage: { chargedUsd: 0 } },
  ],
  ["no credit as 429", "openai", error(429, { code: "insufficient_quota" }), failure("no-credit")],
  [
    "no credit as 400",
    "anthropic",
    error(400, { message: "You have reached your API usage limits" }),
    failure("no-credit"),
  ],
  [
    "a spend limit",
    "anthropic",
    error(429, { details: { error_code: "enforced_spend_limit_reached" } }),
    failure("no-credit"),
  ],
  ["overload passes", "anthropic", error(529, { type: "overloaded_error" }), failure("server")],
  ["a budget as 401", "scicore", error(401, { type: "budget_exceeded" }), failure("no-credit")],
  [
    "a 402 that passes",
    "openrouter",
    error(402, { metadata: { limit_source: "openrouter_in_flight_budget" } }),
    failure("rate-limit"),
  ],
  [
    "an error inside a 200",
    "openrouter",
    error(200, { code: 502, message: "Upstream died" }),
    failure("server"),
  ],
  [
    "a gateway's charge",
    "stanford",
    { ...completion("ok"), headers: { "x-litellm-response-cost": "0.02" } },
    { usage: { chargedUsd: 0.02 } },
  ],
  ["half a body", "lab", { body: '{"choices":[{"mess' }, failure("network")],
  ["a body without choices", "lab", { body: {} }, failure("server")],
  ["a proxy's error page", "lab", { status: 504, body: "<html>Gateway Time-out</html>" }, failure("timeout")],
])("synthetic: %s (%s)", async (_, provider, response, expected) => {
  const { reply, requests } = await exchange(`${provider}/m`, response);
  expect(reply).toMatchObject(expected);
  expect(requests).toHaveLength(1);
});

test.each([
  [
    { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } },
    { kind: "truncated", text: "" },
  ],
  [
    { status: "completed", output: [{ type: "message", content: [{ refusal: "No." }] }] },
    { kind: "refused", text: "No." },
  ],
  [{ status: "failed", error: { code: "server_error", message: "Oops." } }, failure("server")],
  [{ status: "in_progress" }, failure("server")],
])("how a reply of the Responses API ends: %j", async (body, expected) => {
  const usage = { input_tokens: 9, output_tokens: 5 };
  const { reply } = await exchange("openai/o3-pro", { body: { object: "response", usage, ...body } });
  expect(reply).toMatchObject({ ...expected, usage: { inputTokens: 9, outputTokens: 5 } });
});

test("usage that a server did not count is unknown", async () => {
  expect((await exchange("lab/m", completion("ok", { input: 0, output: 0 }))).reply.usage).toBeUndefined();
});

test("rate limits are read from successes too", async () => {
  const headers = {
    "x-ratelimit-limit-requests": "500",
    "x-ratelimit-remaining-requests": "0",
    "x-ratelimit-reset-requests": "6m0.5s",
    "anthropic-ratelimit-tokens-remaining": "9",
    "anthropic-ratelimit-tokens-reset": "2020-01-01T00:00:00Z",
  };
  expect((await exchange("lab/m", { ...completion("ok"), headers })).reply.limits).toEqual({
    requests: { limit: 500, remaining: 0, resetMs: 360_500 },
    tokens: { remaining: 9, resetMs: 0 },
  });
});

test.each([
  ["whole", error(401, { message: `Bad key ${KEY}.` })],
  ["masked", error(401, { message: `Incorrect key: ${KEY.slice(0, 11)}****${KEY.slice(-4)}.` })],
  ["cut short", error(500, { message: `at Bearer ${KEY.slice(0, 14)}` })],
  ["in an answer", completion(`Your key is ${KEY}`)],
  ["in a refusal", error(400, { code: "invalid_prompt", message: `for ...${KEY.slice(-4)}` })],
])("a key echoed %s is taken out", async (_, response) => {
  const text = JSON.stringify((await exchange("openai/m", response)).reply);
  expect(text).toContain("[key]");
  expect(text).not.toMatch(/Zq8|65Ka/);
});

test.each(["EMPTY", "1234", "not-needed"])("the dummy key %s does not change an answer", async (key) => {
  expect((await exchange("lab/m", completion(`No. ${key}`), {}, key)).reply.text).toBe(`No. ${key}`);
});
