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
    # Capitals are a matter of judgement in this hand, and the truth has no long s.
    ignore: [case, line breaks]
    equate: { ſ: s }
    fields:
      folio: { type: text, ignore: [punctuation] }
      # The main text is most of the page; a folio number or a marginal note is a few letters.
      text: { type: transcription, weight: 8 }
      addition1: transcription
      addition2: transcription
      addition3: transcription
`,
};
