import type { KnownBenchmark } from "./known-benchmark.ts";

export const blacklistCards: KnownBenchmark = {
  declaration: `# Most cards have no date. Leaving it out earns nothing, and inventing one costs.
fields:
  company:
    type: object
    fields:
      transcription: { type: fuzzy, threshold: 0.9, ignore: [case, punctuation] }
  location:
    type: object
    fields:
      transcription: { type: text, ignore: [punctuation] }
  # All ids begin alike, so only the whole id counts.
  b_id:
    type: object
    fields:
      transcription: { type: text, ignore: [punctuation] }
  date: date
  information:
    type: rows
    fields:
      # The prompt asks for line breaks as a backslash and an n, and some models write just that.
      transcription: { type: transcription, ignore: [spacing], equate: { '\\n': " " } }
`,
};
