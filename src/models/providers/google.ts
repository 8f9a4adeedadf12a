import type { Usage } from "../../answers/reply.ts";
import { isObject, type JsonObject } from "../../support/json.ts";
import { bareName, geminiVersion } from "../families.ts";
import type { Settings } from "../model.ts";
import { type Call, endingIn, onlyTakes, type Provider, type Reading, shareOf } from "../provider.ts";
import { geminiSchema } from "../schema-dialects.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";
import { listed } from "./chat-completions.ts";

const BLOCKS = [
  "RECITATION",
  "SAFETY",
  "SPII",
  "LANGUAGE",
  "BLOCKLIST",
  "PROHIBITED_CONTENT",
  "IMAGE_SAFETY",
];
const ENDINGS = new Map<string | undefined, Reading["kind"]>([
  ["STOP", "answered"],
  ["MAX_TOKENS", "truncated"],
  ["CONTINUATION", "truncated"],
  ...BLOCKS.map((reason) => [reason, "refused"] as const),
]);
/** Gemini 2.5 buys thinking in tokens; later ones take a level. */
const THINKING_BUDGETS: Record<string, number> = {
  none: 0,
  minimal: 512,
  low: 2048,
  medium: 8192,
  high: 24_576,
};
const LEVELS = ["low", "medium", "high", "xhigh"];

const versionOf = (name: string): number => geminiVersion(name) ?? 0;

function effortsOf(version: number): string[] {
  if (version >= 3) return version >= 4 ? LEVELS : ["minimal", ...LEVELS];
  return version >= 2.5 ? Object.keys(THINKING_BUDGETS) : [];
}

function obstacles(name: string, { temperature, effort, detail }: Settings): string[] {
  const version = versionOf(name);
  return [
    ...onlyTakes("effort", effort, effortsOf(version)),
    ...onlyTakes("detail", detail, ["low", "medium", "high", "auto", ...(version >= 3 ? ["original"] : [])]),
    ...(version >= 4 && temperature !== undefined ? ["ignores the temperature. Remove it."] : []),
  ];
}

function complete(body: JsonObject, { name, settings, schema }: Call): void {
  const { effort, detail = "auto", temperature, maxOutputTokens } = settings;
  const thinkingConfig =
    effort &&
    (versionOf(name) >= 3
      ? { thinkingLevel: effort.toUpperCase() }
      : { thinkingBudget: THINKING_BUDGETS[effort] });
  const isLevel = detail !== "auto" && detail !== "original";
  const mediaResolution = isLevel ? `MEDIA_RESOLUTION_${detail.toUpperCase()}` : undefined;
  const format = schema?.mode === "strict" && {
    responseMimeType: "application/json",
    responseJsonSchema: schema.schema,
  };
  Object.assign(body, {
    generationConfig: { maxOutputTokens, temperature, thinkingConfig, mediaResolution, ...format },
  });
  if (detail !== "original") return;
  for (const part of objectsOf(objectsOf(body.contents).at(-1)?.parts))
    if (part.inlineData) part.mediaResolution = { level: "MEDIA_RESOLUTION_ULTRA_HIGH" };
}

/** Gemini leaves out counts of zero, and counts thoughts apart from the answer. */
function usageIn(raw: JsonObject): Usage | undefined {
  const [inputTokens, reasoningTokens] = [raw.promptTokenCount, raw.thoughtsTokenCount].map(amountOf);
  if (inputTokens === undefined) return undefined;
  const outputTokens = (amountOf(raw.candidatesTokenCount) ?? 0) + (reasoningTokens ?? 0);
  return present({
    inputTokens,
    cacheReadTokens: amountOf(raw.cachedContentTokenCount),
    outputTokens,
    reasoningTokens,
  });
}

function read(body: JsonObject): Reading {
  const candidate = objectsOf(body.candidates)[0];
  const { blockReason, blockReasonMessage } = objectOf(body.promptFeedback);
  const isBlocked = candidate === undefined && (blockReason ?? blockReasonMessage) !== undefined;
  const finish = textOf(isBlocked ? blockReason : candidate?.finishReason);
  const kind = isBlocked ? "refused" : ENDINGS.get(finish);
  const parts = objectsOf(objectOf(candidate?.content).parts).filter(({ thought }) => thought !== true);
  const reason = [finish, textOf(candidate?.finishMessage ?? blockReasonMessage)].filter(Boolean).join(": ");
  return {
    kind,
    text: kind === "refused" ? reason : parts.map(({ text }) => textOf(text) ?? "").join(""),
    finish,
    usage: usageIn(objectOf(body.usageMetadata)),
    returnedModel: textOf(body.modelVersion),
    details: isObject(body.usageMetadata) ? { usage: body.usageMetadata } : {},
  };
}

function generates({ supportedGenerationMethods: methods }: JsonObject): boolean {
  return !Array.isArray(methods) || methods.includes("generateContent");
}

export const google: Provider = {
  id: "google",
  label: "Google Gemini",
  aliases: ["gemini", "genai"],
  keyVariables: ["GEMINI_API_KEY", "GENAI_API_KEY", "GOOGLE_API_KEY"],
  addressVariables: ["GEMINI_BASE_URL"],
  defaultUrl: "https://generativelanguage.googleapis.com/v1beta",
  billing: "listed",
  suggested: ["gemini-3.5-flash-lite", "gemini-3.8-flash"],
  listing: {
    url: (baseUrl, cursor) => `${baseUrl}/models?pageSize=1000${cursor ? `&pageToken=${cursor}` : ""}`,
    read: ({ models, nextPageToken }) => ({
      models: Array.isArray(models)
        ? objectsOf(models)
            .filter(generates)
            .flatMap(({ name }) => listed(textOf(name) && bareName(String(name)), null))
        : undefined,
      next: textOf(nextPageToken),
    }),
  },
  basePath: endingIn("v1beta"),
  path: (name) => `/models/${encodeURIComponent(bareName(name))}:generateContent`,
  headers: (key) => ({ "x-goog-api-key": key ?? "" }),
  maxImages: () => 3600,
  imageLimits: (_, images) => ({ maxEncodedBytes: shareOf(20, images) }),
  obstacles,
  planSchema: (name, schema) =>
    /^gemma/i.test(bareName(name)) ? { mode: "prompt", schema } : geminiSchema(schema),
  sdk: async (name, options) =>
    (await import("@ai-sdk/google")).createGoogleGenerativeAI(options).chat(bareName(name)),
  complete,
  read,
};
