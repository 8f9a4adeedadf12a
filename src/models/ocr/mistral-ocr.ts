import type { Reply } from "../../answers/reply.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseJson } from "../../support/json.ts";
import { openAccount } from "../account.ts";
import { httpFailure } from "../failures.ts";
import type { Environment } from "../http.ts";
import type { Model } from "../model.ts";
import { MISTRAL_KEY, mistral } from "../providers/mistral.ts";
import { rateLimitsIn } from "../rate-limits.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";
import { hostedOcr, IMAGE_MARK, type PageCall, unreadable, variable, withImage } from "./hosted.ts";

/** The links that stand for pictures and tables are not on the page, and would count as misread text. */
function pageText(page: JsonObject): string {
  let text = textOf(page.markdown) ?? "";
  for (const { id } of objectsOf(page.images)) text = text.replaceAll(`![${id}](${id})`, "");
  for (const { id, content } of objectsOf(page.tables))
    text = text.replaceAll(`[${id}](${id})`, () => textOf(content) ?? "");
  return [textOf(page.header), text.trim(), textOf(page.footer)].filter(Boolean).join("\n\n");
}

export function mistralOcr(name: string, env: Environment): Model {
  const { baseUrl: endpoint = "" } = openAccount(mistral, env);

  async function read({ image, options, service, send }: PageCall): Promise<Reply> {
    const document = { type: "image_url", image_url: `data:${image.mediaType};base64,${IMAGE_MARK}` };
    const response = await send({
      url: `${endpoint}/ocr`,
      headers: { authorization: `Bearer ${variable(env, MISTRAL_KEY)}`, "content-type": "application/json" },
      body: withImage(JSON.stringify({ ...options, model: name, document }), image),
    });
    if ("kind" in response) return response;
    if (response.status !== 200) return httpFailure(response, service);
    const body = objectOf(parseJson(response.text));
    const pages = objectsOf(body.pages);
    if (pages.length === 0) return unreadable(service);
    return present({
      kind: "answered" as const,
      text: pages.map(pageText).join("\n\n"),
      usage: { pages: amountOf(objectOf(body.usage_info).pages_processed) ?? pages.length },
      returnedModel: textOf(body.model),
      sent: options,
      limits: rateLimitsIn(response.headers),
    });
  }

  const imageLimits = { maxEncodedBytes: 20_000_000, maxEdge: 10_000 };
  return hostedOcr(
    {
      provider: "mistral",
      name,
      label: "Mistral OCR",
      endpoint,
      keyVariables: [MISTRAL_KEY],
      imageLimits,
      read,
    },
    env,
  );
}
