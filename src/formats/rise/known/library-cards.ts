import type { KnownBenchmark } from "./known-benchmark.ts";

export const libraryCards: KnownBenchmark = {
  truthRoot: "response_text",
  declaration: `# Each part weighs about as much as the number of values that a card usually has in it.
fields:
  type:
    type: object
    fields:
      type: { type: enum, values: [Dissertation or thesis, Reference] }
  author:
    type: object
    weight: 2
    fields:
      last_name: { type: text, ignore: [punctuation] }
      first_name: { type: text, ignore: [punctuation] }
  publication:
    type: object
    weight: 5
    fields:
      title: { type: fuzzy, threshold: 0.92, ignore: [punctuation] }
      # The truth writes 0 for a card without a year.
      year: { type: number, empty: ["0"] }
      # o. O. is the cataloguer's "no place".
      place: { type: text, ignore: [punctuation], empty: [o. O.] }
      pages: { type: text, equate: { " p.": "" } }
      publisher: { type: fuzzy, threshold: 0.92, ignore: [punctuation] }
      # Cards and truths write octavo as 8°, 8', 8 and in-8°.
      format: { type: text, ignore: [punctuation], equate: { °: "", º: "", in-: "" } }
      # The prompt does not ask for it, and no truth has one.
      editor: { type: text, score: false }
  library_reference:
    type: object
    fields:
      # One wrong digit is another book, so a shelfmark is right or wrong.
      shelfmark: { type: text, ignore: [spacing, punctuation] }
      subjects: { type: fuzzy, threshold: 0.92, ignore: [punctuation] }
`,
};
