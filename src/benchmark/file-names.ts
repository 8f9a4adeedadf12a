import { resolve } from "node:path";
import { compareTexts } from "../support/collections.ts";

const SCAN_EXTENSIONS = "jpe?g|png|webp|gif|tiff?|jp2|j2k|jpx|hei[cf]|pdf";
const SCAN = new RegExp(`\\.(?:${SCAN_EXTENSIONS})$`, "i");
const EXTENSION = new RegExp(`\\.(?:${SCAN_EXTENSIONS}|txt|md|xml|json|bmp)$`, "i");

/** Whether a name says that its file is a picture or a PDF. */
export function isScanName(name: string): boolean {
  return SCAN.test(name);
}

/** Only the extensions of documents: "Brief 12.3.1921" has none. */
export function withoutExtension(name: string): string {
  return name.replace(EXTENSION, "");
}

/** A path from one of the user's files, which may have been typed on Windows. */
export function resolveTyped(folder: string, typed: string): string {
  return resolve(folder, typed.replaceAll("\\", "/"));
}

/** Sorts so that page 2 comes before page 10, the same on every machine. */
export function sortNaturally<T>(values: T[], nameOf: (value: T) => string): T[] {
  const keyed = values.map((value) => {
    const name = nameOf(value);
    return {
      value,
      key: `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(24, "0"))}\0${name}`,
    };
  });
  return keyed.sort((a, b) => compareTexts(a.key, b.key)).map(({ value }) => value);
}
