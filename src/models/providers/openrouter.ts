import { claudeVersion } from "../families.ts";
import type { Provider } from "../provider.ts";
import { CLAUDE_CACHE_MARK } from "./anthropic.ts";
import { chatCompletions, markShared } from "./chat-completions.ts";
import { cacheOnlyShared } from "./openai.ts";

export const openrouter: Provider = {
  ...chatCompletions,
  id: "openrouter",
  label: "OpenRouter",
  keyVariables: ["OPENROUTER_API_KEY"],
  addressVariables: ["OPENROUTER_BASE_URL"],
  defaultUrl: "https://openrouter.ai/api/v1",
  billing: "listed",
  suggested: ["qwen/qwen3-vl-235b-a22b-instruct", "openai/gpt-5-mini"],
  basePath: (given) => given || "/api/v1",
  complete(body, call) {
    const { maxOutputTokens, effort } = call.settings;
    chatCompletions.complete(body, call);
    Object.assign(body, {
      max_tokens: maxOutputTokens,
      max_completion_tokens: undefined,
      reasoning_effort: undefined,
      reasoning: effort && { effort },
      // Otherwise it may pick a host that ignores the settings and schema, or that keeps the scans.
      provider: { require_parameters: true, data_collection: "deny" },
    });
    cacheOnlyShared(body, call);
    if (claudeVersion(call.name) !== undefined) markShared(body, call.sharedParts, CLAUDE_CACHE_MARK);
  },
};
