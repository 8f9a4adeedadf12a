import type { Command } from "commander";
import type { ExplainOptions } from "../../operations/explain.ts";
import { repeatable, type SelectionFlags, scoringOption, withExamples } from "../options.ts";
import { noteProblems, show } from "../output.ts";

type Flags = SelectionFlags & Pick<ExplainOptions, "scoring"> & { all?: boolean };

export function define(command: Command): void {
  command
    .argument("<benchmark>")
    .argument("<item>", "an item's id, or the name of one of its files")
    .option(
      "-m, --model <name>",
      "a contender's id, model or test id; may be repeated (default: the best)",
      repeatable,
    )
    .option("--all", "in lists and rows, show the right cells too")
    .addOption(scoringOption())
    .action(async (benchmark: string, item: string, flags: Flags) => {
      const { explain } = await import("../../operations/explain.ts");
      const { explanationLines } = await import("../views/explanation.ts");
      const result = await explain({ benchmark, item, models: flags.model, scoring: flags.scoring });
      noteProblems(result.warnings);
      const detail = { everyAnswer: flags.model !== undefined, everyCell: flags.all === true };
      show(result, flags, ({ benchmarks }) => explanationLines(benchmarks, detail));
    });
  withExamples(command, "explain letters letter07", "explain letters letter07.jpg -m openai/gpt-5-mini");
}
