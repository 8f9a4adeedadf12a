import { crc32 } from "node:zlib";
import { cutShort, damaged } from "../refusals.ts";
import type { Survey } from "./survey.ts";
import { exifOrientation } from "./tiff.ts";

const KEPT = new Set([
  "IHDR",
  "PLTE",
  "IDAT",
  "IEND",
  "tRNS",
  "gAMA",
  "cHRM",
  "sRGB",
  "iCCP",
  "sBIT",
  "pHYs",
]);
const [HAS_COLOUR, HAS_ALPHA] = [2, 4];

export function surveyPng(bytes: Buffer): Survey {
  const kept = [bytes.subarray(0, 8)];
  const chunks = new Map<string, Buffer>();
  for (let at = 8; !chunks.has("IEND"); ) {
    if (at + 12 > bytes.length) throw cutShort();
    const end = at + 12 + bytes.readUInt32BE(at);
    if (end > bytes.length) throw cutShort();
    const type = bytes.toString("latin1", at + 4, at + 8);
    if (KEPT.has(type)) {
      if (crc32(bytes.subarray(at + 4, end - 4)) !== bytes.readUInt32BE(end - 4))
        throw damaged("a checksum does not match");
      kept.push(bytes.subarray(at, end));
    }
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(at + 8, end - 4));
    at = end;
  }
  const [header, exif] = [chunks.get("IHDR"), chunks.get("eXIf")];
  if (header?.length !== 13 || !chunks.has("IDAT")) throw damaged("it holds no picture");
  const colourType = header.readUInt8(9);
  return {
    width: header.readUInt32BE(0),
    height: header.readUInt32BE(4),
    orientation: exif ? exifOrientation(exif) : 1,
    ordinary: header.readUInt8(8) <= 8,
    alpha: (colourType & HAS_ALPHA) !== 0 || chunks.has("tRNS"),
    grey: (colourType & HAS_COLOUR) === 0,
    stripped: () => Buffer.concat(kept),
  };
}
