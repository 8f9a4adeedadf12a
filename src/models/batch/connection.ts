import type { FailureCause } from "../../answers/reply.ts";
import { isObject, type JsonObject, parseJson } from "../../support/json.ts";
import type { ChatModel } from "../chat-model.ts";
import { errorReport, failed, type HttpResponse, httpFailure } from "../failures.ts";
import type { HttpRequest } from "../http.ts";
import { objectsOf, textOf } from "../wire.ts";
import { BatchError, type Dialect } from "./dialect.ts";

/** How many batches are listed at a time. */
export const PAGE_SIZE = 100;

export function postJson(url: string, body: JsonObject, headers: Record<string, string> = {}): HttpRequest {
  return { url, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(body) };
}

/** Calls to one model's provider, with its key. Whatever is not a success is thrown as a `BatchError`. */
export class Connection {
  readonly baseUrl: string;
  readonly modelName: string;
  /** Where the model's direct requests go, after `baseUrl`. */
  readonly modelPath: string;
  readonly #model: ChatModel;
  readonly #signal: AbortSignal;

  constructor(model: ChatModel, signal: AbortSignal) {
    this.baseUrl = model.endpoint;
    this.modelName = model.name;
    this.modelPath = model.account.provider.path(model.name);
    this.#model = model;
    this.#signal = signal;
  }

  /** `words` follow the provider's name. */
  error(cause: FailureCause, words: string, status?: number): BatchError {
    const { service } = this.#model.account;
    return new BatchError(failed(cause, `${service.label} ${words}`, service, status).failure);
  }

  async send(request: HttpRequest): Promise<HttpResponse> {
    const { provider, key, service, obstacles } = this.#model.account;
    if (obstacles.length > 0) throw new BatchError({ cause: "bad-key", message: obstacles.join(" ") });
    if (URL.parse(request.url)?.origin !== new URL(this.baseUrl).origin)
      throw this.error(
        "rejected",
        "named another address for the upload, so nothing was sent. Run without --batch.",
      );
    const headers = { ...provider.headers(key, {}), ...request.headers };
    const response = await this.#model.http.send({ ...request, headers }, this.#signal);
    if ("failure" in response) throw new BatchError(response.failure);
    if (response.status === 404 && request.body === undefined) {
      const said = errorReport(response.text).message;
      const remedy = "Check that the key belongs to the account that submitted it.";
      throw this.error(
        "rejected",
        `does not have the batch, or no longer (HTTP 404: ${said}). ${remedy}`,
        404,
      );
    }
    if (response.status >= 300) throw new BatchError(httpFailure(response, service).failure);
    return response;
  }

  async json(request: HttpRequest): Promise<JsonObject> {
    const body = parseJson((await this.send(request)).text);
    return this.required(isObject(body) ? body : undefined);
  }

  /** One page of a list that goes on after its last id, as OpenAI's and Anthropic's do. `parameter` names that id. */
  async listPage(path: string, parameter: string, cursor: string | undefined): ReturnType<Dialect["list"]> {
    const after = cursor === undefined ? "" : `&${parameter}=${encodeURIComponent(cursor)}`;
    const { data, has_more } = await this.json({ url: `${this.baseUrl}${path}?limit=${PAGE_SIZE}${after}` });
    const jobs = Array.isArray(data) ? objectsOf(data) : undefined;
    return { jobs, next: has_more === true ? textOf(jobs?.at(-1)?.id) : undefined };
  }

  /** For a part of a reply without which nothing can go on. */
  required<T>(value: T | undefined): T {
    if (value === undefined)
      throw this.error("server", "sent an unreadable reply about a batch. Run again later.");
    return value;
  }
}
