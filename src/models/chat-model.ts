import type { Reply } from "../answers/reply.ts";
import type { ImageLimits } from "../media/image.ts";
import { messageOf } from "../support/problems.ts";
import { count } from "../support/words.ts";
import type { Account } from "./account.ts";
import { failed, type HttpResponse } from "./failures.ts";
import { type Environment, HttpClient } from "./http.ts";
import type { Model, ModelRequest, Settings } from "./model.ts";
import { readReply } from "./read-reply.ts";
import { type Body, BodyWriter } from "./request-body.ts";
import { objectOf } from "./wire.ts";

export interface PreparedRequest extends Body {
  /** Follows the model's `endpoint`. */
  path: string;
  /** They hold the key. */
  headers: Record<string, string>;
}

const CAP_OPTIONS = ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens"];
const OWN_OPTIONS = [
  ...["model", "models", "messages", "input", "contents", "system", "stream", "background"],
  ...["n", "candidateCount", "service_tier", "serviceTier"],
];

/** Options that would make the reply unreadable, or its recorded cost and the budget wrong. */
function optionObstacles({ options = {} }: Settings): string[] {
  return [...Object.keys(options), ...Object.keys(objectOf(options.generationConfig))].flatMap((option) => {
    if (CAP_OPTIONS.includes(option))
      return [`takes its output cap as the setting maxOutputTokens. Move "${option}" out of options.`];
    return OWN_OPTIONS.includes(option) ? [`cannot be given the option "${option}". Remove it.`] : [];
  });
}

export class ChatModel implements Model {
  readonly kind = "chat";
  readonly id: string;
  readonly provider: string;
  readonly name: string;
  readonly endpoint: string;
  readonly maxImages: number;
  /** These two also serve the provider's other APIs, such as batches. */
  readonly account: Account;
  readonly http: HttpClient;
  readonly #writer: BodyWriter;
  #isBehindCache = false;

  constructor(id: string, name: string, account: Account, env: Environment) {
    this.id = id;
    this.name = name;
    this.provider = account.provider.id;
    this.endpoint = account.baseUrl ?? account.provider.id;
    this.maxImages = account.provider.maxImages(name);
    this.account = account;
    this.http = new HttpClient(account.service, env);
    this.#writer = new BodyWriter(account.provider, name);
  }

  imageLimits(imagesInRequest: number): ImageLimits {
    return this.account.provider.imageLimits(this.name, imagesInRequest);
  }

  obstacles(settings: Settings): string[] {
    const own = [...this.account.provider.obstacles(this.name, settings), ...optionObstacles(settings)];
    return [...this.account.obstacles, ...own.map((obstacle) => `${this.id} ${obstacle}`)];
  }

  /** Exactly what `ask` would send. */
  async prepare(request: ModelRequest): Promise<PreparedRequest> {
    const { provider, key } = this.account;
    const { body, sent } = await this.#writer.write(request);
    const headers = { "content-type": "application/json", ...provider.headers(key, request.settings) };
    return { path: provider.path(this.name), headers, body, sent };
  }

  /** What `ask` would make of this response to a request that was prepared with `sent`. */
  read(response: HttpResponse, sent: Body["sent"]): Reply {
    const reply = readReply(this.account.provider, response, this.account.service);
    if (reply.kind !== "failed") reply.sent = sent;
    return reply;
  }

  async ask(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    const { service, obstacles } = this.account;
    if (obstacles.length > 0) return failed("bad-key", obstacles.join(" "), service);
    const images = request.parts.filter((part) => "image" in part).length;
    if (images > this.maxImages) {
      const message = `${this.id} takes at most ${count(this.maxImages, "image")} in a request, not ${images}.`;
      return failed("rejected", `${message} Use "item: page" or fewer pages.`, service);
    }
    try {
      return await this.#attempt(request, signal);
    } catch (error) {
      return failed("rejected", `The request for ${this.id} could not be made: ${messageOf(error)}`, service);
    }
  }

  close(): Promise<void> {
    return this.http.close();
  }

  async #attempt(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    const { path, headers, body, sent } = await this.prepare(
      this.#isBehindCache ? uncached(request) : request,
    );
    const response = await this.http.send({ url: this.endpoint + path, headers, body }, signal);
    if ("failure" in response) return response;
    const reply = this.read(response, sent);

    // Other servers may reject LiteLLM's switch, so it is sent only once LiteLLM has shown itself.
    if (sent.cache !== undefined || response.headers["x-litellm-call-id"] === undefined) return reply;
    this.#isBehindCache = true;
    if (response.headers["x-litellm-cache-key"] === undefined || reply.kind === "failed") return reply;
    const { service } = this.account;
    return failed(
      "server",
      `${service.label} replayed an earlier answer from its cache. Run again.`,
      service,
    );
  }
}

function uncached(request: ModelRequest): ModelRequest {
  const { settings } = request;
  return {
    ...request,
    settings: { ...settings, options: { cache: { "no-cache": true }, ...settings.options } },
  };
}
