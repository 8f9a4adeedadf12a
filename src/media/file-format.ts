import type { FileFormat } from "../benchmark/item.ts";
import { decodeText } from "../support/text-file.ts";
import { surveyJpeg } from "./containers/jpeg.ts";
import { surveyPng } from "./containers/png.ts";
import { surveyWebp } from "./containers/webp.ts";
import { unsupported } from "./refusals.ts";

/** The formats that receivers take as they are. */
export const SURVEYS = { jpeg: surveyJpeg, png: surveyPng, webp: surveyWebp };

export const HEAD_BYTES = 4096;

/** Matched against the first bytes in hex. */
const SIGNATURES: [FileFormat, RegExp][] = [
  ["jpeg", /^ffd8ff/],
  ["png", /^89504e470d0a1a0a/],
  ["webp", /^52494646.{8}57454250/],
  ["gif", /^474946383[79]61/],
  ["tiff", /^(49492[ab]00|4d4d002[ab])/],
  ["jpeg2000", /^(0000000c6a502020|ff4fff51)/],
];

export function formatOf(head: Buffer): FileFormat {
  const hex = head.toString("hex", 0, 12);
  const known = SIGNATURES.find(([, signature]) => signature.test(hex));
  if (known) return known[0];
  const start = head.toString("latin1", 0, 1024);
  if (/^.{4}ftyp(hei[cx]|hev[cx]|m[is]f1)/s.test(start)) return "heic";
  if (/^(\xef\xbb\xbf)?%PDF-\d/m.test(start)) return "pdf";
  if (hex.startsWith("504b0304"))
    throw unsupported("it is a Word, Excel or other zipped file, which is not read");
  if (start.startsWith("{\\rtf")) throw unsupported("it is an RTF file, which is not read");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells other data from text
  if (/[\0-\x08\x0e-\x19]/.test(decodeText(head)))
    throw unsupported("it is not a known kind of image, PDF or text");
  return "text";
}
