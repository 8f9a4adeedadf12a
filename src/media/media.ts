import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Page, SourceFile } from "../benchmark/item.ts";
import { digest } from "../support/digest.ts";
import { collecting, InputError, type Problem } from "../support/problems.ts";
import { decodeText, readBytes } from "../support/text-file.ts";
import { openDecoders } from "./decoders/decoders.ts";
import { readCached, writeCached } from "./disk-cache.ts";
import { asStored, type Encoded, encode, type Target } from "./encode.ts";
import type { ImageFacts, ImageLimits, PreparedImage, Transform } from "./image.ts";
import { openInspector } from "./inspector.ts";
import { pictureOf } from "./picture.ts";
import { recentImages } from "./recent-images.ts";
import { refusalOf } from "./refusals.ts";
import { inTurns } from "./turns.ts";
import { WORKERS } from "./worker-pool.ts";

/** Raise it when files are inspected or prepared differently, so that earlier results are not used. */
const CACHE_VERSION = 1;

export interface Media {
  /** In the order given. A file that cannot be used gives a problem, and does not stop the others. */
  inspect(paths: string[]): Promise<(SourceFile | Problem)[]>;
  /** Throws an InputError if the page cannot be decoded, or its file changed since it was inspected. */
  prepare(page: Page, transform: Transform, limits: ImageLimits): Promise<PreparedImage>;
  /** The content of a text document. */
  text(page: Page): string;
  /** The text that a PDF holds for a page, counted from 0. */
  textLayer(path: string, pageIndex: number): Promise<string>;
  writePng(page: Page, transform: Transform, outFile: string): Promise<ImageFacts>;
  close(): Promise<void>;
}

function targetOf({ longEdge = Infinity, grey = false }: Transform, limits: ImageLimits): Target {
  return {
    mediaTypes: limits.mediaTypes ?? ["image/jpeg", "image/png", "image/webp"],
    maxEdge: Math.min(longEdge, limits.maxEdge ?? Infinity),
    maxBytes: Math.floor((limits.maxEncodedBytes ?? Infinity) / 4) * 3,
    grey,
  };
}

/** Limits that a page is within are left out, so that more receivers share one result. */
function keyOf({ file, index }: Page, dpi: number | undefined, target: Target): string {
  const size = file.pages[index];
  const isPdf = file.format === "pdf";
  const fits = !isPdf && size !== undefined && Math.max(size.width, size.height) <= target.maxEdge;
  const { mediaTypes, maxEdge, maxBytes, grey } = target;
  return [file.hash, index, isPdf && dpi, fits || maxEdge, maxBytes, grey, mediaTypes].join(" ");
}

function changed(file: SourceFile): InputError {
  return new InputError("the file changed while it was in use. Run the command again.", { file: file.path });
}

function unpack(entry: Buffer): Encoded {
  const end = entry.indexOf("\n");
  return { ...JSON.parse(entry.toString("utf8", 0, end)), data: entry.subarray(end + 1) };
}

function pack({ data, ...facts }: Encoded): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(facts)}\n`), data]);
}

export function openMedia(cacheFolder: string): Media {
  const decoders = openDecoders();
  const inspector = openInspector(join(cacheFolder, `facts-${CACHE_VERSION}`), decoders);
  const recent = recentImages();
  // Decoded pages are large, so only a few exist at a time however many are asked for.
  const inTurn = inTurns(WORKERS + 1);

  async function checkUnchanged(file: SourceFile): Promise<void> {
    if ((await inspector.inspect(file.path)).hash !== file.hash) throw changed(file);
  }

  async function make(
    page: Page,
    dpi: number | undefined,
    target: Target,
    cacheFile?: string,
  ): Promise<Encoded> {
    try {
      const picture = await pictureOf(page, dpi, decoders);
      const stored = await asStored(picture, target);
      const result = stored ?? (await encode(picture, target));
      // Afterwards, so that a change during the reading is noticed too.
      await checkUnchanged(page.file);
      if (!stored && cacheFile) writeCached(cacheFile, pack(result));
      return result;
    } catch (cause) {
      await checkUnchanged(page.file);
      throw refusalOf(cause, page.file.path);
    }
  }

  async function inspectOne(path: string): Promise<SourceFile | Problem[]> {
    const problems: Problem[] = [];
    return (await collecting(problems, () => inspector.inspect(path))) ?? problems;
  }

  return {
    async inspect(paths) {
      const results = await Promise.all(paths.map((path) => inTurn(() => inspectOne(path))));
      inspector.save();
      return results.flat();
    },
    prepare(page, transform, limits) {
      const target = targetOf(transform, limits);
      const key = keyOf(page, transform.dpi, target);
      return recent(key, async () => {
        const cacheFile = join(cacheFolder, `pages-${CACHE_VERSION}`, digest(key));
        const cached = readCached(cacheFile);
        const { data, ...facts } = cached
          ? unpack(cached)
          : await inTurn(() => make(page, transform.dpi, target, cacheFile));
        return { ...facts, bytes: data.length, base64: Buffer.from(data.toString("base64"), "latin1") };
      });
    },
    text({ file }) {
      const bytes = readBytes(file.path);
      if (digest(bytes) !== file.hash) throw changed(file);
      return decodeText(bytes);
    },
    textLayer: (path, pageIndex) =>
      decoders.run("pdfText", path, pageIndex).catch((cause) => Promise.reject(refusalOf(cause, path))),
    async writePng(page, transform, outFile) {
      const target = targetOf(transform, { mediaTypes: ["image/png"] });
      const { data, ...facts } = await inTurn(() => make(page, transform.dpi, target));
      await mkdir(dirname(outFile), { recursive: true });
      await writeFile(outFile, data);
      return { ...facts, bytes: data.length };
    },
    close: decoders.close,
  };
}
