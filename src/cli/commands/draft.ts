import { type Command, Option } from "commander";
import type { DraftOptions } from "../../operations/draft.ts";
import {
  type SelectionFlags,
  wholeNumber,
  withExamples,
  withSelection,
  withShuffling,
  withSpending,
} from "../options.ts";
import { noteProblems, show } from "../output.ts";

interface Flags extends SelectionFlags, Omit<DraftOptions, "where" | "confirm"> {
  seed?: number;
  confirm?: string[];
}

export function define(command: Command): void {
  withSelection(command.argument("<benchmark>")).option(
    "--limit <n>",
    "only the first n unlabelled items",
    wholeNumber(1),
  );
  withShuffling(command).addOption(
    new Option("--confirm <items...>", "you have checked these items' drafts: count them as truth").conflicts(
      ["model", "where", "limit", "dryRun"],
    ),
  );
  withSpending(command)
    .option("--batch", "use batch services at half price; run the command again to collect the answers")
    .action(async (benchmark: string, { confirm: items, ...flags }: Flags) => {
      const { confirmDraft, draft } = await import("../../operations/draft.ts");
      const { confirmationLines, draftingLines } = await import("../views/draft.ts");
      if (items) {
        const confirmation = await confirmDraft({ benchmark, items });
        noteProblems(confirmation.problems);
        return show(confirmation, flags, confirmationLines);
      }
      const { noteCarried, showDryRun, watching } = await import("../spending.ts");
      const options = { ...flags, benchmark, models: flags.model, shuffle: flags.seed ?? flags.shuffle };
      const result = await watching((watch) => draft({ ...options, ...watch }), flags);
      const { estimateLines } = await import("../views/estimate.ts");
      if (flags.dryRun) return showDryRun(result, flags, () => estimateLines(result.estimate));
      show(result, flags, draftingLines);
      noteProblems(result.failures);
      noteCarried(result, "The warning above");
      if (result.unreadable.length > 0) process.exitCode = 1;
    });
  withExamples(
    command,
    "draft letters -m openai/gpt-5-mini -m google/gemini-2.5-flash -m anthropic/claude-haiku-4-5 --limit 30 --shuffle",
    "draft letters --confirm letter12 letter13",
  );
}
