import type { KnownBenchmark } from "./known-benchmark.ts";

export const companyLists: KnownBenchmark = {
  declaration: `# The ids must contain the file's name, which the prompts never tell the model, so they are not scored.
# To tell it, write the word item in double braces where the prompts have {page_id}.
fields:
  page_id: { type: exact, score: false }
  # Entries are paired by their content, so one that is skipped or invented costs only itself.
  entries:
    type: rows
    fields:
      entry_id: { type: exact, score: false }
      company_name: { type: fuzzy, threshold: 0.9, ignore: [punctuation] }
      location: { type: text, ignore: [punctuation], empty: [<UNKNOWN>] }
`,
};
