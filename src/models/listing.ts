import type { Failed } from "../answers/reply.ts";
import { parseJson } from "../support/json.ts";
import { type Access, accountFor } from "./catalogue.ts";
import { failed, httpFailure } from "./failures.ts";
import { visionByName } from "./families.ts";
import { HttpClient } from "./http.ts";
import type { Model } from "./model.ts";
import type { ListedModel } from "./provider.ts";
import { objectOf } from "./wire.ts";

const MOST_PAGES = 200;

/** Every model that the user's key can reach at a provider or endpoint. Ids lack the provider's prefix. */
export async function listModels(
  name: string,
  access: Access,
  signal: AbortSignal,
): Promise<ListedModel[] | Failed> {
  const { provider, baseUrl, key, service, obstacles } = accountFor(name, access);
  if (baseUrl === undefined || obstacles.length > 0) return failed("bad-key", obstacles.join(" "), service);
  const http = new HttpClient(service, access.env);
  const found: ListedModel[] = [];
  let cursor: string | undefined;
  try {
    for (let page = 0; page < MOST_PAGES; page++) {
      const url = provider.listing.url(baseUrl, cursor);
      const response = await http.send({ url, headers: provider.headers(key, {}) }, signal);
      if ("failure" in response) return response;
      if (response.status !== 200) return httpFailure(response, service);
      const { models, next } = provider.listing.read(objectOf(parseJson(response.text)));
      if (models === undefined) break;
      for (const model of models) found.push(model);
      if (next === undefined) return found;
      cursor = encodeURIComponent(next);
    }
    return failed("server", `${service.label} sent no complete list of models. Check the address.`, service);
  } finally {
    await http.close();
  }
}

/** Whether a model takes images, where that is known without asking. */
export function hasVision(model: Model): boolean | undefined {
  return model.kind === "ocr" ? true : visionByName(model.name);
}
