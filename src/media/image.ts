import type { Size } from "../benchmark/item.ts";
/** Declared changes to a page. They are part of a request's key. */
export interface Transform {
  longEdge?: number;
  /** For PDF pages. */
  dpi?: number;
  grey?: boolean;
}

export type MediaType = "image/jpeg" | "image/png" | "image/webp";

/** What a receiver takes. A page that breaks a limit is re-encoded; the key does not change. */
export interface ImageLimits {
  /** Default: all three. */
  mediaTypes?: MediaType[];
  /** Per image, after base64. */
  maxEncodedBytes?: number;
  maxEdge?: number;
}

/** What is recorded about an image that was sent. */
export interface ImageFacts extends Size {
  mediaType: MediaType;
  bytes: number;
  /** Such as "rotated", "resized" or "converted"; empty when the pixels went as they are. */
  changes: string[];
}

export interface PreparedImage extends ImageFacts {
  /** The image in base64, as ASCII bytes: made once, and written to the socket as it is. */
  base64: Buffer;
}

/** At which a PDF page is drawn, unless the benchmark says otherwise. */
export const DEFAULT_DPI = 200;

export const POINTS_PER_INCH = 72;
