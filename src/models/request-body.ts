import { randomBytes } from "node:crypto";
import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { obtain } from "../support/collections.ts";
import { isObject, type JsonObject } from "../support/json.ts";
import type { ModelRequest, Part } from "./model.ts";
import type { Provider } from "./provider.ts";
import { objectOf } from "./wire.ts";

export interface Body {
  /** JSON, in pieces. Each image's piece is the caller's own buffer. */
  body: Buffer[];
  /** The settings and schema mode in it. */
  sent: JsonObject;
}

const CONTENT = ["model", "messages", "input", "system", "contents", "systemInstruction"];
const SCHEMA_PLACES = ["response_format", "format", "responseJsonSchema"];
const MOST_LAYOUTS = 256;

function merged(base: JsonObject, extra: JsonObject): JsonObject {
  const entries = Object.entries(extra).map(([key, value]) => {
    const old = Object.hasOwn(base, key) ? base[key] : undefined;
    return [key, isObject(old) && isObject(value) ? merged(old, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

function settingsIn(body: JsonObject): JsonObject {
  const entries = Object.entries(body)
    .filter(([key]) => !CONTENT.includes(key) && !SCHEMA_PLACES.includes(key))
    .map(([key, value]) => [key, isObject(value) ? settingsIn(value) : value]);
  return Object.fromEntries(entries);
}

async function sdkBody(provider: Provider, name: string, prompt: LanguageModelV3Prompt): Promise<JsonObject> {
  let captured: JsonObject | undefined;
  const model = await provider.sdk(name, {
    baseURL: "https://unsent.invalid",
    apiKey: "unsent",
    fetch: async (_, init) => {
      captured = objectOf(JSON.parse(String(init?.body)));
      throw new Error("only the body is wanted");
    },
  });
  const outcome = await model.doGenerate({ prompt }).then(undefined, (error) => error);
  if (captured === undefined) throw outcome;
  return captured;
}

/** The body of `request` as one string, with `contentOf` giving each part's text or base64. */
export async function layOut(
  provider: Provider,
  name: string,
  request: ModelRequest,
  contentOf: (part: Part, index: number) => string,
): Promise<{ json: string; sent: JsonObject }> {
  const { settings, sharedParts, parts } = request;
  const schema = request.schema && provider.planSchema(name, request.schema);
  const isSpelledOut = schema?.mode === "prompt" || schema?.alsoInPrompt;
  const instruction =
    isSpelledOut && `Reply only with JSON that fits this schema:\n${JSON.stringify(schema.schema)}`;
  const system = [request.system, instruction].filter(Boolean).join("\n\n");
  const content = parts.map((part, index) =>
    "text" in part
      ? { type: "text" as const, text: contentOf(part, index) }
      : { type: "file" as const, mediaType: part.image.mediaType, data: contentOf(part, index) },
  );
  const prompt: LanguageModelV3Prompt = [{ role: "user", content }];
  if (system !== "") prompt.unshift({ role: "system", content: system });

  const laidOut = await sdkBody(provider, name, prompt);
  provider.complete(laidOut, { name, settings, sharedParts, schema });
  // The round trip drops settings that are undefined.
  const body = merged(JSON.parse(JSON.stringify(laidOut)), settings.options ?? {});
  const sent = settingsIn(body);
  if (schema) sent.schemaMode = schema.mode;
  if (settings.detail && parts.some((part) => "image" in part)) sent.detail = settings.detail;
  return { json: JSON.stringify(body), sent };
}

/** APIs reject an empty text part. */
function withoutEmptyTexts(request: ModelRequest): ModelRequest {
  const isFilled = (part: Part): boolean => "image" in part || part.text.trim() !== "";
  if (request.parts.every(isFilled) || !request.parts.some(isFilled)) return request;
  const sharedParts = request.parts.slice(0, request.sharedParts).filter(isFilled).length;
  return { ...request, parts: request.parts.filter(isFilled), sharedParts };
}

/**
 * Writes one model's request bodies. The SDK lays out each shape of request once, with placeholders;
 * texts and images are then spliced in, so that a scan is never copied, escaped or parsed.
 */
export class BodyWriter {
  readonly #provider: Provider;
  readonly #name: string;
  readonly #layouts = new Map<string, Promise<{ pieces: string[]; sent: JsonObject }>>();

  constructor(provider: Provider, name: string) {
    this.#provider = provider;
    this.#name = name;
  }

  async write(given: ModelRequest): Promise<Body> {
    const request = withoutEmptyTexts(given);
    const { parts, system, sharedParts, schema, settings } = request;
    const kinds = parts.map((part) => ("text" in part ? "" : part.image.mediaType));
    const shape = JSON.stringify([Boolean(system), kinds, sharedParts, schema, settings]);
    if (this.#layouts.size > MOST_LAYOUTS) this.#layouts.clear();
    const { pieces, sent } = await obtain(this.#layouts, shape, () => this.#layOut(request));

    const body: Buffer[] = [];
    let text = pieces[0] ?? "";
    for (let at = 1; at < pieces.length; at += 2) {
      const part = parts[Number(pieces[at])] ?? { text: system ?? "" };
      if ("text" in part) text += JSON.stringify(part.text).slice(1, -1);
      else {
        body.push(Buffer.from(text), part.image.base64);
        text = "";
      }
      text += pieces[at + 1];
    }
    body.push(Buffer.from(text));
    return { body, sent };
  }

  /** Pieces alternate between JSON and the number of the part to put there; the system prompt is last. */
  async #layOut(request: ModelRequest): Promise<{ pieces: string[]; sent: JsonObject }> {
    const token = randomBytes(12).toString("hex");
    const placeholder = (index: number): string => `${token}${String(index).padStart(8, "0")}`;
    const system = request.system ? placeholder(request.parts.length) : undefined;
    const { json, sent } = await layOut(this.#provider, this.#name, { ...request, system }, (_, index) =>
      placeholder(index),
    );
    return { pieces: json.split(new RegExp(`${token}(\\d{8})`)), sent };
  }
}
