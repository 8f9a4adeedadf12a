import type { Reply } from "../answers/reply.ts";
import type { Reader } from "../benchmark/contender.ts";
import type { ImageLimits, PreparedImage } from "../media/image.ts";
import type { JsonObject } from "../support/json.ts";

/** What the user declared. Nothing is sent for a setting that is absent. */
export type Settings = Omit<Reader, "model" | "longEdge">;

export type Part = { text: string } | { image: PreparedImage };

export interface ModelRequest {
  system?: string;
  parts: Part[];
  /** How many leading parts are the same for every item, and so worth a provider's cache. */
  sharedParts: number;
  /** JSON Schema of the reply; each provider turns it into its own dialect. Absent for free text. */
  schema?: JsonObject;
  settings: Settings;
  /** For engines that read the source file itself, such as a PDF's text layer. */
  source?: { path: string; page: number };
}

/** One model or OCR engine at one endpoint. */
export interface Model {
  /** As the user writes it: `provider/name`. */
  readonly id: string;
  readonly provider: string;
  readonly name: string;
  /** Goes into the request's key: the base URL, or the engine for one that runs in this process. */
  readonly endpoint: string;
  /** A `chat` model takes a prompt. An `ocr` engine takes one page and returns its text. */
  readonly kind: "chat" | "ocr";
  /** Set for an engine that runs in this process: how many pages it can read at once. */
  readonly workers?: number;
  /** Whether it takes `source` in place of an image. */
  readonly readsSource?: boolean;
  /** Most images in one request. */
  readonly maxImages: number;
  imageLimits(imagesInRequest: number): ImageLimits;
  /** Why it cannot be asked (a missing key, a setting that it refuses), each with what to do. */
  obstacles(settings: Settings): string[];
  /** One attempt, with no retry. It never throws. */
  ask(request: ModelRequest, signal: AbortSignal): Promise<Reply>;
  /** Releases workers and sockets. */
  close(): Promise<void>;
}
