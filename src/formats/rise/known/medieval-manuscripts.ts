import { foliosIn } from "../published/medieval-manuscripts.ts";
import type { KnownBenchmark } from "./known-benchmark.ts";

export const medievalManuscripts: KnownBenchmark = {
  reshape: {
    why: "the folios form a list, as in a reply, where RISE files them under their labels",
    truth: (original) => ({ folios: foliosIn(original) }),
  },
  declaration: `fields:
  folios:
    type: rows
    fields:
      folio: { type: text, ignore: [punctuation] }
      # The main text is most of the page; a folio number or a marginal note is a few letters.
      text: { type: transcription, weight: 8, ignore: [line breaks] }
      addition1: { type: transcription, ignore: [line breaks] }
      addition2: { type: transcription, ignore: [line breaks] }
      addition3: { type: transcription, ignore: [line breaks] }
`,
};
