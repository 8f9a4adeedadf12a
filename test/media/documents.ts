import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import { openMedia } from "../../dist/media/media.js";
import { folderWith } from "../support/files.ts";

/** The pictures among these show `marked()`. They were made with opj_compress, heif-enc and qpdf. */
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** White and 96 x 64, with a red quarter at the top left. */
export const marked = () =>
  sharp({ create: { width: 48, height: 32, channels: 3, background: "red" } }).extend({
    right: 48,
    bottom: 32,
    background: "white",
  });
export const UPRIGHT = "red white white white";

export const bytesOf = (image) => Buffer.from(image.base64.toString(), "base64");

/** The colours of an image's quarters, in reading order. */
export async function quarters(bytes) {
  const data = await sharp(bytes)
    .resize(2, 2, { fit: "fill", kernel: "nearest" })
    .removeAlpha()
    .toColourspace("srgb")
    .raw()
    .toBuffer();
  const names = { "100": "red", "111": "white", "000": "black" };
  return [0, 3, 6, 9]
    .map((at) => names[[...data.subarray(at, at + 3)].map((value) => value >> 7).join("")] ?? "other")
    .join(" ");
}

export async function opened(files) {
  const folder = folderWith(files);
  const cache = join(folder, ".cache");
  const media = openMedia(cache);
  onTestFinished(() => media.close());
  const found = await media.inspect(Object.keys(files).map((name) => join(folder, name)));
  const prepare = (transform = {}, limits = {}, index = 0) =>
    media.prepare({ file: found[0], index }, transform, limits);
  return { folder, cache, media, found, prepare };
}

export function pngChunk(type, body) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(body), Buffer.alloc(4)]);
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

export const FILLING = "q 144 0 0 96 0 0 cm /Scan Do Q";

/** Pages of 144 x 96 points, each with its `content`, an optional `jpeg`, and further `page` and `image` entries. */
export function pdfOf(pages) {
  const stream = (entries, data) => `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${3 + 3 * at} 0 R`).join(" ")}] >>`,
    ...pages.flatMap(({ content = FILLING, jpeg = "", page = "", image = "" }, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 144 96] /Contents ${4 + 3 * at} 0 R ${page} /Resources <<
        /XObject << /Scan ${5 + 3 * at} 0 R >> /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`,
      stream("", content),
      stream(
        `/Subtype /Image /Width 96 /Height 64 /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /DCTDecode ${image}`,
        jpeg.toString("latin1"),
      ),
    ]),
  ];
  let [body, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [at, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + trailer, "latin1");
}
