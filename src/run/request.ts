import type { RequestKey } from "../answers/answer.ts";
import type { Page } from "../benchmark/item.ts";
import type { ImageFacts, Transform } from "../media/image.ts";
import type { Media } from "../media/media.ts";
import type { Model, ModelRequest, Part, Settings } from "../models/model.ts";
import type { JsonObject } from "../support/json.ts";

/** Who is asked, and how. */
export interface Setup {
  key: string;
  model: Model;
  settings: Settings;
  transform: Transform;
}

/** What is asked. Pages are named, not loaded, so a plan costs no memory. */
export interface Content {
  system?: string;
  parts: ({ text: string } | { page: Page } | { ocrOf: Page; text: string | undefined })[];
  /** How many leading parts are the same for every item. */
  sharedParts: number;
  schema?: JsonObject;
}

/** One request, be it to a contender, an OCR stage or a judge. */
export interface Call extends RequestKey {
  via: Setup;
  content(): Content;
}

export const isImage = ({ file }: Page): boolean => file.format !== "text";

export function imagesIn({ parts }: Content): Page[] {
  return parts.flatMap((part) => ("page" in part && isImage(part.page) ? [part.page] : []));
}

export function callId({ setup, input, repeat }: RequestKey): string {
  return `${setup}-${input}-${repeat}`;
}

/** Loads a call's pages, as its model takes them. `outputCap` is a budget's. */
export async function buildRequest(
  call: Call,
  media: Media,
  outputCap?: number,
): Promise<{ request: ModelRequest; images: ImageFacts[] }> {
  const { model, transform } = call.via;
  const settings = outputCap ? { ...call.via.settings, maxOutputTokens: outputCap } : call.via.settings;
  const content = call.content();
  const pages = imagesIn(content);
  const [first] = pages;
  if (model.readsSource && first) {
    const source = { path: first.file.path, page: first.index };
    return { request: { parts: [], sharedParts: 0, settings, source }, images: [] };
  }
  const limits = model.imageLimits(pages.length);
  const parts: Part[] = [];
  const images: ImageFacts[] = [];
  for (const part of content.parts) {
    if (!("page" in part)) parts.push({ text: part.text ?? "" });
    else if (!isImage(part.page)) parts.push({ text: media.text(part.page) });
    else {
      const image = await media.prepare(part.page, transform, limits);
      const { mediaType, width, height, bytes, changes } = image;
      parts.push({ image });
      images.push({ mediaType, width, height, bytes, changes });
    }
  }
  return { request: { ...content, parts, settings }, images };
}
