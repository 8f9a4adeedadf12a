import type { Usage } from "../../answers/reply.ts";
import type { JsonObject } from "../../support/json.ts";
import type { Call, Reading } from "../provider.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";

// OpenAI's Responses API, for the models that Chat Completions does not serve.

const ENDINGS = new Map<string | undefined, Reading["kind"]>([
  ["completed", "answered"],
  ["max_output_tokens", "truncated"],
  ["reasoning_deadline_exceeded", "truncated"],
  ["content_filter", "refused"],
]);

export function needsResponses(name: string): boolean {
  return /^((gpt-[\d.]+|o\d)(-\w+)?-(pro|codex)|codex)(-|$)/.test(name);
}

export function completeResponses(body: JsonObject, { settings, schema }: Call): void {
  const { maxOutputTokens, temperature, effort, detail = "auto" } = settings;
  const format = { type: "json_schema", name: "reply", strict: schema?.mode === "strict" };
  Object.assign(body, {
    max_output_tokens: maxOutputTokens,
    temperature,
    reasoning: effort && { effort },
    text: schema && { format: { ...format, schema: schema.schema } },
    store: false,
  });
  for (const part of objectsOf(objectsOf(body.input).at(-1)?.content))
    if (part.type === "input_image") part.detail = detail;
}

function usageIn(raw: JsonObject): Usage | undefined {
  const inputTokens = amountOf(raw.input_tokens);
  if (inputTokens === undefined) return undefined;
  const { cached_tokens, cache_write_tokens } = objectOf(raw.input_tokens_details);
  return present({
    inputTokens,
    cacheReadTokens: amountOf(cached_tokens),
    cacheWriteTokens: amountOf(cache_write_tokens),
    outputTokens: amountOf(raw.output_tokens),
    reasoningTokens: amountOf(objectOf(raw.output_tokens_details).reasoning_tokens),
  });
}

export function readResponses(body: JsonObject): Reading {
  const parts = objectsOf(body.output)
    .filter(({ type, phase }) => type === "message" && phase !== "commentary")
    .flatMap(({ content }) => objectsOf(content));
  const finish = textOf(objectOf(body.incomplete_details).reason ?? body.status);
  const refusal = parts.map((part) => textOf(part.refusal)).find(Boolean);
  const kind = refusal === undefined ? ENDINGS.get(finish) : "refused";
  return {
    kind,
    text: kind === "refused" ? (refusal ?? finish ?? "") : parts.map(({ text }) => textOf(text)).join(""),
    finish,
    usage: usageIn(objectOf(body.usage)),
    returnedModel: textOf(body.model),
    details: present({ usage: body.usage }),
  };
}
