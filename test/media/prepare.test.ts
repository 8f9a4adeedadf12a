import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { openMedia } from "../../dist/media/media.js";
import { seededRandom } from "../../src/support/random.ts";
import { bytesOf, FILLING, fixture, marked, opened, pdfOf, quarters, UPRIGHT } from "./documents.ts";

const jpeg = await marked().jpeg().toBuffer();
const pixelsOf = (bytes) => sharp(bytes).raw().toBuffer();

test("a scan within the limits goes byte for byte, is never enlarged, and is encoded once", async () => {
  const { prepare } = await opened({ a: jpeg });
  const [first, second] = await Promise.all([prepare({ longEdge: 5000 }), prepare()]);
  expect(bytesOf(first)).toEqual(jpeg);
  expect(first).toMatchObject({ changes: [], width: 96, bytes: jpeg.length });
  expect(second).toBe(first);
  expect(await prepare()).toBe(first);
});

test.each(["jpeg", "png", "webp"])("no location leaves in a %s, and no pixel changes", async (format) => {
  const xmp = '<x:xmpmeta xmlns:x="adobe:ns:meta/">Hideaway</x:xmpmeta>';
  const tagged = await marked()
    .withExif({ IFD3: { GPSMapDatum: "Hideaway" } })
    .withXmp(xmp)
    .toFormat(format)
    .toBuffer();
  expect(tagged.includes("Hideaway")).toBe(true);
  const { prepare } = await opened({ a: Buffer.concat([tagged, Buffer.from("Hideaway")]) });
  const sent = bytesOf(await prepare());
  for (const bytes of [sent, bytesOf(await prepare({ longEdge: 50 }))]) {
    const { exif, xmp } = await sharp(bytes).metadata();
    expect([exif, xmp, bytes.includes("Hideaway")]).toEqual([undefined, undefined, false]);
  }
  expect(await pixelsOf(sent)).toEqual(await pixelsOf(tagged));
});

test.each(["jpeg", "png", "webp", "tiff"])("a %s is turned as a viewer turns it", async (format) => {
  for (const orientation of [2, 3, 4, 5, 6, 7, 8]) {
    const photo = await marked().withMetadata({ orientation }).toFormat(format).toBuffer();
    const shown = await sharp(photo).autoOrient().png().toBuffer({ resolveWithObject: true });
    const { found, prepare } = await opened({ photo });
    expect(found[0].pages).toEqual([{ width: shown.info.width, height: shown.info.height }]);
    for (const longEdge of [96, 48]) {
      const sent = bytesOf(await prepare({ longEdge }));
      expect([orientation, await quarters(sent)]).toEqual([orientation, await quarters(shown.data)]);
      expect((await sharp(sent).metadata()).width).toBe((shown.info.width * longEdge) / 96);
    }
  }
});

const clear = { right: 48, bottom: 32, background: "#0000" };
test.each([
  ["CMYK", () => marked().toColourspace("cmyk").jpeg().toBuffer()],
  ["a 16-bit PNG", () => marked().toColourspace("rgb16").png().toBuffer()],
  ["a 16-bit JPEG 2000", () => fixture("marked-16-bit.jp2")],
  [
    "transparency",
    () =>
      sharp({ create: { width: 48, height: 32, channels: 4, background: "red" } })
        .extend(clear)
        .png()
        .toBuffer(),
  ],
])("%s becomes plain colour on white", async (_, make) => {
  const image = await (await opened({ a: await make() })).prepare();
  expect(image.changes).toEqual(["converted"]);
  expect(await sharp(bytesOf(image)).metadata()).toMatchObject({
    space: "srgb",
    depth: "uchar",
    channels: 3,
  });
  expect(await quarters(bytesOf(image))).toBe(UPRIGHT);
});

test("the limit applies after base64, and the result is the same each time", async () => {
  const random = seededRandom(1);
  const noise = Buffer.alloc(300 * 300 * 3).map(() => random() * 256);
  const a = await sharp(noise, { raw: { width: 300, height: 300, channels: 3 } })
    .png()
    .toBuffer();
  for (const maxEncodedBytes of [a.length + 10, 9000]) {
    const prepared = async () => (await opened({ a })).prepare({}, { maxEncodedBytes });
    const image = await prepared();
    expect(image.base64.length).toBeLessThanOrEqual(maxEncodedBytes);
    expect(image.changes.includes("resized")).toBe(maxEncodedBytes === 9000);
    expect((await prepared()).base64.equals(image.base64)).toBe(true);
  }
});

test("work is kept on disk for the next process", async () => {
  const { found, cache, prepare } = await opened({ a: jpeg });
  const image = await prepare({ grey: true });
  expect((await sharp(bytesOf(image)).metadata()).channels).toBe(1);
  rmSync(found[0].path);
  expect(await openMedia(cache).prepare({ file: found[0], index: 0 }, { grey: true }, {})).toEqual(image);
});

test("a file that changed since it was inspected is not sent", async () => {
  const { found, prepare } = await opened({ a: jpeg });
  writeFileSync(found[0].path, await sharp(jpeg).flop().jpeg().toBuffer());
  await expect(prepare()).rejects.toThrow(/changed while/);
});

describe("a PDF page", () => {
  test("that is one scan under hidden text goes as that scan, unless a dpi is set", async () => {
    const content = `${FILLING} BT 3 Tr /F 9 Tf 9 9 Td (Hidden words) Tj ET`;
    const { prepare, media, found, folder } = await opened({ a: pdfOf([{ jpeg }, { jpeg, content }]) });
    expect(bytesOf(await prepare({}, {}, 1))).toEqual(jpeg);
    expect(await media.textLayer(found[0].path, 1)).toBe("Hidden words");
    const out = join(folder, "out", "1.png");
    const facts = await media.writePng({ file: found[0], index: 0 }, { dpi: 144 }, out);
    expect(facts).toMatchObject({ mediaType: "image/png", width: 288, height: 192 });
    expect(await quarters(readFileSync(out))).toBe(UPRIGHT);
  });

  test.each([
    ["turned", { page: "/Rotate 90" }, "white red white white"],
    ["mirrored", { content: "-144 0 0 96 144 0 cm /Scan Do" }, "white red white white"],
    ["blacked out", { content: `${FILLING} 0 48 72 48 re f` }, "black white white white"],
    ["cropped", { page: "/CropBox [72 0 144 48]" }, "white white white white"],
    ["clipped", { content: `72 0 72 96 re W n ${FILLING}` }, "white white white white"],
    ["inverted", { image: "/Decode [1 0 1 0 1 0]" }, "other black black black"],
  ])("that is %s goes as a viewer shows it", async (_, page, shown) => {
    const image = await (await opened({ a: pdfOf([{ jpeg, ...page }]) })).prepare();
    expect(await quarters(bytesOf(image))).toBe(shown);
  });

  test("is refused at a resolution beyond the limit", async () => {
    const { prepare } = await opened({ a: pdfOf([{ jpeg }]) });
    await expect(prepare({ dpi: 50_000 })).rejects.toThrow(/over the limit/);
  });
});
