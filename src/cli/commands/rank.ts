import type { Command } from "commander";
import type { RankOptions } from "../../operations/rank.ts";
import { type SelectionFlags, scoringOption, withExamples, withSelection } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  withSelection(command.argument("[benchmark...]", "default: all"))
    .option(
      "--by <what>",
      "field, item, group, repeat, prompt, provider, benchmark, tag, cost, or a group's name, such as language",
    )
    .addOption(scoringOption())
    .action(async (benchmarks: string[], flags: SelectionFlags & RankOptions) => {
      const { rank } = await import("../../operations/rank.ts");
      const ranking = await rank({ ...flags, benchmarks, models: flags.model });
      noteProblems(ranking.warnings);
      const { by, json } = flags;
      if (json) return show(ranking, flags, () => []);
      const { rankingLines } = await import("../views/ranking.ts");
      const { overallLines } = await import("../views/overall.ts");
      const { breakdownLines } = await import("../views/breakdown.ts");
      show(ranking, flags, () =>
        by === undefined
          ? [...rankingLines(ranking.benchmarks), ...overallLines(ranking)]
          : breakdownLines(ranking, by),
      );
    });
  withExamples(command, "rank", "rank letters --by field", "rank letters --where language=de --json");
}
