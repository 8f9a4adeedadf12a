import type { JsonObject } from "../../support/json.ts";
import { gptVersion } from "../families.ts";
import type { Settings } from "../model.ts";
import { type Call, onlyTakes, type Provider, shareOf } from "../provider.ts";
import { openAiSchema } from "../schema-dialects.ts";
import { chatCompletions, markShared, reasons } from "./chat-completions.ts";
import { completeResponses, needsResponses, readResponses } from "./responses.ts";

const BEFORE_SCHEMAS = /^(gpt-3|gpt-4($|-)|gpt-4o-2024-05-13|chatgpt)/;

/** From 5.6, OpenAI charges extra for writing every prompt to its cache, scan and all, unless told where to stop. */
export function cacheOnlyShared(body: JsonObject, { name, sharedParts }: Call): void {
  if ((gptVersion(name) ?? 0) < 5.6) return;
  body.prompt_cache_options = { mode: "explicit" };
  markShared(body, sharedParts, { prompt_cache_breakpoint: { mode: "explicit" } });
}

export function completeForOpenAi(body: JsonObject, call: Call): void {
  if (needsResponses(call.name)) {
    completeResponses(body, call);
    return;
  }
  chatCompletions.complete(body, call);
  Object.assign(body, {
    max_tokens: undefined,
    max_completion_tokens: call.settings.maxOutputTokens,
    store: false,
  });
}

function obstacles(name: string, { temperature, effort, detail }: Settings): string[] {
  const version = gptVersion(name);
  const found = onlyTakes("detail", detail, ["low", "high", "original", "auto"]);
  if (version !== undefined && version < 5) found.push(...onlyTakes("effort", effort, []));
  if (name.includes("deep-research"))
    found.push("works only by searching the web, which is not supported. Choose another model.");
  const canStopReasoning = version !== undefined && version >= 5.1 && version < 6;
  if (
    temperature !== undefined &&
    temperature !== 1 &&
    reasons(name) &&
    !(canStopReasoning && effort === "none")
  )
    found.push(
      `takes no temperature while it reasons. Remove it${canStopReasoning ? ", or set effort: none" : ""}.`,
    );
  return found;
}

export const openai: Provider = {
  ...chatCompletions,
  id: "openai",
  label: "OpenAI",
  keyVariables: ["OPENAI_API_KEY"],
  addressVariables: ["OPENAI_BASE_URL"],
  defaultUrl: "https://api.openai.com/v1",
  billing: "listed",
  suggested: ["gpt-5.4-mini", "gpt-6-luna", "gpt-6-sol"],
  maxImages: () => 1500,
  // From 5.6 a large image is not shrunk but rejected, above 30,000 patches of 32 pixels.
  imageLimits: (name, images) => ({
    maxEncodedBytes: shareOf(512, images),
    maxEdge: (gptVersion(name) ?? 0) >= 5.6 ? 5536 : undefined,
  }),
  obstacles,
  planSchema: (name, schema) =>
    BEFORE_SCHEMAS.test(name) ? { mode: "prompt", schema } : openAiSchema(schema),
  path: (name) => (needsResponses(name) ? "/responses" : chatCompletions.path()),
  async sdk(name, options) {
    const sdk = (await import("@ai-sdk/openai")).createOpenAI(options);
    return needsResponses(name) ? sdk.responses(name) : sdk.chat(name);
  },
  read: (body) => (body.object === "response" ? readResponses(body) : chatCompletions.read(body)),
  complete(body, call) {
    completeForOpenAi(body, call);
    cacheOnlyShared(body, call);
  },
};
