import { setMaxListeners } from "node:events";
import { createRequire } from "node:module";
import type * as Undici from "undici";
import type { Failed } from "../answers/reply.ts";
import { sum } from "../support/collections.ts";
import { isLoopback } from "../support/loopback.ts";
import { failed, type HttpResponse, networkFailure, type Service } from "./failures.ts";
import type { Headers } from "./rate-limits.ts";
import { redactReply } from "./redaction.ts";

export type Environment = Record<string, string | undefined>;

export interface HttpRequest {
  url: string;
  /** Default: POST with a body, GET without. */
  method?: "GET" | "POST" | "PUT" | "DELETE";
  headers?: Record<string, string>;
  /** Buffers are written to the socket one by one, never joined or copied. */
  body?: string | Buffer[];
  /** Default: 32 MB. */
  maxReplyBytes?: number;
}

export const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [
  name,
  name.toLowerCase(),
]);

// A reasoning model sends nothing until it is done, which can be long after undici's five minutes.
const PATIENCE = { headersTimeout: 3_600_000, bodyTimeout: 3_600_000 };
const MAX_REPLY_BYTES = 32 * 1024 * 1024;
const load = createRequire(import.meta.url);
const utf8 = new TextDecoder();

function directAgent(): Undici.Dispatcher {
  // The package's index also loads fetch, WebSocket and caches, which takes three times as long.
  const Agent: typeof Undici.Agent = load("undici/lib/dispatcher/agent.js");
  return new Agent(PATIENCE);
}

function proxyAgent(env: Environment): Undici.Dispatcher | undefined {
  const setting = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
  const address = (name: string): string => setting(name).replace(/^(?!\w+:\/\/)(?=.)/, "http://");
  const [httpProxy, httpsProxy] = [address("HTTP_PROXY"), address("HTTPS_PROXY")];
  if (httpProxy === "" && httpsProxy === "") return undefined;
  const { EnvHttpProxyAgent }: typeof Undici = load("undici");
  return new EnvHttpProxyAgent({ ...PATIENCE, httpProxy, httpsProxy, noProxy: setting("NO_PROXY") });
}

function flattened(headers: Record<string, string | string[] | undefined>): Headers {
  for (const name in headers) if (Array.isArray(headers[name])) headers[name] = headers[name][0];
  return headers as Headers;
}

/** Kept-alive connections to one service. It follows no redirect and retries nothing. */
export class HttpClient {
  readonly #service: Service;
  readonly #env: Environment;
  #direct: Undici.Dispatcher | undefined;
  #proxied: Undici.Dispatcher | undefined;

  constructor(service: Service, env: Environment) {
    this.#service = service;
    this.#env = env;
  }

  /** The whole reply, whatever its status, with the service's secrets taken out. It never throws. */
  async send(request: HttpRequest, signal: AbortSignal): Promise<HttpResponse | Failed> {
    let host = "an invalid address";
    let isLost = false;
    try {
      signal.throwIfAborted();
      const url = new URL(request.url);
      host = url.host;
      return await this.#exchange(url, request, signal, () => {
        isLost = true;
      });
    } catch (error) {
      if (!signal.aborted) return { ...networkFailure(error, host, this.#service), isLost };
      const cause = signal.reason?.name === "TimeoutError" ? "timeout" : "network";
      return {
        ...failed(cause, `Stopped waiting for ${this.#service.label}. Run again.`, this.#service),
        isLost,
      };
    }
  }

  async close(): Promise<void> {
    const agents = [this.#direct, this.#proxied];
    this.#direct = this.#proxied = undefined;
    await Promise.all(agents.map((agent) => agent?.destroy()));
  }

  #agentFor(url: URL): Undici.Dispatcher {
    if (isLoopback(url.hostname)) {
      this.#direct ??= directAgent();
      return this.#direct;
    }
    this.#proxied ??= proxyAgent(this.#env) ?? directAgent();
    return this.#proxied;
  }

  #exchange(
    url: URL,
    request: HttpRequest,
    signal: AbortSignal,
    onConnected: () => void,
  ): Promise<HttpResponse> {
    const { body, method = body === undefined ? "GET" : "POST", maxReplyBytes = MAX_REPLY_BYTES } = request;
    const headers: Record<string, string> = { "user-agent": "foliobench", ...request.headers };
    if (Array.isArray(body)) headers["content-length"] = String(sum(body.map(({ length }) => length)));
    // undici takes any iterable of buffers, although its types leave that out.
    const content = (Array.isArray(body) && body.length === 1 ? body[0] : body) as Buffer | undefined;
    const agent = this.#agentFor(url);
    const { secrets } = this.#service;

    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let received = 0;
      let head = { status: 0, headers: {} };
      let running: Undici.Dispatcher.DispatchController | undefined;
      const fail = (error: Error): void => {
        signal.removeEventListener("abort", stop);
        reject(error);
      };
      const stop = (): void => {
        const error = new Error("stopped");
        running?.abort(error);
        fail(error);
      };
      // One signal stops every request of a run.
      setMaxListeners(0, signal);
      signal.addEventListener("abort", stop);
      agent.dispatch(
        { origin: url.origin, path: url.pathname + url.search, method, headers, body: content },
        {
          onRequestStart(controller) {
            running = controller;
            onConnected();
            if (signal.aborted) stop();
          },
          onResponseStart(_, status, found) {
            head = { status, headers: flattened(found) };
          },
          onResponseData(controller, chunk) {
            received += chunk.length;
            if (received <= maxReplyBytes) chunks.push(chunk);
            else controller.abort(new Error(`the reply is larger than ${maxReplyBytes} bytes`));
          },
          onResponseEnd() {
            signal.removeEventListener("abort", stop);
            resolve({ ...head, text: redactReply(utf8.decode(Buffer.concat(chunks)), secrets) });
          },
          onResponseError: (_, error) => fail(error),
        },
      );
    });
  }
}
