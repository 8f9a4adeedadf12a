import type { Sharp, SharpOptions } from "sharp";

/** Loads sharp, which most runs never need. Sizes have been checked against this product's own limits. */
export async function openImage(bytes: Uint8Array, options: SharpOptions = {}): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  return sharp(bytes, { limitInputPixels: false, failOn: "error", ...options });
}
