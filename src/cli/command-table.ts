import type { Command } from "commander";

interface CommandEntry {
  summary: string;
  /** Only the command that was typed is loaded, and it loads its operation only when it runs. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Record<string, CommandEntry> = {
  demo: {
    summary: "Make a sample project, run it offline and rank it",
    load: () => import("./commands/demo.ts"),
  },
  init: {
    summary: "Make a benchmark from scans and a spreadsheet",
    load: () => import("./commands/init.ts"),
  },
  check: { summary: "Find every problem before money is spent", load: () => import("./commands/check.ts") },
  trust: {
    summary: "Approve a project's endpoints, scorers and outside paths",
    load: () => import("./commands/trust.ts"),
  },
  models: {
    summary: "List the models that your keys can reach, with prices",
    load: () => import("./commands/models.ts"),
  },
  run: { summary: "Ask what is not yet answered, then rank", load: () => import("./commands/run.ts") },
  status: { summary: "Show what is answered, failed and left", load: () => import("./commands/status.ts") },
  rank: { summary: "Rank the contenders on the stored answers", load: () => import("./commands/rank.ts") },
  explain: {
    summary: "Show how one item was scored, cell by cell",
    load: () => import("./commands/explain.ts"),
  },
  compare: {
    summary: "Test whether one contender is better than another",
    load: () => import("./commands/compare.ts"),
  },
  recommend: {
    summary: "Choose the best contender, and the cheapest that is close enough",
    load: () => import("./commands/recommend.ts"),
  },
  race: {
    summary: "Find the best contender on a fraction of the requests",
    load: () => import("./commands/race.ts"),
  },
  audit: {
    summary: "List truth cells that the models agree against",
    load: () => import("./commands/audit.ts"),
  },
  draft: {
    summary: "Draft truth for unlabelled items, for you to confirm",
    load: () => import("./commands/draft.ts"),
  },
  extract: {
    summary: "Run your choice over a whole collection",
    load: () => import("./commands/extract.ts"),
  },
  cite: {
    summary: "Write a methods paragraph and a provenance record",
    load: () => import("./commands/cite.ts"),
  },
  view: {
    summary: "Open the results, scans and truth editor in a browser",
    load: () => import("./commands/view.ts"),
  },
  report: { summary: "Write the results as static pages", load: () => import("./commands/report.ts") },
  import: {
    summary: "Bring in RISE, Stanford, HSSBench or a colleague's answers",
    load: () => import("./commands/import.ts"),
  },
  export: {
    summary: "Write answers and scores as tables or in another tool's format",
    load: () => import("./commands/export.ts"),
  },
  grade: {
    summary: "Mark answers to picture questions that were collected elsewhere",
    load: () => import("./commands/grade.ts"),
  },
  generate: {
    summary: "Draft picture questions from your texts and pictures",
    load: () => import("./commands/generate.ts"),
  },
  discard: { summary: "Delete the answers of ad-hoc runs", load: () => import("./commands/discard.ts") },
};
