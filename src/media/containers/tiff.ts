import type { Size } from "../../benchmark/item.ts";
import { checkPages, cutShort, damaged, unsupported } from "../refusals.ts";

const TAG = { kind: 254, width: 256, height: 257, bits: 258, compression: 259, orientation: 274 };
/** The tags that give where the strips, or else the tiles, start and how long they are. */
const DATA_TAGS = [
  [273, 279],
  [324, 325],
] as const;
const BYTES_OF_TYPE: Record<number, number> = { 1: 1, 3: 2, 4: 4, 7: 1, 16: 8 };
/** The palette and the JPEG tables, often stored last: reading them shows that they are there. */
const TABLE_TAGS = [320, 347];
const THUMBNAIL_OR_MASK = 0b101;

/** The whole numbers under a tag. */
type Directory = (tag: number) => number[];

export interface TiffPage extends Size {
  /** Its place among all the file's images, thumbnails included. */
  directory: number;
  orientation: number;
  compression: number;
  bilevel: boolean;
}

function* directories(bytes: Buffer): Generator<Directory> {
  const little = bytes[0] === 0x49;
  const read = (at: number, size: number): number => {
    if (at + size > bytes.length) throw cutShort();
    if (size === 8) return Number(little ? bytes.readBigUInt64LE(at) : bytes.readBigUInt64BE(at));
    return little ? bytes.readUIntLE(at, size) : bytes.readUIntBE(at, size);
  };
  const isBigTiff = read(2, 2) === 43;
  const [word, head, entrySize] = isBigTiff ? [8, 8, 20] : [4, 2, 12];
  const seen = new Set<number>();
  for (let start = read(word, word); start !== 0; ) {
    if (seen.has(start)) throw damaged("its pages form a loop");
    checkPages(seen.add(start).size);
    const end = start + head + read(start, head) * entrySize;
    const entries = new Map<number, number>();
    for (let at = start + head; at < end; at += entrySize) entries.set(read(at, 2), at);
    yield (tag) => {
      const at = entries.get(tag);
      const size = at === undefined ? undefined : BYTES_OF_TYPE[read(at + 2, 2)];
      if (at === undefined || size === undefined) return [];
      const length = read(at + 4, word);
      const first = length * size <= word ? at + 4 + word : read(at + 4 + word, word);
      if (first + length * size > bytes.length) throw cutShort();
      return Array.from({ length }, (_, index) => read(first + index * size, size));
    };
    start = read(end, word);
  }
}

function orientationIn(directory: Directory): number {
  const [value = 1] = directory(TAG.orientation);
  return value >= 1 && value <= 8 ? value : 1;
}

/** EXIF is laid out as a TIFF file. Viewers show a picture whose EXIF is broken as it is stored. */
export function exifOrientation(exif: Buffer): number {
  try {
    const [first] = directories(exif.toString("latin1", 0, 4) === "Exif" ? exif.subarray(6) : exif);
    return first ? orientationIn(first) : 1;
  } catch {
    return 1;
  }
}

export function tiffPages(bytes: Buffer): TiffPage[] {
  const pages = [...directories(bytes)].flatMap((values, directory) => {
    const first = (tag: number, absent: number): number => values(tag)[0] ?? absent;
    if (first(TAG.kind, 0) & THUMBNAIL_OR_MASK) return [];
    for (const tag of TABLE_TAGS) values(tag);
    for (const [startsTag, lengthsTag] of DATA_TAGS) {
      const lengths = values(lengthsTag);
      if (values(startsTag).some((start, part) => start + (lengths[part] ?? 0) > bytes.length))
        throw cutShort();
    }
    return {
      directory,
      width: first(TAG.width, 0),
      height: first(TAG.height, 0),
      orientation: orientationIn(values),
      compression: first(TAG.compression, 1),
      bilevel: first(TAG.bits, 1) === 1,
    };
  });
  if (pages.length === 0) throw unsupported("it holds only previews, as a camera's raw file does");
  return pages;
}
