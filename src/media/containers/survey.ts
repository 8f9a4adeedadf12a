import type { Size } from "../../benchmark/item.ts";

/** What the structure of a JPEG, PNG or WebP file says, without decoding a pixel. */
export interface Survey extends Size {
  /** As in EXIF: 1 is upright, and 5 to 8 lie on their side. */
  orientation: number;
  /** Whether every receiver reads it: not CMYK, 16-bit, animated or of a rare coding. */
  ordinary: boolean;
  alpha: boolean;
  grey: boolean;
  /** The same pixels with only what is needed to show them. Other metadata can hold a location. */
  stripped(): Buffer;
}

export function upright({ width, height, orientation }: Size & { orientation: number }): Size {
  return orientation >= 5 ? { width: height, height: width } : { width, height };
}
