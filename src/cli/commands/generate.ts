import type { Command } from "commander";
import type { GenerateOptions } from "../../operations/generate.ts";
import { repeatable, wholeNumber, withExamples, withSpending } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[name]", "the benchmark to make (default: questions)")
    .option("--texts <path>", "a text, a PDF or a folder of them; may be repeated", repeatable)
    .option("--pictures <path>", "a picture or a folder of them; may be repeated", repeatable)
    .option("-m, --model <name>", "the model that drafts (default: the project's first, or one for your key)")
    .option(
      "--count <n>",
      "how many questions to draft, before any are dropped (default: 20)",
      wholeNumber(1),
    )
    .option("--languages <codes>", "draft in the first, translate into the others (default: en)", (codes) =>
      codes.split(/[\s,;]+/).filter(Boolean),
    )
    .option("--guidelines <file>", "a text with your rules and example questions")
    .option("--category <name>", "the category of the new questions")
    .option("--accept", "draft nothing; make a benchmark of the rows accepted in the sheet");
  withSpending(command).action(
    async (name: string | undefined, flags: GenerateOptions & { json?: boolean }) => {
      const { generate } = await import("../../operations/generate.ts");
      const { noteSpending, showDryRun, watching } = await import("../spending.ts");
      const { generationLines } = await import("../views/generation.ts");
      const { estimateLines } = await import("../views/estimate.ts");
      const result = await watching((watch) => generate({ ...flags, name, ...watch }), flags);
      const { drafting } = result;
      noteProblems(result.warnings);
      if (flags.dryRun)
        return showDryRun(result, flags, () => (drafting ? estimateLines(drafting.estimate) : []));
      show(result, flags, generationLines);
      // The failures are among the warnings: "status" knows only benchmarks.
      if (drafting) noteSpending({ ...drafting, failed: 0 }, drafting.unanswered);
    },
  );
  withExamples(
    command,
    "generate temples --texts notes --pictures photos --count 50 --languages en,zh --budget 3",
    "generate temples --accept",
  );
}
