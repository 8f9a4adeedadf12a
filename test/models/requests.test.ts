import fc from "fast-check";
import { expect, test } from "vitest";
import { builtInProvider } from "../../src/models/catalogue.ts";
import { layOut } from "../../src/models/request-body.ts";
import { completion, serve } from "../support/servers.ts";
import { exchange, image, KEY, modelAt, never, objectSchema, offline, requestWith } from "./support.ts";

const schema = objectSchema({ title: { type: ["string", "null"], description: "As printed" } });
const sentTo = (id, changes) => exchange(id, completion("ok"), changes);
const BEARER = ["authorization", `Bearer ${KEY}`];
const CHAT = "/v1/chat/completions";
const PROVIDERS = [
  ["openai/gpt-4o", CHAT, BEARER, '"max_completion_tokens":777'],
  ["openai/gpt-5-pro", "/v1/responses", BEARER, '"max_output_tokens":777'],
  ["azure/gpt-5.1-codex-max", "/openai/v1/responses", ["api-key", KEY], '"max_output_tokens":777'],
  ["azure/mine", `/openai${CHAT}`, ["api-key", KEY], '"max_completion_tokens":777'],
  ["anthropic/claude-haiku-4-5", "/v1/messages", ["x-api-key", KEY], '"max_tokens":777'],
  [
    "gemini/gemini-2.5-pro",
    "/v1beta/models/gemini-2.5-pro:generateContent",
    ["x-goog-api-key", KEY],
    '"maxOutputTokens":777',
  ],
  ["cohere/command-a-vision", "/v2/chat", BEARER, '"max_tokens":777'],
  ["openrouter/openai/gpt-5", `/api${CHAT}`, BEARER, '"max_tokens":777'],
  ...["mistral", "scicore", "stanford", "deepseek", "ollama", "vllm", "llamacpp", "lmstudio", "lab"].map(
    (name) => [`${name}/m`, CHAT, BEARER, '"max_tokens":777'],
  ),
];

test.each(PROVIDERS)(
  "%s is sent its key, the scan, the schema and the cap",
  async (id, path, [header, value], cap) => {
    const scan = image();
    const parts = [{ text: "Read it." }, { image: scan }];
    const { url, headers, raw } = await sentTo(id, { parts, schema, settings: { maxOutputTokens: 777 } });
    expect([url, headers[header]]).toEqual([path, value]);
    for (const piece of [cap, String(scan.base64), "As printed", "You read scans."])
      expect(String(raw)).toContain(piece);
    expect(String(raw)).not.toMatch(/temperature|effort|thinking/);
  },
);

test.each([
  "openai/gpt-6-sol",
  "anthropic/claude-opus-5",
  "google/gemini-3.5-flash",
  "google/gemma-3",
  "mistral/m",
  "cohere/m",
  "ollama/m",
])("%s: a spliced body is byte for byte what the SDK makes of the real texts and images", async (id) => {
  const model = offline(id);
  const text = fc.string({ unit: "binary" }).map((tail) => `"$&\\\n${tail}`);
  const part = fc.oneof(
    text.map((text) => ({ text })),
    fc.integer({ min: 1, max: 900 }).map((bytes) => ({ image: image(bytes) })),
  );
  const property = fc.asyncProperty(
    text,
    fc.array(part, { minLength: 1, maxLength: 3 }),
    async (system, parts) => {
      const request = requestWith({ system, parts, schema });
      const whole = await layOut(
        builtInProvider(model.provider),
        model.name,
        request,
        (part) => part.text ?? String(part.image.base64),
      );
      expect(String(Buffer.concat((await model.prepare(request)).body))).toBe(whole.json);
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

test("what is recorded is what went out, without prompt, scan or schema", async () => {
  const settings = { temperature: 0, effort: "none", detail: "high", options: { seed: 7 } };
  const { reply, body } = await sentTo("openai/gpt-5.2", { schema, settings });
  const onWire = { temperature: 0, reasoning_effort: "none", store: false, seed: 7 };
  expect(body).toMatchObject({ ...onWire, response_format: { json_schema: { strict: true, schema } } });
  expect(body.messages[1].content[1].image_url.detail).toBe("high");
  expect(reply.sent).toEqual({ ...onWire, detail: "high", schemaMode: "strict" });
  expect(reply.returnedModel).toBe("served-model");
});

test.each([
  ["openai/gpt-5-mini", { temperature: 0.5 }, /no temperature/],
  ["openai/gpt-4o", { effort: "low" }, /no effort/],
  ["openai/o3-deep-research", {}, /searching the web/],
  ["anthropic/claude-opus-5", { temperature: 0 }, /no temperature/],
  ["anthropic/claude-haiku-4-5", { effort: "high", maxOutputTokens: 2000 }, /above that/],
  ["google/gemini-4-argon", { temperature: 0 }, /ignores/],
  ["mistral/m", { effort: "low" }, /none, high/],
  ["vllm/m", { detail: "high" }, /no detail/],
  ["lab/m", { options: { max_tokens: 5 } }, /maxOutputTokens/],
  ["lab/m", { options: { n: 5 } }, /"n"/],
])("%s with %j is stopped before it is asked", (id, settings, message) => {
  expect(modelAt("http://127.0.0.1:1", id).obstacles(settings)).toEqual([expect.stringMatching(message)]);
});

test.each([
  ["anthropic/claude-haiku-4-5", { thinking: { type: "enabled", budget_tokens: 2048 }, max_tokens: 32000 }],
  ["anthropic/claude-opus-5", { thinking: { type: "adaptive" }, output_config: { effort: "low" } }],
  ["google/gemini-2.5-flash", { generationConfig: { thinkingConfig: { thinkingBudget: 2048 } } }],
  ["google/gemini-3.5-flash", { generationConfig: { thinkingConfig: { thinkingLevel: "LOW" } } }],
  ["openrouter/x/y", { reasoning: { effort: "low" }, provider: { require_parameters: true } }],
])("%s is sent the effort in its own dialect", async (id, expected) => {
  expect((await sentTo(id, { settings: { effort: "low" } })).body).toMatchObject(expected);
});

test("the Responses API is sent settings in its own dialect, and keeps nothing", async () => {
  const settings = { effort: "high", detail: "low" };
  const { body, reply } = await sentTo("openai/gpt-5.6-pro", { schema, settings });
  expect(body).toMatchObject({
    reasoning: { effort: "high" },
    text: { format: { strict: true, schema } },
    store: false,
  });
  expect(body.input[1].content).toMatchObject([
    { type: "input_text", prompt_cache_breakpoint: { mode: "explicit" } },
    { type: "input_image", detail: "low" },
  ]);
  expect(reply.sent).not.toHaveProperty("input");
});

test("Anthropic's older version is used only for a temperature", async () => {
  const warm = await sentTo("anthropic/claude-haiku-4-5", { settings: { temperature: 0.3 } });
  expect([warm.headers["anthropic-version"], warm.body.temperature]).toEqual(["2023-06-01", 0.3]);
  expect((await sentTo("anthropic/claude-haiku-4-5")).headers["anthropic-version"]).toBe("2026-10-21");
});

test.each([
  ["openai/gpt-5.6-sol", "prompt_cache_breakpoint"],
  ["anthropic/claude-opus-5", "cache_control"],
  ["openrouter/anthropic/claude-opus-5", "cache_control"],
])("%s caches the shared prompt and never the scan", async (id, mark) => {
  const { body } = await sentTo(id);
  expect(body.messages.at(-1).content.map((part) => mark in part)).toEqual([true, false]);
  expect(body.prompt_cache_options?.mode).toBe(id.startsWith("openai") ? "explicit" : undefined);
  const unshared = (await sentTo(id, { sharedParts: 0 })).body;
  expect(JSON.stringify(unshared.messages.at(-1))).not.toContain(mark);
  expect(JSON.stringify(unshared.system ?? unshared.messages[0])).toContain(mark);
});

const manyFields = (amount, type) =>
  objectSchema(
    Object.fromEntries(Array.from({ length: amount }, (_, at) => [`f${at}`, { type: [type, "null"] }])),
  );

test("Claude is never sent more than 16 unions", async () => {
  const ask = (schema) => sentTo("anthropic/claude-opus-5", { schema });
  const unionsIn = ({ body }) => JSON.stringify(body.output_config.format.schema).split("anyOf").length - 1;
  expect(unionsIn(await ask(manyFields(16, "string")))).toBe(16);
  expect(unionsIn(await ask(manyFields(17, "string")))).toBe(0);
  const { body } = await ask(manyFields(17, "number"));
  expect(body.output_config).toBeUndefined();
  expect(body.system[0].text).toContain('"f16"');
});

test("Azure and Cohere are sent no bounds, but a field may be named like one", async () => {
  const bounded = objectSchema({ pattern: { type: "number", minimum: 0 } });
  const expected = objectSchema({ pattern: { type: "number", description: "(minimum: 0)" } });
  expect((await sentTo("azure/m", { schema: bounded })).body.response_format.json_schema.schema).toEqual(
    expected,
  );
  expect((await sentTo("cohere/m", { schema: bounded })).body.response_format.json_schema).toEqual(expected);
  expect((await sentTo("azure/m", { schema: manyFields(101, "string") })).reply.sent.schemaMode).toBe(
    "loose",
  );
});

test("a gateway's cache is skipped, also when it hides behind the user's own endpoint", async () => {
  expect((await sentTo("stanford/m")).body.cache).toEqual({ "no-cache": true });
  const { url } = await serve(({ body }) => ({
    ...completion("ok"),
    headers: { "x-litellm-call-id": "1", ...(!body.cache && { "x-litellm-cache-key": "hit" }) },
  }));
  const model = modelAt(url, "lab/m");
  expect((await model.ask(requestWith(), never)).failure.cause).toBe("server");
  expect((await model.ask(requestWith(), never)).kind).toBe("answered");
});

test("too many pages is an error, not a silent cut", async () => {
  const parts = Array.from({ length: 9 }, () => ({ image: image() }));
  const { reply, requests } = await sentTo("mistral/m", { parts });
  expect([reply.failure.cause, requests.length]).toEqual(["rejected", 0]);
});

test("a limit on the whole request is shared among its images, after base64", () => {
  expect(offline("google/gemini-3.5-flash").imageLimits(10).maxEncodedBytes).toBe(1.9e6);
  expect(offline("anthropic/claude-opus-5").imageLimits(1).maxEncodedBytes).toBe(10e6);
});
