import { randomBytes } from "node:crypto";
import { onTestFinished } from "vitest";
import { addressVariables, builtInProvider, resolveModel } from "../../src/models/catalogue.ts";
import { serve } from "../support/servers.ts";

export const KEY = "sk-proj-Zq81LmPw0xTb47VcHs29YdNe65Ka";
export const never = new AbortController().signal;
export const offline = (id, env = {}) =>
  resolveModel(id, { endpoints: { lab: "http://127.0.0.1:1/v1" }, env });

export function image(bytes = 300) {
  const base64 = Buffer.from(randomBytes(bytes).toString("base64"));
  return { mediaType: "image/jpeg", width: 20, height: 30, bytes, changes: [], base64 };
}

export const requestWith = (changes = {}) => ({
  system: "You read scans.",
  parts: [{ text: "Read it." }, { image: image() }],
  sharedParts: 1,
  settings: {},
  ...changes,
});

export const objectSchema = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** Access in which every provider's address is `url`, and the provider of `id` has a key. */
export function accessAt(url, id, key = KEY) {
  const moved = addressVariables.filter((name) => !/proxy/i.test(name)).map((name) => [name, url]);
  const keyVariable = builtInProvider(id.split("/")[0])?.keyVariables[0] ?? "LAB_API_KEY";
  return { endpoints: { lab: url }, env: { ...Object.fromEntries(moved), [keyVariable]: key } };
}

export function modelAt(url, id, key = KEY) {
  const model = resolveModel(id, accessAt(url, id, key));
  onTestFinished(() => model.close());
  return model;
}

/** One attempt against a server that gives `response`: the reply, and the requests that arrived. */
export async function exchange(id, response, changes = {}, key = KEY) {
  const { url, requests } = await serve(() => response);
  const reply = await modelAt(url, id, key).ask(requestWith(changes), never);
  return { reply, requests, ...requests[0] };
}
