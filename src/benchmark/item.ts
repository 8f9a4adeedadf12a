import type { Options } from "../fields/choice/options.ts";
import type { Values } from "../fields/field.ts";

export type FileFormat = "jpeg" | "png" | "webp" | "gif" | "tiff" | "jpeg2000" | "heic" | "pdf" | "text";

export interface Size {
  width: number;
  height: number;
}

/** A document on disk, known by its content. */
export interface SourceFile {
  /** Absolute. */
  path: string;
  /** Digest of the file's bytes. */
  hash: string;
  format: FileFormat;
  bytes: number;
  /** Upright size of each page: pixels, or points for a PDF. A text has one page of size 0. */
  pages: Size[];
}

export interface Page {
  file: SourceFile;
  /** Counted from 0 within the file. */
  index: number;
}

/** What one request is about. */
export interface Item {
  /** The NFC relative path without extension, with `/` between folders; a page's is `book#12`. */
  id: string;
  /** Items of one source document are not independent, so intervals cluster by it. */
  document: string;
  pages: Page[];
  /** Its files as the user knows them: NFC paths relative to the documents folder, with extension. */
  names: string[];
  variables?: Record<string, string>;
  /** Category, language and the like. An item may be in several groups of one kind. */
  groups?: Record<string, string[]>;
  /** Truth that came with the item, in an `items:` file. */
  truth?: Values;
  /** A question's options, by capital letter. */
  options?: Options;
  /** Those of `names` that are not on disk. The item keeps its imported answers, and cannot be asked. */
  missing?: string[];
}
