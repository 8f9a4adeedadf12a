import type { Size } from "../../benchmark/item.ts";
import { cutShort, damaged } from "../refusals.ts";
import type { Survey } from "./survey.ts";
import { exifOrientation } from "./tiff.ts";

const KEPT = new Set(["VP8X", "VP8 ", "VP8L", "ALPH", "ICCP", "ANIM", "ANMF"]);
const FLAG = { animated: 2, xmp: 4, exif: 8, alpha: 16 };
const FLAGS_AT = 20;

function headerOf(chunks: Map<string, Buffer>): Size & { flags: number } {
  const [extended, lossless, lossy] = ["VP8X", "VP8L", "VP8 "].map((type) => chunks.get(type));
  if (extended && (lossless || lossy || chunks.has("ANMF"))) {
    const [width, height] = [extended.readUIntLE(4, 3) + 1, extended.readUIntLE(7, 3) + 1];
    return { width, height, flags: extended.readUInt8(0) };
  }
  if (lossless) {
    const bits = lossless.readUInt32LE(1);
    return {
      width: (bits & 0x3fff) + 1,
      height: ((bits >> 14) & 0x3fff) + 1,
      flags: (bits >> 24) & FLAG.alpha,
    };
  }
  if (!lossy) throw damaged("it holds no picture");
  return { width: lossy.readUInt16LE(6) & 0x3fff, height: lossy.readUInt16LE(8) & 0x3fff, flags: 0 };
}

export function surveyWebp(bytes: Buffer): Survey {
  const length = 8 + bytes.readUInt32LE(4);
  if (length > bytes.length) throw cutShort();
  const kept = [bytes.subarray(0, 12)];
  const chunks = new Map<string, Buffer>();
  for (let at = 12; at + 8 <= length; ) {
    const type = bytes.toString("latin1", at, at + 4);
    const end = at + 8 + bytes.readUInt32LE(at + 4);
    if (end > length) throw cutShort();
    chunks.set(type, bytes.subarray(at + 8, end));
    const next = end + (end % 2);
    if (KEPT.has(type)) kept.push(bytes.subarray(at, next));
    at = next;
  }
  const { width, height, flags } = headerOf(chunks);
  const exif = chunks.get("EXIF");
  return {
    width,
    height,
    orientation: exif ? exifOrientation(exif) : 1,
    ordinary: (flags & FLAG.animated) === 0,
    alpha: (flags & FLAG.alpha) !== 0,
    grey: false,
    stripped() {
      const file = Buffer.concat(kept);
      file.writeUInt32LE(file.length - 8, 4);
      if (chunks.has("VP8X")) file[FLAGS_AT] = flags & ~(FLAG.exif | FLAG.xmp);
      return file;
    },
  };
}
