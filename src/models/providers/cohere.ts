import type { JsonObject } from "../../support/json.ts";
import { bearer, endingIn, onlyTakes, type Provider, type Reading, shareOf } from "../provider.ts";
import { cohereSchema } from "../schema-dialects.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";
import { answerIn, listed, setDetail } from "./chat-completions.ts";

const ENDINGS = new Map<string | undefined, Reading["kind"]>([
  ["COMPLETE", "answered"],
  ["STOP_SEQUENCE", "answered"],
  ["MAX_TOKENS", "truncated"],
]);

function read(body: JsonObject): Reading {
  const finish = textOf(body.finish_reason);
  // `usage.tokens` also counts Cohere's own preamble, which is free.
  const billed = objectOf(objectOf(body.usage).billed_units);
  const [inputTokens, outputTokens] = [billed.input_tokens, billed.output_tokens].map(amountOf);
  return {
    kind: ENDINGS.get(finish),
    text: answerIn(objectOf(body.message).content),
    finish,
    usage: inputTokens === undefined ? undefined : present({ inputTokens, outputTokens }),
    details: present({ usage: body.usage }),
  };
}

export const cohere: Provider = {
  id: "cohere",
  label: "Cohere",
  keyVariables: ["CO_API_KEY", "COHERE_API_KEY"],
  addressVariables: ["COHERE_BASE_URL"],
  defaultUrl: "https://api.cohere.com/v2",
  billing: "listed",
  suggested: ["command-a-vision-07-2025"],
  listing: {
    url: (baseUrl, cursor) =>
      `${baseUrl.replace(/v2$/, "v1")}/models?endpoint=chat&page_size=1000${cursor ? `&page_token=${cursor}` : ""}`,
    read: ({ models, next_page_token }) => ({
      models: Array.isArray(models)
        ? objectsOf(models).flatMap(({ name, features }) =>
            listed(name, Array.isArray(features) ? features.includes("vision") : null),
          )
        : undefined,
      next: textOf(next_page_token),
    }),
  },
  basePath: endingIn("v2"),
  path: () => "/chat",
  headers: bearer,
  maxImages: () => 20,
  imageLimits: (_, images) => ({ maxEncodedBytes: shareOf(20, images) }),
  obstacles: (_, { effort, detail }) => [
    ...onlyTakes("effort", effort, ["none", "high"]),
    ...onlyTakes("detail", detail, ["low", "high", "auto"]),
  ],
  planSchema: (_, schema) => cohereSchema(schema),
  sdk: async (name, options) => (await import("@ai-sdk/cohere")).createCohere(options).languageModel(name),
  complete(body, { settings: { maxOutputTokens, temperature, effort, detail }, schema }) {
    Object.assign(body, {
      max_tokens: maxOutputTokens,
      temperature,
      thinking: effort && { type: effort === "none" ? "disabled" : "enabled" },
      response_format: schema && { type: "json_object", json_schema: schema.schema },
    });
    setDetail(body, detail);
  },
  read,
};
