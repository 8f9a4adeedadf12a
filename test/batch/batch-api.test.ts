import { describe, expect, onTestFinished, test } from "vitest";
import { batchApiFor } from "../../src/models/batch/batch-api.ts";
import { resolveModel } from "../../src/models/catalogue.ts";
import { BATCH_KEY, batchServer } from "../support/batch-server.ts";
import { serve } from "../support/servers.ts";

const image = {
  mediaType: "image/png",
  width: 1,
  height: 1,
  bytes: 6,
  changes: [],
  base64: Buffer.from("c2Nhbm5k"),
};
const requestFor = (id, settings = { maxOutputTokens: 500 }) => ({
  parts: [{ text: `Read "Zürich"\n${id}` }, { image }],
  sharedParts: 0,
  settings,
});
const IDS = ["a", "b", "__proto__"];
const startsBatch = ({ method, url }) => method === "POST" && /(batches|jobs|Content)$/.test(url);
const outage = { status: 503, body: { error: { message: `Down. ${BATCH_KEY}` } } };

async function setUp(modelId, answer = ({ id }) => `text of ${id}\u2028.`) {
  const server = await batchServer({ answer });
  const model = resolveModel(modelId, { endpoints: {}, env: server.env });
  onTestFinished(() => model.close());
  const api = batchApiFor(model, { signal: new AbortController().signal, settleMs: 1 });
  const encode = (ids) => Promise.all(ids.map((id) => api.encode(id, requestFor(id))));
  const submit = async (token, ids = IDS) => api.submit(await encode(ids), token);
  async function collect(batchId) {
    const lines = await encode(IDS);
    const replies = new Map();
    for await (const { id, reply } of api.results(
      batchId,
      new Map(IDS.map((id, at) => [id, lines[at].sent])),
    )) {
      expect(replies.has(id)).toBe(false);
      replies.set(id, reply);
    }
    return IDS.map((id) => replies.get(id));
  }
  return { server, model, api, submit, collect };
}

describe.each([
  "openai/gpt-5-mini",
  "anthropic/claude-haiku-4-5",
  "gemini/gemini-2.5-flash",
  "mistral/mistral-small-latest",
])("%s", (modelId) => {
  test("sends the bodies of direct requests, and matches the results by id", async () => {
    const { server, model, api, submit, collect } = await setUp(modelId);
    const { id } = await submit("t1");
    const direct = await model.prepare(requestFor("b"));
    expect(server.batches[0].requests[1]).toEqual({ id: "b", body: JSON.parse(Buffer.concat(direct.body)) });
    expect(await api.poll(id)).toEqual({ outcome: undefined, done: 0, total: 3 });
    await expect(collect(id)).rejects.toThrow(/not finished/);
    server.end();
    expect(await api.poll(id)).toEqual({ outcome: "completed", done: 3, total: 3 });
    const usage = { inputTokens: 100, outputTokens: 10 };
    expect(await collect(id)).toMatchObject(
      IDS.map((item) => ({ kind: "answered", text: `text of ${item}\u2028.`, usage, sent: direct.sent })),
    );
  });

  test("a rejected request is failed with its reason, and the others are kept", async () => {
    const { server, submit, collect } = await setUp(modelId, ({ id }) => (id === "b" ? undefined : "ok"));
    const { id } = await submit("t1");
    server.end();
    const failure = { cause: "rejected", message: expect.stringContaining("image is not valid") };
    expect(await collect(id)).toMatchObject([{ text: "ok" }, { failure }, { text: "ok" }]);
  });

  test("an expired batch keeps what was answered and fails the rest", async () => {
    const { server, api, submit, collect } = await setUp(modelId);
    const { id } = await submit("t1");
    server.end("expired", { ran: 1 });
    expect((await api.poll(id)).outcome).toBe("expired");
    const expired = { failure: { message: expect.stringContaining("expired") } };
    const first = modelId.startsWith("gemini") ? expired : { kind: "answered" };
    expect(await collect(id)).toMatchObject([first, expired, expired]);
  });

  test.each([outage, { body: "<html>Sign in to the network</html>" }])(
    "results that cannot be downloaded are an error, not failed requests",
    async (reply) => {
      const { server, submit, collect } = await setUp(modelId);
      const { id } = await submit("t1");
      server.end();
      server.intercept = ({ url }, handle) => (/content|results|download/.test(url) ? reply : handle());
      const error = await collect(id).catch((thrown) => thrown);
      expect(error.failure.cause).toBe("server");
      expect(error.message).not.toContain(BATCH_KEY);
    },
  );

  test("a batch whose confirmation was lost is found among others, on any page", async () => {
    const { server, api, submit } = await setUp(modelId);
    server.intercept = async (request, handle) => {
      const reply = await handle();
      return startsBatch(request) ? outage : reply;
    };
    expect((await submit("lost")).kind).toBe("unknown");
    server.intercept = undefined;
    for (const other of ["x", "y", "z"]) await submit(other, ["a", "b", other]);
    const whileRunning = await api.find("lost", Date.now(), IDS);
    expect(whileRunning.kind).toBe(modelId.startsWith("anthropic") ? "unknown" : "found");
    server.end();
    expect(await api.find("lost", Date.now(), IDS)).toEqual({
      kind: "found",
      id: expect.stringMatching(/b0$/),
    });
  });

  test("a batch is absent only if the whole list was read without it", async () => {
    const { server, api, submit } = await setUp(modelId);
    expect(await api.find("never", Date.now(), IDS)).toEqual({ kind: "absent" });
    const { id } = await submit("earlier");
    expect(await api.find("never", Date.now(), IDS, [id])).toEqual({ kind: "absent" });
    for (const reply of [outage, { body: { status: "maintenance" } }]) {
      server.intercept = () => reply;
      expect((await api.find("never", Date.now(), IDS, [id])).kind).toBe("unknown");
    }
  });

  test("a batch that is listed late is still found", async () => {
    const { server, api, submit } = await setUp(modelId);
    await submit("late");
    server.end();
    server.intercept = () => {
      server.intercept = undefined;
      return { body: modelId.startsWith("gemini") ? {} : { data: [] } };
    };
    expect((await api.find("late", Date.now(), IDS)).kind).toBe("found");
  });

  test("a refused submission is known not to have started", async () => {
    const { server, submit } = await setUp(modelId);
    server.intercept = (request, handle) => (startsBatch(request) ? { status: 402, body: {} } : handle());
    expect(await submit("t1")).toMatchObject({ kind: "not-submitted", failure: { cause: "no-credit" } });
    expect(server.kept()).toBe(0);
  });

  test("a batch that is gone is not taken for an unknown model", async () => {
    const { api } = await setUp(modelId);
    await expect(api.poll("b7")).rejects.toMatchObject({ failure: { cause: "rejected", status: 404 } });
  });
});

test("a failed upload starts nothing", async () => {
  const { server, submit } = await setUp("openai/gpt-5-mini");
  server.intercept = () => outage;
  expect((await submit("t1")).kind).toBe("not-submitted");
});

test("a batch that fails as a whole gives its reason to every request", async () => {
  const { server, submit, collect } = await setUp("openai/gpt-5-mini");
  const { id } = await submit("t1");
  server.end("failed");
  for (const { failure } of await collect(id)) expect(failure.message).toContain("Too many tokens");
});

test("neither key nor scans follow an upload address on another server", async () => {
  const elsewhere = await serve(() => ({ body: {} }));
  const { server, submit } = await setUp("google/gemini-2.5-flash");
  server.intercept = () => ({ headers: { "x-goog-upload-url": elsewhere.url }, body: "" });
  expect((await submit("t1")).kind).toBe("not-submitted");
  expect(elsewhere.requests).toEqual([]);
});

test("Claude requests with a temperature go in a batch of their own, under the version that takes it", async () => {
  const { server, api } = await setUp("anthropic/claude-haiku-4-5");
  const warm = await api.encode("a", requestFor("a", { temperature: 0.5 }));
  await expect(api.submit([warm, await api.encode("b", requestFor("b"))], "t1")).rejects.toThrow(/one group/);
  await api.submit([warm], "t1");
  expect(server.requests.map(({ headers }) => headers["anthropic-version"])).toEqual(["2023-06-01"]);
});

test("a model of the Responses API is batched under that path", async () => {
  const { server, submit } = await setUp("openai/gpt-5-pro");
  await submit("t1");
  const [upload, start] = server.requests;
  expect(String(upload.raw)).toContain('"url":"/v1/responses"');
  expect(start.body.endpoint).toBe("/v1/responses");
});

test("other providers have no batch API", () => {
  const access = { endpoints: { lab: "http://127.0.0.1:1/v1" }, env: {} };
  for (const id of ["lab/any", "openrouter/openai/gpt-5", "mistral/mistral-ocr-latest"])
    expect(batchApiFor(resolveModel(id, access), { signal: new AbortController().signal })).toBeUndefined();
});
