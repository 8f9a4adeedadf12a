import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { openMedia } from "../../dist/media/media.js";
import { digest } from "../../src/support/digest.ts";
import { bytesOf, fixture, marked, opened, pdfOf, pngChunk, quarters, UPRIGHT } from "./documents.ts";

const [jpeg, png, webp, gif, tiff] = await Promise.all(
  ["jpeg", "png", "webp", "gif", "tiff"].map((format) => marked().toFormat(format).toBuffer()),
);
const pictures = {
  jpeg,
  png,
  webp,
  gif,
  tiff,
  jpeg2000: fixture("marked.jp2"),
  heic: fixture("marked.heic"),
  pdf: pdfOf([{ jpeg }]),
};

test.each(Object.entries(pictures))(
  "%s is known by its content, and arrives upright",
  async (format, bytes) => {
    const { found, prepare } = await opened({ "scan.txt": bytes });
    const size = format === "pdf" ? { width: 144, height: 96 } : { width: 96, height: 64 };
    expect(found[0]).toMatchObject({ format, hash: digest(bytes), bytes: bytes.length, pages: [size] });
    expect(await quarters(bytesOf(await prepare()))).toBe(UPRIGHT);
  },
);

test.each(Object.entries(pictures))("%s is refused wherever it is cut", async (_, bytes) => {
  const cuts = [0.1, 0.3, 0.5, 0.7, 0.9, 0.97].map((share) => [
    `${share}.jpg`,
    bytes.subarray(0, bytes.length * share),
  ]);
  const { found } = await opened(Object.fromEntries(cuts));
  expect(found.map(({ severity }) => severity)).toEqual(cuts.map(() => "error"));
});

test("each unusable file is named with its cause, and the others are read", async () => {
  const huge = Buffer.from(png.subarray(16, 29));
  huge.writeUInt32BE(9_000_000);
  const cases = [
    ["empty.jpg", "", /is empty/],
    ["letter.docx", "PK\x03\x04\x14\0", /Word/],
    ["data.bin", Buffer.of(1, 0, 2, 3), /not a known kind/],
    ["download.jpg", "<html>Not found</html>", /holds text/],
    ["flipped.png", png.map((byte, at) => (at === png.length - 30 ? ~byte : byte)), /checksum/],
    [
      "garbled.jpg",
      Buffer.concat([jpeg.subarray(0, -9), Buffer.of(0xff, 0x17), jpeg.subarray(-7)]),
      /garbled/,
    ],
    [
      "huge.png",
      Buffer.concat([png.subarray(0, 8), pngChunk("IHDR", huge), png.subarray(33)]),
      /over the limit/,
    ],
    ["alpha.jp2", fixture("marked-alpha.jp2"), /with transparency/],
    ["locked.pdf", fixture("locked.pdf"), /encrypted/],
  ];
  const { found, folder } = await opened({ ...Object.fromEntries(cases), "good.jpg": jpeg });
  expect(found).toMatchObject([
    ...cases.map(([name, , message]) => ({
      file: join(folder, name),
      message: expect.stringMatching(message),
    })),
    { format: "jpeg" },
  ]);
});

test.each([
  Buffer.from("\ufeffGrüße\n"),
  Buffer.from("\ufeffGrüße\n", "utf16le"),
  Buffer.from("Grüße\n", "latin1"),
])("a text reads the same however it was saved (%#)", async (bytes) => {
  const { found, media } = await opened({ "a.txt": bytes });
  expect(media.text({ file: found[0], index: 0 })).toBe("Grüße\n");
});

test("a TIFF has its pages, and its reduced copies are none", async () => {
  const pages = [png, await sharp(png).flop().toBuffer()];
  const { found, prepare } = await opened({
    "book.tif": await sharp(pages, { join: { animated: true } })
      .tiff({ bigtiff: true })
      .toBuffer(),
    "map.tif": await marked().tiff({ pyramid: true, tile: true, tileWidth: 16, tileHeight: 16 }).toBuffer(),
  });
  expect(found.map((file) => file.pages.length)).toEqual([2, 1]);
  expect(await quarters(bytesOf(await prepare({}, {}, 1)))).toBe("white red white white");
});

test("the cache survives damage and a folder that cannot be written, and sees a disguised edit", async () => {
  const { folder, cache } = await opened({ "a.txt": "first" });
  const path = join(folder, "a.txt");
  const hashWith = async (place) => (await openMedia(place).inspect([path]))[0].hash;
  const entries = () =>
    readdirSync(cache, { recursive: true })
      .map((name) => join(cache, name))
      .filter((file) => statSync(file).isFile());
  utimesSync(path, 1e9, 1e9);
  await setTimeout(50);
  expect(await hashWith(cache)).toBe(digest("first"));
  expect(entries()).toHaveLength(1);
  writeFileSync(path, "other");
  utimesSync(path, 1e9, 1e9);
  expect(await hashWith(cache)).toBe(digest("other"));
  for (const entry of entries()) writeFileSync(entry, "[[");
  expect(await hashWith(cache)).toBe(digest("other"));
  expect(await hashWith(join(path, "not a folder"))).toBe(digest("other"));
});
