import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { shared } from "./needs.ts";

/**
 * A loopback server that lives for one test. `respond(request)` returns `{ status, headers, body }`;
 * a request has `method`, `url`, `headers`, `raw` and, if it is JSON, `body`.
 */
export async function serve(respond) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const raw = await buffer(incoming).catch(() => undefined);
    if (raw === undefined) return;
    const { method, url, headers } = incoming;
    const isJson = raw.length > 0 && /json/.test(headers["content-type"] ?? "");
    const request = { method, url, headers, raw, body: isJson ? JSON.parse(raw.toString()) : undefined };
    requests.push(request);
    const reply = await respond(request);
    outgoing.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    outgoing.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A reply for `serve` in the shape of OpenAI's Chat Completions. */
export function completion(content, { finish = "stop", input = 100, output = 10 } = {}) {
  const message = {
    role: "assistant",
    content: typeof content === "string" ? content : JSON.stringify(content),
  };
  return {
    body: {
      id: "chatcmpl-test",
      model: "served-model",
      choices: [{ index: 0, message, finish_reason: finish }],
      usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    },
  };
}

/** Starts `../shared/tools/standin.mjs` with `flags`, for one test. */
export async function standin(...flags) {
  const child = spawn(process.execPath, [shared("tools/standin.mjs"), ...flags]);
  onTestFinished(() => child.kill());
  const url = String((await once(child.stdout, "data"))[0]).trim();
  return { url, stats: async () => (await fetch(`${url}/stats`)).json() };
}
