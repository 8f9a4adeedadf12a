import type { Provider } from "../provider.ts";
import { chatCompletions } from "./chat-completions.ts";

const liteLlm = {
  ...chatCompletions,
  complete(body, call) {
    chatCompletions.complete(body, call);
    // A replayed answer would make repeats look perfectly steady.
    body.cache = { "no-cache": true };
  },
} satisfies Partial<Provider>;

export const scicore: Provider = {
  ...liteLlm,
  id: "scicore",
  label: "sciCORE",
  keyVariables: ["SCICORE_API_KEY"],
  addressVariables: ["SCICORE_BASE_URL"],
  defaultUrl: "https://llm-api-h200.ceda.unibas.ch/litellm/v1",
  suggested: ["GLM-4.5V-FP8"],
  planSchema: (name, schema) => ({ ...chatCompletions.planSchema(name, schema), alsoInPrompt: true }),
};

export const stanford: Provider = {
  ...liteLlm,
  id: "stanford",
  label: "Stanford AI Playground",
  keyVariables: ["STANFORD_API_KEY"],
  addressVariables: ["STANFORD_BASE_URL"],
  defaultUrl: "https://aiapi-prod.stanford.edu/v1",
  suggested: ["Llama-4", "claude-4-5-sonnet"],
  // Only non-strict schemas are known to work on all of its models.
  planSchema(name, schema) {
    const plan = chatCompletions.planSchema(name, schema);
    return plan.mode === "strict" ? { ...plan, mode: "loose" } : plan;
  },
};
