import { sum } from "../../support/collections.ts";
import { cutShort, damaged } from "../refusals.ts";
import type { Survey } from "./survey.ts";
import { exifOrientation } from "./tiff.ts";

const [PROGRESSIVE, FIRST_RESTART, START, END, SCAN, EXIF, COMMENT] = [
  0xc2, 0xd0, 0xd8, 0xd9, 0xda, 0xe1, 0xfe,
];
/** The application segments that bear on colour, by marker and opening text. */
const KEPT: Record<number, string> = { 224: "JFIF\0", 226: "ICC_PROFILE\0", 238: "Adobe" };

const isFrame = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
const opensWith = (body: Buffer, text: string): boolean => body.toString("latin1", 0, text.length) === text;

function isKept(marker: number, body: Buffer): boolean {
  if (marker >> 4 !== 0xe) return marker !== COMMENT;
  const opening = KEPT[marker];
  return opening !== undefined && opensWith(body, opening);
}

/** Where the next marker starts, past coded pixels and their restart markers. */
function nextMarker(bytes: Buffer, from: number): number {
  let restarts = 0;
  for (let at = bytes.indexOf(0xff, from); at !== -1; at = bytes.indexOf(0xff, at + 1)) {
    const code = bytes[at + 1] ?? 0;
    if (code === 0 || code === 0xff) continue;
    if (code < 0xc0 || code === START) throw damaged("its picture data is garbled");
    if (code < FIRST_RESTART || code > START) return at;
    if (code !== FIRST_RESTART + (restarts++ % 8)) throw damaged("a part of its picture is missing");
  }
  throw cutShort();
}

export function surveyJpeg(bytes: Buffer): Survey {
  const kept = [bytes.subarray(0, 2)];
  let frame: { marker: number; body: Buffer } | undefined;
  let orientation: number | undefined;
  let hasPixels = false;
  let at = nextMarker(bytes, 2);
  for (let marker = bytes.readUInt8(at + 1); marker !== END; marker = bytes.readUInt8(at + 1)) {
    if (at + 4 > bytes.length) throw cutShort();
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    const body = bytes.subarray(at + 4, end);
    const next = nextMarker(bytes, end);
    if (isFrame(marker)) frame ??= { marker, body };
    if (marker === EXIF && opensWith(body, "Exif\0")) orientation ??= exifOrientation(body);
    if (marker === SCAN && next > end) hasPixels = true;
    if (isKept(marker, body)) kept.push(bytes.subarray(at, marker === SCAN ? next : end));
    at = next;
  }
  if (!frame || frame.body.length < 6 || !hasPixels) throw damaged("it holds no picture");
  kept.push(bytes.subarray(at, at + 2));
  const [precision, channels] = [frame.body[0], frame.body[5]];
  return {
    width: frame.body.readUInt16BE(3),
    height: frame.body.readUInt16BE(1),
    orientation: orientation ?? 1,
    ordinary: frame.marker <= PROGRESSIVE && precision === 8 && (channels === 1 || channels === 3),
    alpha: false,
    grey: channels === 1,
    stripped: () => (sum(kept.map(({ length }) => length)) === bytes.length ? bytes : Buffer.concat(kept)),
  };
}
