import type { Usage } from "../../answers/reply.ts";
import type { Json, JsonObject } from "../../support/json.ts";
import { claudeVersion, gptVersion, isOSeries, visionByName } from "../families.ts";
import { bearer, type Call, type ListedModel, type Provider, type Reading } from "../provider.ts";
import { claudeSchema, openAiSchema } from "../schema-dialects.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";

const ENDINGS = new Map<string | undefined, Reading["kind"]>([
  ["stop", "answered"],
  // What some open-model servers call it.
  ["eos", "answered"],
  ["eos_token", "answered"],
  ["length", "truncated"],
  ["model_length", "truncated"],
  ["content_filter", "refused"],
]);

/** The answer in a message's content: a string, or blocks among which there may be reasoning. */
export function answerIn(content: Json | undefined): string {
  if (typeof content === "string") return content;
  return objectsOf(content)
    .map((block) => (block.type === "text" ? (textOf(block.text) ?? "") : ""))
    .join("");
}

function usageIn(raw: JsonObject): Usage | undefined {
  const [input, stated, all] = [raw.prompt_tokens, raw.completion_tokens, raw.total_tokens].map(amountOf);
  const { cached_tokens, cache_write_tokens } = objectOf(raw.prompt_tokens_details);
  // Some gateways count reasoning only in the total.
  const output = stated === undefined ? undefined : Math.max(stated, (all ?? 0) - (input ?? all ?? 0));
  const cost = amountOf(raw.cost);
  // With the user's own upstream key, OpenRouter's `cost` is only its fee.
  const upstream = raw.is_byok === true ? amountOf(objectOf(raw.cost_details).upstream_inference_cost) : 0;
  const chargedUsd = cost === undefined || upstream === undefined ? undefined : cost + upstream;
  // No request has zero input tokens: such a server does not count.
  if (!input && !output) return chargedUsd === undefined ? undefined : { chargedUsd };
  return present({
    inputTokens: input,
    cacheReadTokens: amountOf(cached_tokens ?? raw.prompt_cache_hit_tokens),
    cacheWriteTokens: amountOf(cache_write_tokens ?? raw.cache_creation_input_tokens),
    outputTokens: output,
    reasoningTokens: amountOf(objectOf(raw.completion_tokens_details).reasoning_tokens),
    chargedUsd,
  });
}

function read(body: JsonObject): Reading {
  const choice = objectsOf(body.choices)[0] ?? {};
  const message = objectOf(choice.message);
  const finish = textOf(choice.finish_reason);
  const [answer, refusal] = [answerIn(message.content), textOf(message.refusal)];
  // Small servers leave the reason out of a finished reply.
  const ending = finish === undefined && answer !== "" ? "answered" : ENDINGS.get(finish);
  const kind = refusal === undefined ? ending : "refused";
  const details = {
    usage: body.usage,
    host: textOf(body.provider),
    nativeFinish: choice.native_finish_reason,
  };
  return {
    kind,
    text: kind === "refused" ? (refusal ?? finish ?? "") : answer,
    finish,
    usage: usageIn(objectOf(body.usage)),
    returnedModel: textOf(body.model),
    details: present(details),
  };
}

function dateOf(value: Json | undefined): string | undefined {
  const moment = new Date(typeof value === "number" ? value * 1000 : (textOf(value) ?? Number.NaN));
  return Number.isNaN(moment.getTime()) ? undefined : moment.toISOString().slice(0, 10);
}

/** An entry of a model list. What the provider says about vision goes before what the name tells. */
export function listed(id: Json | undefined, vision: Json | undefined, retires?: Json): ListedModel[] {
  if (typeof id !== "string") return [];
  const sees = typeof vision === "boolean" ? vision : (visionByName(id) ?? null);
  return [present({ id, vision: sees, retires: dateOf(retires) })];
}

function listedIn(entry: JsonObject): ListedModel[] {
  const inputs = objectOf(entry.architecture).input_modalities;
  const vision = Array.isArray(inputs) ? inputs.includes("image") : objectOf(entry.capabilities).vision;
  return listed(entry.id, vision, entry.shutdown_date ?? entry.deprecation ?? entry.expiration_date);
}

/** Puts `mark` on the last piece of the prompt that all items share. */
export function markShared(body: JsonObject, sharedParts: number, mark: JsonObject): void {
  const messages = objectsOf(body.messages ?? body.input);
  const message = sharedParts > 0 ? messages.at(-1) : messages.at(-2);
  if (message === undefined) return;
  const type = body.messages ? "text" : "input_text";
  if (typeof message.content === "string") message.content = [{ type, text: message.content }];
  Object.assign(objectsOf(message.content)[Math.max(0, sharedParts - 1)] ?? {}, mark);
}

export function setDetail(body: JsonObject, detail: string | undefined): void {
  for (const { image_url } of objectsOf(objectsOf(body.messages).at(-1)?.content))
    Object.assign(objectOf(image_url), { detail });
}

export function reasons(name: string): boolean {
  return isOSeries(name) || ((gptVersion(name) ?? 0) >= 5 && !name.includes("-chat"));
}

function complete(body: JsonObject, { name, settings, schema }: Call): void {
  const isSent = schema !== undefined && schema.mode !== "prompt";
  const json_schema = isSent && { name: "reply", strict: schema.mode === "strict", schema: schema.schema };
  Object.assign(body, {
    [reasons(name) ? "max_completion_tokens" : "max_tokens"]: settings.maxOutputTokens,
    temperature: settings.temperature,
    reasoning_effort: settings.effort,
    response_format: isSent ? { type: "json_schema", json_schema } : undefined,
  });
  setDetail(body, settings.detail);
}

/** OpenAI's Chat Completions as other servers speak it. Providers override what differs. */
export const chatCompletions = {
  billing: "unlisted",
  suggested: [],
  listing: {
    url: (baseUrl) => `${baseUrl}/models`,
    read: ({ data }) => ({ models: Array.isArray(data) ? objectsOf(data).flatMap(listedIn) : undefined }),
  },
  basePath: (given) => given || "/v1",
  path: () => "/chat/completions",
  headers: bearer,
  maxImages: (name) => (claudeVersion(name) === undefined ? 500 : 100),
  // Behind a gateway, Claude may be on a cloud that takes less than Anthropic does.
  imageLimits: (name, images) =>
    claudeVersion(name) === undefined
      ? { mediaTypes: ["image/jpeg", "image/png"], maxEncodedBytes: 20e6 }
      : { maxEncodedBytes: 5e6, maxEdge: images > 20 ? 2000 : 8000 },
  obstacles: () => [],
  planSchema(name, schema) {
    const claude = claudeVersion(name);
    return claude === undefined ? openAiSchema(schema) : claudeSchema(schema, claude);
  },
  async sdk(name, options) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ name: "compatible", ...options }).chatModel(name);
  },
  complete,
  read,
} satisfies Partial<Provider>;
