import type { Usage } from "../../answers/reply.ts";
import type { JsonObject } from "../../support/json.ts";
import { claudeVersion } from "../families.ts";
import type { Settings } from "../model.ts";
import { type Call, endingIn, onlyTakes, type Provider, type Reading, shareOf } from "../provider.ts";
import { claudeSchema } from "../schema-dialects.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";
import { answerIn, listed, markShared } from "./chat-completions.ts";

const ENDINGS = new Map<string | undefined, Reading["kind"]>([
  ["end_turn", "answered"],
  ["stop_sequence", "answered"],
  ["max_tokens", "truncated"],
  ["model_context_window_exceeded", "truncated"],
  ["refusal", "refused"],
]);
/** Before 4.6, thinking is bought in tokens. */
const THINKING_BUDGETS: Record<string, number> = { minimal: 1024, low: 2048, medium: 8192, high: 16_384 };
const LEVELS = ["none", "low", "medium", "high", "xhigh", "max"];
export const CLAUDE_CACHE_MARK = { cache_control: { type: "ephemeral" } };

const versionOf = (name: string): number => claudeVersion(name) ?? 5;

/** Anthropic demands a cap. The default is the most that every model from 3.7 on takes. */
export function claudeCap(name: string, { maxOutputTokens }: Settings): number {
  const version = versionOf(name);
  return maxOutputTokens ?? (version >= 3.7 ? 32_000 : version >= 3.5 ? 8192 : 4096);
}

function thinkingBudget(name: string, { effort }: Settings): number | undefined {
  return effort === undefined || versionOf(name) >= 4.6 ? undefined : THINKING_BUDGETS[effort];
}

function obstacles(name: string, settings: Settings): string[] {
  const { temperature, effort, detail } = settings;
  const version = versionOf(name);
  const efforts = version >= 4.6 ? LEVELS : version >= 3.7 ? ["none", ...Object.keys(THINKING_BUDGETS)] : [];
  const found = [...onlyTakes("effort", effort, efforts), ...onlyTakes("detail", detail, [])];
  const budget = thinkingBudget(name, settings);
  if (budget !== undefined && budget >= claudeCap(name, settings))
    found.push(`thinks for up to ${budget} tokens at this effort. Set maxOutputTokens above that.`);
  if (temperature === undefined) return found;
  if (version >= 4.7) found.push("takes no temperature. Remove it.");
  else if (effort !== undefined && effort !== "none")
    found.push("takes no temperature while it thinks. Remove it.");
  else if (temperature > 1) found.push("takes a temperature from 0 to 1. Lower it.");
  return found;
}

function thinkingFor(name: string, settings: Settings): JsonObject | undefined {
  if (settings.effort === undefined) return undefined;
  if (settings.effort === "none") return { type: "disabled" };
  const budget = thinkingBudget(name, settings);
  return budget === undefined ? { type: "adaptive" } : { type: "enabled", budget_tokens: budget };
}

function complete(body: JsonObject, { name, settings, schema, sharedParts }: Call): void {
  const thinking = thinkingFor(name, settings);
  const effort = thinking?.type === "adaptive" ? settings.effort : undefined;
  const format = schema?.mode === "strict" ? { type: "json_schema", schema: schema.schema } : undefined;
  Object.assign(body, {
    max_tokens: claudeCap(name, settings),
    temperature: settings.temperature,
    thinking,
    output_config: effort || format ? { effort, format } : undefined,
  });
  if (sharedParts > 0) markShared(body, sharedParts, CLAUDE_CACHE_MARK);
  else Object.assign(objectsOf(body.system).at(-1) ?? {}, CLAUDE_CACHE_MARK);
}

function usageIn(raw: JsonObject, wasRefusedOutright: boolean): Usage | undefined {
  const fresh = amountOf(raw.input_tokens);
  if (fresh === undefined) return undefined;
  const [fromCache, toCache] = [raw.cache_read_input_tokens, raw.cache_creation_input_tokens].map(amountOf);
  return present({
    inputTokens: fresh + (fromCache ?? 0) + (toCache ?? 0),
    cacheReadTokens: fromCache,
    cacheWriteTokens: toCache,
    outputTokens: amountOf(raw.output_tokens),
    reasoningTokens: amountOf(objectOf(raw.output_tokens_details).thinking_tokens),
    // Anthropic counts these tokens but does not bill them.
    chargedUsd: wasRefusedOutright ? 0 : undefined,
  });
}

function read(body: JsonObject): Reading {
  const finish = textOf(body.stop_reason);
  const kind = ENDINGS.get(finish);
  const { explanation, category } = objectOf(body.stop_details);
  return {
    kind,
    text:
      kind === "refused" ? (textOf(explanation) ?? textOf(category) ?? "refusal") : answerIn(body.content),
    finish,
    usage: usageIn(objectOf(body.usage), kind === "refused" && objectsOf(body.content).length === 0),
    returnedModel: textOf(body.model),
    details: present({ usage: body.usage }),
  };
}

export const anthropic: Provider = {
  id: "anthropic",
  label: "Anthropic",
  keyVariables: ["ANTHROPIC_API_KEY"],
  addressVariables: ["ANTHROPIC_BASE_URL"],
  defaultUrl: "https://api.anthropic.com/v1",
  billing: "listed",
  suggested: ["claude-haiku-5-5", "claude-sonnet-5-5"],
  listing: {
    url: (baseUrl, cursor) => `${baseUrl}/models?limit=1000${cursor ? `&after_id=${cursor}` : ""}`,
    read: ({ data, has_more, last_id }) => ({
      models: Array.isArray(data)
        ? objectsOf(data).flatMap(({ id, capabilities, retires_at }) =>
            listed(id, objectOf(objectOf(capabilities).image_input).supported, retires_at),
          )
        : undefined,
      next: has_more === true ? textOf(last_id ?? objectsOf(data).at(-1)?.id) : undefined,
    }),
  },
  basePath: endingIn("v1"),
  path: () => "/messages",
  headers: (key, { temperature, options = {} }) => {
    // Only the older version of the API takes sampling settings.
    const samples = (temperature ?? options.top_p ?? options.top_k) !== undefined;
    return { "x-api-key": key ?? "", "anthropic-version": samples ? "2023-06-01" : "2026-10-21" };
  },
  maxImages: (name) => (versionOf(name) >= 4.6 ? 600 : 100),
  imageLimits: (_, images) => ({
    maxEncodedBytes: Math.min(10e6, shareOf(128, images)),
    maxEdge: images > 20 ? 2000 : 8000,
  }),
  obstacles,
  planSchema: (name, schema) => claudeSchema(schema, versionOf(name)),
  sdk: async (name, options) => (await import("@ai-sdk/anthropic")).createAnthropic(options).messages(name),
  complete,
  read,
};
