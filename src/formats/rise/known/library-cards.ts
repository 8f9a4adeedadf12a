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
      first_name: { type: text, ignore: [punctuation, spacing] }
  publication:
    type: object
    weight: 5
    fields:
      title: { type: fuzzy, threshold: 0.92, ignore: [case, punctuation, spacing] }
      year: number
      place: { type: text, ignore: [punctuation, spacing] }
      pages: { type: text, ignore: [spacing] }
      publisher: { type: fuzzy, threshold: 0.92, ignore: [case, punctuation, spacing] }
      # The truth writes octavo as 8°, 8' and 8.
      format: { type: text, ignore: [punctuation, spacing], equate: { °: "", º: "" } }
      # The prompt does not ask for it, and no truth has one.
      editor: { type: text, score: false }
  library_reference:
    type: object
    fields:
      # One wrong digit is another book, so a shelfmark is right or wrong.
      shelfmark: { type: text, ignore: [punctuation, spacing] }
      subjects: { type: fuzzy, threshold: 0.92, ignore: [case, punctuation, spacing] }
`,
};
