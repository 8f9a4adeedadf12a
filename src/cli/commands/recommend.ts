import type { Command } from "commander";
import type { RecommendOptions } from "../../operations/recommend.ts";
import {
  amount,
  type SelectionFlags,
  scoringOption,
  wholeNumber,
  withExamples,
  withSelection,
} from "../options.ts";
import { noteProblems, show } from "../output.ts";

/** Takes `40000`, and thousands set apart in any country's way. */
function documentCount(text: string): number {
  return wholeNumber(1)(/^\d{1,3}([,.'’ _]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text);
}

export function define(command: Command): void {
  withSelection(command.argument("<benchmark>"))
    .option("--margin <score>", "how far below the best is close enough (default: 0.05)", amount)
    .option("--min-score <score>", "the lowest score that is good enough, from 0 to 1", amount)
    .option("--collection <n>", "project cost and time to this many documents", documentCount)
    .option("--no-search", "do not look for votes and cascades")
    .addOption(scoringOption())
    .action(async (benchmark: string, flags: SelectionFlags & RecommendOptions) => {
      const { recommend } = await import("../../operations/recommend.ts");
      const { recommendationLines } = await import("../views/recommendation.ts");
      const result = await recommend({ ...flags, benchmark, models: flags.model });
      noteProblems(result.warnings);
      show(result, flags, recommendationLines);
    });
  withExamples(command, "recommend letters --collection 40000", "recommend letters --min-score 0.9");
}
