import type { Command } from "commander";
import { count, listed } from "../../support/words.ts";
import { shapeOption, withExamples } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("<path>", 'a RISE or Stanford checkout, HSSBench\'s questions, exported answers, or "mongodb"')
    .option("--documents <folder>", "where the pictures or their zip files are, if not beside the questions")
    .option("--name <name>", "what to call an imported question set")
    .addOption(shapeOption())
    .action(async (path: string, flags: { documents?: string; name?: string; json?: boolean }) => {
      const { importFrom } = await import("../../operations/import.ts");
      const result = await importFrom({ ...flags, path });
      noteProblems(result.warnings);
      show(result, flags, ({ format, benchmarks, files, answers }) => [
        `Imported from ${format}: ${count(files, "new file")} and ${count(answers, "new answer")}.`,
        ...(benchmarks.length > 0 ? [`Benchmarks: ${listed(benchmarks, 20)}.`] : []),
        `Next: foliobench ${answers > 0 ? "rank" : "check"}`,
      ]);
    });
  withExamples(command, "import ../humanities_data_benchmark", "import colleague.jsonl", "import mongodb");
}
