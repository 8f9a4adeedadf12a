import { InputError } from "../support/problems.ts";
import type { ImageFacts, MediaType } from "./image.ts";
import type { Picture } from "./picture.ts";

/** A transform and a receiver's limits, taken together. */
export interface Target {
  mediaTypes: MediaType[];
  maxEdge: number;
  /** Before base64. */
  maxBytes: number;
  grey: boolean;
}

export interface Encoded extends Omit<ImageFacts, "bytes"> {
  data: Buffer;
}

const QUALITY = 90;
/** Below this, compression harms small print more than a smaller size does. */
const LOWEST_QUALITY = 75;
const LONGEST_EDGE = { "image/jpeg": 65_500, "image/webp": 16_383, "image/png": Infinity };

/** The stored pixels without their metadata, if they meet the target and have nothing transparent. */
export async function asStored(picture: Picture, target: Target): Promise<Encoded | undefined> {
  const { stored, width, height, changes } = picture;
  if (!stored || changes.length > 0 || !target.mediaTypes.includes(stored.mediaType)) return undefined;
  if (Math.max(width, height) > target.maxEdge || (target.grey && !stored.grey)) return undefined;
  const data = stored.stripped();
  if (data.length > target.maxBytes) return undefined;
  if (stored.alpha) {
    const alpha = await (await picture.open()).ensureAlpha().extractChannel("alpha").raw().toBuffer();
    if (alpha.some((opacity) => opacity < 255)) return undefined;
  }
  return { mediaType: stored.mediaType, width, height, changes, data };
}

async function encodeOnce(
  picture: Picture,
  mediaType: MediaType,
  edge: number,
  quality: number,
  grey: boolean,
): Promise<Encoded> {
  const longest = Math.max(picture.width, picture.height);
  const scale = Math.min(1, edge / longest, LONGEST_EDGE[mediaType] / longest);
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  const [width, height] = [scaled(picture.width), scaled(picture.height)];
  // Receivers put anything behind transparency, often black, on which black ink is lost.
  const image = (await picture.open()).flatten({ background: "white" });
  if (scale < 1) image.resize(width, height, { fit: "fill" });
  image.toColourspace(grey || picture.stored?.grey ? "b-w" : "srgb");
  if (mediaType === "image/png") image.png();
  else image.toFormat(mediaType === "image/jpeg" ? "jpeg" : "webp", { quality });
  const changes = new Set(picture.changes);
  if (scale < 1) changes.add("resized");
  if (grey && !picture.stored?.grey) changes.add("grey");
  if (picture.stored && (picture.stored.mediaType !== mediaType || picture.stored.alpha))
    changes.add("converted");
  if (quality < QUALITY || changes.size === 0) changes.add("compressed");
  return { mediaType, width, height, changes: [...changes], data: await image.toBuffer() };
}

/** Gives up as little as it must to fit: first losslessness, then some quality, then size. */
export async function encode(picture: Picture, target: Target): Promise<Encoded> {
  const { mediaTypes, maxBytes, grey } = target;
  const compact =
    (["image/jpeg", "image/webp"] as const).find((type) => mediaTypes.includes(type)) ?? "image/png";
  let mediaType: MediaType = picture.lossless && mediaTypes.includes("image/png") ? "image/png" : compact;
  let [edge, quality] = [target.maxEdge, QUALITY];
  while (edge >= 1) {
    const encoded = await encodeOnce(picture, mediaType, edge, quality, grey);
    if (encoded.data.length <= maxBytes) return encoded;
    if (mediaType !== compact) mediaType = compact;
    else if (quality > LOWEST_QUALITY && mediaType !== "image/png") quality = LOWEST_QUALITY;
    else
      edge = Math.floor(
        Math.max(encoded.width, encoded.height) * 0.95 * Math.sqrt(maxBytes / encoded.data.length),
      );
  }
  throw new InputError("it cannot be made small enough for this model. Send fewer pages in one item.");
}
