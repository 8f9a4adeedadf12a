import type { KnownBenchmark } from "./known-benchmark.ts";

export const blacklistCards: KnownBenchmark = {
  declaration: `# Most cards have no date. Leaving it out earns nothing, and inventing one costs.
fields:
  company:
    type: object
    fields:
      transcription: { type: fuzzy, threshold: 0.9, ignore: [case, punctuation, spacing], empty: ["null"] }
  location:
    type: object
    fields:
      transcription: { type: text, ignore: [punctuation, spacing], empty: ["null"] }
  # All ids begin alike, so only the whole id counts.
  b_id:
    type: object
    fields:
      transcription: { type: text, ignore: [punctuation, spacing], empty: ["null"] }
  date: { type: date, empty: ["null"] }
  information:
    type: rows
    fields:
      # The prompt asks for line breaks as a backslash and an n, and some models write just that.
      transcription: { type: transcription, ignore: [line breaks], equate: { '\\n': " " }, empty: ["null"] }
`,
};
