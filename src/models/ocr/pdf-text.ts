import { openDecoders } from "../../media/decoders/decoders.ts";
import { WORKERS } from "../../media/worker-pool.ts";
import { messageOf } from "../../support/problems.ts";
import type { Model } from "../model.ts";

/** The text that a PDF already holds, such as an archive's own OCR. A page without any reads as empty. */
export function pdfText(): Model {
  const decoders = openDecoders();
  return {
    id: "pdf/text",
    provider: "pdf",
    name: "text",
    endpoint: "pdfium",
    kind: "ocr",
    workers: WORKERS,
    readsSource: true,
    maxImages: 1,
    imageLimits: () => ({}),
    obstacles: ({ options = {} }) =>
      Object.keys(options).map((name) => `pdf/text takes no options. Remove "${name}".`),
    async ask({ source }) {
      try {
        if (!source) throw new Error("it was given no file");
        const text = await decoders.run("pdfText", source.path, source.page);
        return { kind: "answered", text, usage: { pages: 1 } };
      } catch (cause) {
        const message = `pdf/text reads only PDFs, and could not read this document: ${messageOf(cause)}`;
        return { kind: "failed", failure: { cause: "rejected", message } };
      }
    },
    close: decoders.close,
  };
}
