import type { Sharp } from "sharp";
import type { Page, Size } from "../benchmark/item.ts";
import { readBytes } from "../support/text-file.ts";
import { surveyJpeg } from "./containers/jpeg.ts";
import { type Survey, upright } from "./containers/survey.ts";
import { tiffPages } from "./containers/tiff.ts";
import type { Decoders } from "./decoders/decoders.ts";
import type { Pixels } from "./decoders/pixels.ts";
import { SURVEYS } from "./file-format.ts";
import { DEFAULT_DPI, type MediaType, POINTS_PER_INCH } from "./image.ts";
import { openImage } from "./open-image.ts";
import { checkPixels, damaged } from "./refusals.ts";

/** Some scanners state a page's size as one point per pixel, which at 200 dpi would be enormous. */
const DEFAULT_MOST_PIXELS = 36_000_000;

/** One page, whatever its format, at its upright size. */
export interface Picture extends Size {
  /** What has to happen to it in any case. */
  changes: string[];
  /** Whether PNG suits it better than JPEG. */
  lossless: boolean;
  /** Set if it is stored in a format that receivers take. */
  stored?: Survey & { mediaType: MediaType };
  open(): Promise<Sharp>;
}

function fromStored(survey: Survey, mediaType: MediaType): Picture {
  return {
    ...upright(survey),
    changes: [...(survey.orientation === 1 ? [] : ["rotated"]), ...(survey.ordinary ? [] : ["converted"])],
    lossless: mediaType === "image/png",
    stored: { ...survey, mediaType },
    open: async () => turned(await openImage(survey.stripped()), survey.orientation),
  };
}

/** By the orientation read here, since libvips overlooks it in some places, such as after a PNG's pixels. */
function turned(image: Sharp, orientation: number): Sharp {
  const degrees = [0, 0, 180, 180, 270, 90, 90, 270][orientation - 1];
  return image.flop([2, 4, 5, 7].includes(orientation)).rotate(degrees ?? 0);
}

function fromPixels({ data, ...raw }: Pixels, change: string): Picture {
  const { width, height } = raw;
  return { width, height, changes: [change], lossless: false, open: () => openImage(data, { raw }) };
}

function fromTiff(bytes: Buffer, index: number): Picture {
  const page = tiffPages(bytes)[index];
  if (!page) throw damaged(`page ${index + 1} cannot be read`);
  return {
    ...upright(page),
    changes: page.orientation === 1 ? ["converted"] : ["rotated", "converted"],
    lossless: page.bilevel,
    open: () => openImage(bytes, { page: page.directory, autoOrient: true }),
  };
}

async function fromPdf(
  { file, index }: Page,
  size: Size,
  dpi: number | undefined,
  decoders: Decoders,
): Promise<Picture> {
  const scan = dpi === undefined ? await decoders.run("pdfScan", file.path, index, file.hash) : undefined;
  const survey = scan && surveyJpeg(Buffer.from(scan.buffer, scan.byteOffset, scan.length));
  if (survey?.ordinary) {
    checkPixels(survey);
    // PDF viewers ignore the orientation that an embedded JPEG states.
    return fromStored({ ...survey, orientation: 1 }, "image/jpeg");
  }
  const usual = Math.min(
    DEFAULT_DPI,
    POINTS_PER_INCH * Math.sqrt(DEFAULT_MOST_PIXELS / (size.width * size.height)),
  );
  return fromPixels(await decoders.run("pdfPixels", file.path, index, dpi ?? usual), "rendered");
}

export async function pictureOf(page: Page, dpi: number | undefined, decoders: Decoders): Promise<Picture> {
  const { path, format, pages } = page.file;
  const size = pages[page.index];
  if (!size || format === "text") throw new Error(`it has no picture on page ${page.index + 1}`);
  switch (format) {
    case "pdf":
      return fromPdf(page, size, dpi, decoders);
    case "heic":
      return fromPixels(await decoders.run("heicPixels", path, page.index), "converted");
    case "jpeg2000":
      return fromPixels(await decoders.run("jpeg2000Pixels", path), "converted");
    case "tiff":
      return fromTiff(readBytes(path), page.index);
    case "gif":
      return { ...size, changes: ["converted"], lossless: true, open: () => openImage(readBytes(path)) };
    default:
      return fromStored(SURVEYS[format](readBytes(path)), `image/${format}`);
  }
}
