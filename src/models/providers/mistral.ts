import { onlyTakes, type Provider } from "../provider.ts";
import { chatCompletions } from "./chat-completions.ts";

export const MISTRAL_KEY = "MISTRAL_API_KEY";
export const MISTRAL_ADDRESS = "MISTRAL_BASE_URL";

export const mistral: Provider = {
  ...chatCompletions,
  id: "mistral",
  label: "Mistral",
  keyVariables: [MISTRAL_KEY],
  addressVariables: [MISTRAL_ADDRESS],
  defaultUrl: "https://api.mistral.ai/v1",
  billing: "listed",
  suggested: ["mistral-small-latest", "mistral-medium-latest"],
  maxImages: () => 8,
  imageLimits: () => ({ maxEncodedBytes: 10e6, maxEdge: 10_000 }),
  obstacles: (_, { effort, detail }) => [
    ...onlyTakes("effort", effort, ["none", "high"]),
    ...onlyTakes("detail", detail, []),
  ],
  sdk: async (name, options) => (await import("@ai-sdk/mistral")).createMistral(options).chat(name),
};
