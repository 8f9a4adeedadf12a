import type { Size } from "../../benchmark/item.ts";
import { cutShort, damaged, unsupported } from "../refusals.ts";

/** The body of the first top-level box of a type in a JPEG 2000 or HEIC file, which must be complete. */
export function boxBody(bytes: Buffer, type: string): Buffer {
  for (let at = 0; at + 8 <= bytes.length; ) {
    const stated = bytes.readUInt32BE(at);
    const head = stated === 1 ? 16 : 8;
    const length = stated === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : stated || bytes.length - at;
    if (length < head) throw damaged("its structure is garbled");
    if (at + length > bytes.length) break;
    if (bytes.toString("latin1", at + 4, at + 8) === type) return bytes.subarray(at + head, at + length);
    at += length;
  }
  throw cutShort();
}

export function jpeg2000Size(bytes: Buffer): Size {
  const stream = bytes[0] === 0xff ? bytes : boxBody(bytes, "jp2c");
  if (!stream.subarray(-16).includes(Buffer.of(0xff, 0xd9))) throw cutShort();
  if (![1, 3].includes(stream.readUInt16BE(40)))
    throw unsupported("it is a JPEG 2000 with transparency or in CMYK, which is not read");
  return {
    width: stream.readUInt32BE(8) - stream.readUInt32BE(16),
    height: stream.readUInt32BE(12) - stream.readUInt32BE(20),
  };
}
