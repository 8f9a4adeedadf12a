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
  trust: {
    summary: "Approve a project's endpoints, scorers and outside paths",
    load: () => import("./commands/trust.ts"),
  },
  run: { summary: "Ask what is not yet answered, then rank", load: () => import("./commands/run.ts") },
  status: { summary: "Show what is answered, failed and left", load: () => import("./commands/status.ts") },
  rank: { summary: "Rank the contenders on the stored answers", load: () => import("./commands/rank.ts") },
  discard: { summary: "Delete the answers of ad-hoc runs", load: () => import("./commands/discard.ts") },
};
