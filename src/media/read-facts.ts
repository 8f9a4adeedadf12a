import { createHash } from "node:crypto";
import { isScanName } from "../benchmark/file-names.ts";
import type { FileFormat, Size, SourceFile } from "../benchmark/item.ts";
import { DIGEST_LENGTH, digest } from "../support/digest.ts";
import { InputError } from "../support/problems.ts";
import { decodeText, readBytes } from "../support/text-file.ts";
import { chunksOf } from "./chunks.ts";
import { boxBody, jpeg2000Size } from "./containers/boxes.ts";
import { upright } from "./containers/survey.ts";
import { tiffPages } from "./containers/tiff.ts";
import type { Decoders } from "./decoders/decoders.ts";
import { formatOf, HEAD_BYTES, SURVEYS } from "./file-format.ts";
import { openImage } from "./open-image.ts";
import { checkBytes, checkPixels, cutShort, MAX_BYTES, MAX_TEXT_BYTES, MAX_WASM_PIXELS } from "./refusals.ts";

export type Facts = Omit<SourceFile, "path">;

/** None, the fax codings, LZW, JPEG, Deflate and PackBits. */
const COMMON_TIFF_CODINGS = [1, 2, 3, 4, 5, 7, 8, 32773, 32946];

const empty = (): InputError => new InputError("the file is empty. Copy it again, or take it out.");

/** For the rarer codings, where a sound structure does not show that the pixels can be read. */
async function tryDecoding(bytes: Buffer, page = 0): Promise<void> {
  await (await openImage(bytes, { page })).resize(8, 8, { fit: "fill" }).raw().toBuffer();
}

function checked<T extends Size>(pages: T[], mostPixels?: number): T[] {
  for (const page of pages) checkPixels(page, mostPixels);
  return pages;
}

function textPages(path: string, bytes: Buffer): Size[] {
  // A failed download leaves an error page under the scan's name, and nobody wants to pay for reading that.
  if (isScanName(path))
    throw new InputError(
      "it holds text, not the picture or PDF that its name says. Download or export it again.",
    );
  if (decodeText(bytes).trim() === "") throw empty();
  return [{ width: 0, height: 0 }];
}

async function pagesOf(
  format: Exclude<FileFormat, "pdf">,
  path: string,
  bytes: Buffer,
  decoders: Decoders,
): Promise<Size[]> {
  switch (format) {
    case "text":
      return textPages(path, bytes);
    case "jpeg2000":
      return checked([jpeg2000Size(bytes)], MAX_WASM_PIXELS);
    case "heic":
      boxBody(bytes, "mdat");
      return checked(await decoders.run("heicSizes", path), MAX_WASM_PIXELS);
    case "tiff": {
      const pages = checked(tiffPages(bytes));
      const rare = pages.find(({ compression }) => !COMMON_TIFF_CODINGS.includes(compression));
      if (rare) await tryDecoding(bytes, rare.directory);
      return pages.map(upright);
    }
    case "gif": {
      if (!bytes.subarray(-16).includes("\0;")) throw cutShort();
      const pages = checked([{ width: bytes.readUInt16LE(6), height: bytes.readUInt16LE(8) }]);
      await tryDecoding(bytes);
      return pages;
    }
    default: {
      const survey = SURVEYS[format](bytes);
      checkPixels(survey);
      if (format === "jpeg" && !survey.ordinary) await tryDecoding(bytes);
      return [upright(survey)];
    }
  }
}

/** A PDF can be far larger than any page, so it is never held in memory. */
async function pdfFacts(path: string, size: number, decoders: Decoders): Promise<Facts> {
  const hash = createHash("sha256");
  let tail = "";
  for (const chunk of chunksOf(path)) {
    hash.update(chunk);
    tail = (tail + chunk.subarray(-HEAD_BYTES).toString("latin1")).slice(-HEAD_BYTES);
  }
  // PDFium would open what is left of it, and show the lost pages as blank.
  if (!tail.includes("%%EOF")) throw cutShort();
  const pages = await decoders.run("pdfSizes", path);
  return { hash: hash.digest("hex").slice(0, DIGEST_LENGTH), format: "pdf", bytes: size, pages };
}

export async function readFacts(path: string, size: number, decoders: Decoders): Promise<Facts> {
  checkBytes(size, MAX_BYTES);
  const [head] = chunksOf(path, HEAD_BYTES);
  if (!head) throw empty();
  const format = formatOf(head);
  if (format === "pdf") return pdfFacts(path, size, decoders);
  if (format === "text") checkBytes(size, MAX_TEXT_BYTES);
  const bytes = readBytes(path);
  return { hash: digest(bytes), format, bytes: size, pages: await pagesOf(format, path, bytes, decoders) };
}
