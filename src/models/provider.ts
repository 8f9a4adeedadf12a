import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { Answered, Usage } from "../answers/reply.ts";
import type { ImageLimits } from "../media/image.ts";
import type { JsonObject } from "../support/json.ts";
import type { Settings } from "./model.ts";
import type { SchemaPlan } from "./schema-dialects.ts";

/** What a request's body depends on, apart from its texts and images. */
export interface Call {
  name: string;
  settings: Settings;
  sharedParts: number;
  schema: SchemaPlan | undefined;
}

/** A reply with HTTP status 200. `kind` is absent if it ended in a way not known to be a result. */
export interface Reading {
  kind: Answered["kind"] | undefined;
  text: string;
  finish?: string;
  usage?: Usage;
  returnedModel?: string;
  details: JsonObject;
}

export interface ListedModel {
  id: string;
  /** Null where the provider does not say and the name does not tell. */
  vision: boolean | null;
  /** A date, as 2027-03-01. */
  retires?: string;
}

export interface Listing {
  /** Set where a model that is not listed may work all the same. */
  isPartial?: boolean;
  url(baseUrl: string, cursor: string | undefined): string;
  /** `models` is absent if the body is not a list of models. */
  read(body: JsonObject): { models: ListedModel[] | undefined; next?: string };
}

/** All that is particular to one chat API. `name` is always the model's name. */
export interface Provider {
  id: string;
  label: string;
  aliases?: string[];
  /** The first that is set is used. */
  keyVariables: string[];
  keyIsOptional?: boolean;
  /** The first that is set replaces `defaultUrl`. */
  addressVariables: string[];
  defaultUrl?: string;
  /** `listed`: in the price library under this id. `free`: runs on the user's own machine. */
  billing: "listed" | "unlisted" | "free";
  /** Vision models to offer a new user, the cheapest first. */
  suggested: string[];
  listing: Listing;
  /** Completes the path of an address that the user gave. */
  basePath(given: string): string;
  path(name: string): string;
  headers(key: string | undefined, settings: Settings): Record<string, string>;
  maxImages(name: string): number;
  imageLimits(name: string, images: number): ImageLimits;
  /** Each completes "The model ...". */
  obstacles(name: string, settings: Settings): string[];
  planSchema(name: string, schema: JsonObject): SchemaPlan;
  /** The SDK's model, which lays out the messages. */
  sdk(name: string, options: SdkOptions): Promise<LanguageModelV3>;
  /** Adds the settings, schema and cache marks. The SDK is not given them: it drops and alters some. */
  complete(body: JsonObject, call: Call): void;
  read(body: JsonObject): Reading;
}

export interface SdkOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

export function bearer(key: string | undefined): Record<string, string> {
  return key === undefined ? {} : { authorization: `Bearer ${key}` };
}

/** A `basePath` for APIs whose addresses are passed around both with and without their version. */
export function endingIn(version: string): (given: string) => string {
  return (given) => (/\/v\d\w*$/.test(given) ? given : `${given}/${version}`);
}

/** The obstacle, if any, of a setting that must be one of `allowed`. */
export function onlyTakes(setting: string, value: string | undefined, allowed: readonly string[]): string[] {
  if (value === undefined || allowed.includes(value)) return [];
  return allowed.length === 0
    ? [`has no ${setting} setting. Remove it.`]
    : [`does not take ${setting} "${value}". Use one of: ${allowed.join(", ")}.`];
}

/** Each image's share of a limit on the whole request, leaving room for the text. */
export function shareOf(megabytes: number, images: number): number {
  return Math.floor(((megabytes - 1) * 1e6) / Math.max(1, images));
}
