import type { Command } from "commander";
import type { RankOptions } from "../../operations/rank.ts";
import { type SelectionFlags, scoringOption, withExamples, withSelection } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  withSelection(command.argument("[benchmark...]", "default: all"))
    .addOption(scoringOption())
    .action(async (benchmarks: string[], flags: SelectionFlags & RankOptions) => {
      const { rank } = await import("../../operations/rank.ts");
      const { rankingLines } = await import("../views/ranking.ts");
      const ranking = await rank({ ...flags, benchmarks, models: flags.model });
      noteProblems(ranking.warnings);
      show(ranking, flags, () => rankingLines(ranking.benchmarks));
    });
  withExamples(command, "rank", "rank letters --where language=de --json");
}
