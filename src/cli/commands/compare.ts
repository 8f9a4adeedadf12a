import type { Command } from "commander";
import type { CompareOptions } from "../../operations/compare.ts";
import { type SelectionFlags, scoringOption, whereOption, withExamples } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("<a>", "a contender's id, model or test id; A@1 is a generation, A@2025-09-02 an imported run")
    .argument("[b]", "default: the generation or run before A")
    .argument("[benchmark...]", "default: all that both take part in")
    .addOption(whereOption())
    .addOption(scoringOption())
    .action(
      async (
        a: string,
        b: string | undefined,
        benchmarks: string[],
        flags: SelectionFlags & CompareOptions,
      ) => {
        const { compare } = await import("../../operations/compare.ts");
        const { comparisonLines } = await import("../views/comparison.ts");
        const result = await compare({ ...flags, a, b, benchmarks });
        noteProblems(result.warnings);
        show(result, flags, ({ comparisons }) => comparisonLines(comparisons));
      },
    );
  withExamples(command, "compare gpt-5 gpt-5-mini letters", "compare gpt-5 gpt-5@1", "compare gpt-5");
}
