import { createRequire } from "node:module";
import type { Size } from "../../benchmark/item.ts";
import { readBytes } from "../../support/text-file.ts";
import { damaged } from "../refusals.ts";
import type { Pixels } from "./pixels.ts";

type Picture = Size & { decode(): Promise<{ data: Uint8ClampedArray }> };

const heic: { all(file: { buffer: Buffer }): Promise<Picture[] & { dispose(): void }> } = createRequire(
  import.meta.url,
)("heic-decode");

async function withPictures<T>(path: string, use: (pictures: Picture[]) => Promise<T>): Promise<T> {
  const pictures = await heic.all({ buffer: readBytes(path) });
  return use(pictures).finally(pictures.dispose);
}

/** libheif applies the file's rotation itself. */
export function pageSizes(path: string): Promise<Size[]> {
  return withPictures(path, async (pictures) => pictures.map(({ width, height }) => ({ width, height })));
}

export function decode(path: string, index: number): Promise<Pixels> {
  return withPictures(path, async (pictures) => {
    const picture = pictures[index];
    if (!picture) throw damaged(`page ${index + 1} cannot be read`);
    const { data } = await picture.decode();
    return { width: picture.width, height: picture.height, channels: 4, data: new Uint8Array(data.buffer) };
  });
}
