import { expect, test } from "vitest";
import { providersWithKeys, reservedEndpointName, resolveModel } from "../../src/models/catalogue.ts";
import { hasVision, listModels } from "../../src/models/listing.ts";
import { serve } from "../support/servers.ts";
import { accessAt, KEY, never, offline } from "./support.ts";

test("a model resolves without its key, which is then an obstacle", () => {
  const model = offline("genai/gemini-2.5-pro");
  expect(model).toMatchObject({
    provider: "google",
    endpoint: "https://generativelanguage.googleapis.com/v1beta",
  });
  expect(model.obstacles({})).toEqual([expect.stringContaining("GEMINI_API_KEY")]);
  expect(offline("google/m", { GENAI_API_KEY: KEY }).obstacles({})).toEqual([]);
  expect(offline("lab/m").obstacles({})).toEqual([]);
});

test("a mistyped model gets a suggestion", () => {
  expect(() => offline("antropic/claude")).toThrow('Did you mean "anthropic"?');
  expect(() => offline("gpt-5")).toThrow("provider/name");
  expect(() => offline("constructor/m")).toThrow("no provider");
});

test.each(["genai", "co", "azure-openai", "Azure.OpenAI", "OpenAI", "openaı", "llama_cloud", "textract"])(
  "an endpoint cannot be named %s",
  (name) => {
    expect(reservedEndpointName(name)).toBe(true);
    expect(() => resolveModel(`${name}/m`, { endpoints: { [name]: "http://127.0.0.1:1" }, env: {} })).toThrow(
      "built-in",
    );
  },
);

test("an address means the same however it is pasted, and holds no secret", () => {
  const endpointOf = (lab) => resolveModel("lab/m", { endpoints: { lab }, env: {} }).endpoint;
  for (const path of ["", "/", "/v1/", "/v1/chat/completions"])
    expect(endpointOf(`http://127.0.0.1:1${path}`)).toBe("http://127.0.0.1:1/v1");
  expect(() => endpointOf("localhost:8000")).toThrow("not a web address");
  expect(() => endpointOf("http://me:secret@127.0.0.1:1")).toThrow(/^(?!.*secret).*password/);
  const AZURE_OPENAI_ENDPOINT = "https://r.invalid/openai/deployments/d/chat/completions?api-version=1";
  expect(offline("azure/d", { AZURE_OPENAI_ENDPOINT }).endpoint).toBe("https://r.invalid/openai/v1");
});

test("models are suggested for the keys that are set", () => {
  const found = providersWithKeys({ endpoints: {}, env: { COHERE_API_KEY: KEY, OPENAI_API_KEY: " " } });
  expect(found.map(({ suggested }) => suggested)).toEqual([["cohere/command-a-vision-07-2025"]]);
});

test.each([
  ["anthropic", "after_id=a", { data: [{ id: "a" }], has_more: true, last_id: "a" }, { data: [{ id: "b" }] }],
  [
    "google",
    "pageToken=t%2B",
    { models: [{ name: "models/a" }], nextPageToken: "t+" },
    { models: [{ name: "models/b" }] },
  ],
  ["cohere", "page_token=t", { models: [{ name: "a" }], next_page_token: "t" }, { models: [{ name: "b" }] }],
])("every page of %s's list is read", async (provider, cursor, first, second) => {
  const { url } = await serve((request) => ({ body: request.url.includes(cursor) ? second : first }));
  expect((await listModels(provider, accessAt(url, provider), never)).map(({ id }) => id)).toEqual([
    "a",
    "b",
  ]);
});

test("a list tells vision and retirement where they are known", async () => {
  const data = [
    { id: "gpt-4o", shutdown_date: "2027-03-01" },
    { id: "a", capabilities: { vision: false } },
    { id: "b" },
  ];
  const { url } = await serve(() => ({ body: { data } }));
  expect(await listModels("lab", accessAt(url, "lab"), never)).toEqual([
    { id: "gpt-4o", vision: true, retires: "2027-03-01" },
    { id: "a", vision: false },
    { id: "b", vision: null },
  ]);
  expect(["openai/o3-mini", "openai/gpt-5", "lab/m"].map((id) => hasVision(offline(id)))).toEqual([
    false,
    true,
    undefined,
  ]);
});

test("a page that is no list is a failure, not an empty list", async () => {
  const { url } = await serve(() => ({ body: "<html>Sign in</html>" }));
  expect((await listModels("lab", accessAt(url, "lab"), never)).kind).toBe("failed");
});

test("Mistral's OCR models are engines, and its others chat models", () => {
  expect(["mistral/mistral-ocr-latest", "mistral/m"].map((id) => offline(id).kind)).toEqual(["ocr", "chat"]);
});
