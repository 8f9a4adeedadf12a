import { completion, serve } from "./servers.ts";

// SYNTHETIC: the batch APIs of OpenAI, Anthropic, Gemini and Mistral as their documentation describes
// them. No part of it was recorded from a live service.

export const BATCH_KEY = "test-batch-key-0123456789";
const PAGE = 2;
const REFUSAL = { message: "The image is not valid." };

const STATES = {
  openai: { running: "in_progress", completed: "completed", expired: "expired", failed: "failed" },
  mistral: { running: "RUNNING", completed: "SUCCESS", expired: "TIMEOUT_EXCEEDED", failed: "FAILED" },
  google: { running: "RUNNING", completed: "SUCCEEDED", expired: "EXPIRED", failed: "FAILED" },
};

function fileRow(id, result) {
  if (result === "expired")
    return { custom_id: id, response: null, error: { code: "batch_expired", message: "The batch expired." } };
  const response =
    result === "invalid"
      ? { status_code: 400, body: { error: REFUSAL } }
      : { status_code: 200, ...completion(result.text) };
  return { custom_id: id, response, error: null };
}

function anthropicRow(id, result) {
  if (result === "expired") return { custom_id: id, result: { type: "expired" } };
  const error = { type: "error", error: { type: "invalid_request_error", ...REFUSAL } };
  if (result === "invalid") return { custom_id: id, result: { type: "errored", error } };
  const content = [{ type: "text", text: result.text }];
  const message = {
    model: "served-model",
    content,
    stop_reason: "end_turn",
    usage: { input_tokens: 100, output_tokens: 10 },
  };
  return { custom_id: id, result: { type: "succeeded", message } };
}

function geminiRow(key, result) {
  if (result === "invalid") return { key, error: { code: 3, ...REFUSAL } };
  const candidates = [{ content: { parts: [{ text: result.text }] }, finishReason: "STOP" }];
  const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10 };
  return { key, response: { candidates, usageMetadata, modelVersion: "served-model" } };
}

const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const asLines = (rows) => ({ body: rows.map((row) => `${JSON.stringify(row)}\n`).join("") });

function describeBatch({ provider, id, state, createdAt, label, file, requests, results }) {
  const number = (kind) =>
    results.filter(([, result]) => (result.text === undefined ? result : "ok") === kind).length;
  const [total, ok, invalid, expired] = [requests.length, number("ok"), number("invalid"), number("expired")];
  const status = STATES[provider]?.[state];
  const [output, error] = [ok ? `${id}-output` : null, invalid + expired ? `${id}-error` : null];
  const errors = state === "failed" ? [{ message: "Too many tokens are queued." }] : [];
  const common = { id, status, created_at: Math.floor(createdAt / 1000), metadata: label };
  const created = new Date(createdAt).toISOString();
  if (provider === "openai") {
    const request_counts = { total, completed: ok, failed: invalid + expired };
    return {
      ...common,
      input_file_id: file,
      output_file_id: output,
      error_file_id: error,
      errors: { data: errors },
      request_counts,
    };
  }
  if (provider === "mistral")
    return {
      ...common,
      input_files: [file],
      output_file: output,
      error_file: error,
      errors,
      total_requests: total,
      completed_requests: results.length,
    };
  if (provider === "anthropic") {
    const request_counts = {
      processing: total - results.length,
      succeeded: ok,
      errored: invalid,
      canceled: 0,
      expired,
    };
    return {
      id,
      processing_status: state === "running" ? "in_progress" : "ended",
      created_at: created,
      request_counts,
    };
  }
  const batchStats = {
    requestCount: `${total}`,
    successfulRequestCount: `${ok}`,
    failedRequestCount: `${invalid}`,
  };
  return {
    name: `batches/${id}`,
    metadata: {
      displayName: label,
      state: `BATCH_STATE_${status}`,
      createTime: created,
      batchStats,
      inputConfig: { fileName: file },
    },
    response: state === "completed" ? { responsesFile: `files/${id}` } : undefined,
    error: errors[0],
  };
}

/**
 * Serves all four for one test; `env` points the providers at it. Lists come two to a page, results in reverse.
 * - `answer({ id, body })` gives a request's reply text, or undefined to reject that request.
 * - `batches` holds what was submitted: `{ provider, id, state, requests: [{ id, body }] }`.
 * - `end(state, { ran })` ends the running batches as "completed", "expired" (after `ran` requests) or "failed".
 * - `kept()` counts the uploads that have not been deleted.
 * - `intercept(request, handle)`, if set, answers in the server's place; `handle()` does the usual work.
 */
export async function batchServer({ answer = () => "ok", endsAtOnce = false } = {}) {
  const files = new Map();
  let uploads = 0;
  const batches = [];

  function end(state = "completed", { ran = state === "completed" ? Infinity : 0 } = {}) {
    for (const batch of batches.filter((found) => found.state === "running")) {
      const resultOf = (request, index) => {
        if (index >= ran) return "expired";
        const text = answer(request);
        return text === undefined ? "invalid" : { text };
      };
      const results = batch.requests.map((request, index) => [request.id, resultOf(request, index)]);
      Object.assign(batch, {
        state,
        results: state === "failed" && batch.provider !== "anthropic" ? [] : results.reverse(),
      });
    }
  }

  function keep(prefix, text) {
    const name = prefix + uploads++;
    files.set(name, parseLines(text));
    return name;
  }

  function remove(path) {
    const batch = batches.find(({ id }) => path === `/v1/messages/batches/${id}`);
    if (batch) batch.isDeleted = true;
    return batch || files.delete(path.replace(/^\/(v1\/files|v1beta)\//, "")) ? { body: {} } : undefined;
  }

  function create(provider, label, file, lines = files.get(file)) {
    const requests = lines.map((line) => ({
      id: line.custom_id ?? line.key,
      body: line.body ?? line.params ?? line.request,
    }));
    if (new Set(requests.map(({ id }) => id)).size < requests.length)
      return { status: 400, body: { error: { message: "Ids must be unique." } } };
    const batch = {
      provider,
      id: `b${batches.length}`,
      state: "running",
      createdAt: Date.now(),
      label,
      file,
      requests,
      results: [],
    };
    batches.push(batch);
    const body = describeBatch(batch);
    if (endsAtOnce) end();
    return { body };
  }

  function list(provider, query) {
    const all = batches.filter((batch) => batch.provider === provider && !batch.isDeleted).reverse();
    const after = all.findIndex(({ id }) => id === (query.get("after") ?? query.get("after_id")));
    const from = Number(query.get("pageToken") ?? Number(query.get("page")) * PAGE) + after + 1;
    const data = all.slice(from, from + PAGE).map(describeBatch);
    const has_more = from + PAGE < all.length;
    if (provider !== "google") return { body: { data, has_more, total: all.length } };
    return {
      body: {
        operations: data.length ? data : undefined,
        nextPageToken: has_more ? `${from + PAGE}` : undefined,
      },
    };
  }

  async function post(provider, path, { headers, raw, body }) {
    if (path === "/v1/files") {
      const form = await new Response(raw, { headers }).formData();
      if (form.get("purpose") !== "batch")
        return { status: 400, body: { error: { message: "No purpose." } } };
      return { body: { id: keep("file-", await form.get("file").text()) } };
    }
    if (path === "/upload/v1beta/files") {
      const bytes = headers["x-goog-upload-header-content-length"];
      return { headers: { "x-goog-upload-url": `${url}/google/upload/${bytes}` }, body: "" };
    }
    if (path === `/upload/${raw.length}`) return { body: { file: { name: keep("files/f", `${raw}`) } } };
    if (path === "/v1/batches") return create(provider, body.metadata, body.input_file_id);
    if (path === "/v1/batch/jobs") return create(provider, body.metadata, body.input_files[0]);
    if (path === "/v1/messages/batches") return create(provider, undefined, undefined, body.requests);
    if (/^\/v1beta\/models\/[^/]+:batchGenerateContent$/.test(path))
      return create(provider, body.batch.displayName, body.batch.inputConfig.fileName);
    return undefined;
  }

  function get(provider, path, query) {
    if (/\/(batches|batch\/jobs)$/.test(path)) return list(provider, query);
    const [, id, rest] = /\/(b\d+)(.*)$/.exec(path) ?? [];
    const batch = batches.find((found) => found.id === id && found.provider === provider);
    if (!batch || batch.isDeleted) return undefined;
    const rows = (write, keep = () => true) =>
      asLines(batch.results.filter(([, result]) => keep(result)).map((row) => write(...row)));
    if (rest === "-output/content") return rows(fileRow, ({ text }) => text !== undefined);
    if (rest === "-error/content") return rows(fileRow, ({ text }) => text === undefined);
    if (rest === "/results") return rows(anthropicRow);
    if (rest === ":download" && path.startsWith("/download/v1beta/files/")) return rows(geminiRow);
    return rest === "" ? { body: describeBatch(batch) } : undefined;
  }

  async function handle(request) {
    const { pathname, searchParams } = new URL(request.url, url);
    const [, provider, path] = /^\/(\w+)(.*)$/.exec(pathname);
    const header = { anthropic: "x-api-key", google: "x-goog-api-key" }[provider] ?? "authorization";
    if (!request.headers[header]?.endsWith(BATCH_KEY))
      return { status: 401, body: { error: { message: "Wrong key." } } };
    const methods = {
      POST: () => post(provider, path, request),
      GET: () => get(provider, path, searchParams),
      DELETE: () => remove(path),
    };
    const reply = await methods[request.method]();
    return reply ?? { status: 404, body: { error: { message: "Not found." } } };
  }

  const { url, requests } = await serve((request) =>
    (server.intercept ?? handle)(request, () => handle(request)),
  );
  const bases = {
    OPENAI: "openai/v1",
    ANTHROPIC: "anthropic/v1",
    GEMINI: "google/v1beta",
    MISTRAL: "mistral/v1",
  };
  const env = Object.entries(bases).flatMap(([name, path]) => [
    [`${name}_BASE_URL`, `${url}/${path}`],
    [`${name}_API_KEY`, BATCH_KEY],
  ]);
  const kept = () => files.size + batches.filter(({ file, isDeleted }) => !file && !isDeleted).length;
  const server = { url, env: Object.fromEntries(env), requests, batches, end, kept, intercept: undefined };
  return server;
}
