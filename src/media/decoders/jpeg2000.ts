import { createRequire } from "node:module";
import type { Size } from "../../benchmark/item.ts";
import { readBytes } from "../../support/text-file.ts";
import { damaged } from "../refusals.ts";
import type { Pixels } from "./pixels.ts";

interface Decoder {
  getEncodedBuffer(length: number): Uint8Array;
  decode(): void;
  getFrameInfo(): Size & { bitsPerSample: number; componentCount: Pixels["channels"] };
  getDecodedBuffer(): Uint8Array;
  delete(): void;
}

const openJpeg: { J2KDecoder: new () => Decoder } = await createRequire(import.meta.url)(
  "@cornerstonejs/codec-openjpeg/decodewasmjs",
)();

function inEightBits(samples: Uint8Array, bits: number): Uint8Array {
  if (bits === 8) return samples;
  const values = bits > 8 ? new Uint16Array(samples.buffer) : samples;
  const scale = 255 / (2 ** bits - 1);
  return new Uint8Array(values.length).map((_, at) => Math.round((values[at] ?? 0) * scale));
}

export function decode(path: string): Pixels {
  const bytes = readBytes(path);
  const decoder = new openJpeg.J2KDecoder();
  try {
    decoder.getEncodedBuffer(bytes.length).set(bytes);
    decoder.decode();
    const { width, height, bitsPerSample, componentCount: channels } = decoder.getFrameInfo();
    const data = inEightBits(new Uint8Array(decoder.getDecodedBuffer()), bitsPerSample);
    if (data.length === 0 || data.length !== width * height * channels) throw damaged("it cannot be decoded");
    return { width, height, channels, data };
  } finally {
    decoder.delete();
  }
}
