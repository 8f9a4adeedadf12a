import type { Command } from "commander";
import type { GradeOptions, GradeResult } from "../../operations/grade.ts";
import { sum } from "../../support/collections.ts";
import { count } from "../../support/words.ts";
import { scoringOption, wholeNumber, withExamples, withSpending } from "../options.ts";
import { nearPath, note, noteProblems, show } from "../output.ts";
import { gradeLines } from "../views/grades.ts";

type Flags = GradeOptions & { json?: boolean };

function present(result: GradeResult, flags: Flags): void {
  noteProblems(result.warnings);
  show(result, flags, gradeLines);
  const unsure = sum(result.models.map((model) => model.unsure));
  if (unsure > 0)
    note(
      `The reading of ${count(unsure, "reply", "replies")} is unsure. With --use-gpt, a model marks every reply.`,
    );
  if (result.files.length > 0) note(`Wrote ${result.files.map(nearPath).join(", ")}.`);
}

async function gradeFiles(flags: Flags): Promise<void> {
  const { grade } = await import("../../operations/grade.ts");
  if (!flags.useGpt && flags.judge === undefined) return present(await grade(flags), flags);
  const { noteSpending, showDryRun, watching } = await import("../spending.ts");
  const { estimateLines } = await import("../views/estimate.ts");
  const result = await watching((watch) => grade({ ...flags, ...watch }), flags);
  const { judging, models } = result;
  if (!judging) return;
  if (flags.dryRun) {
    noteProblems(result.warnings);
    return showDryRun(result, flags, () => estimateLines(judging.estimate));
  }
  present(result, flags);
  const pending = sum(models.map((model) => model.pending));
  if (pending > 0) note(`Pending, and in no total: ${count(pending, "reply", "replies")} without a verdict.`);
  // The failures are among the warnings: "status" knows only benchmarks.
  noteSpending({ ...judging, failed: 0 }, pending);
}

export function define(command: Command): void {
  command
    .requiredOption("--input <file...>", "answers in the input format of HSSBench's evaluator")
    .option("--output <file...>", "for each input, where to write it with the marks added")
    .option("--accuracy-csv <file>", "write the accuracies by category, and a .txt report beside them")
    .option("--open-questions <file>", "JSON Lines; mark only its ids, as open questions")
    .option("--use-gpt", "have a judge model mark every reply")
    .option("--judge <model>", "that judge, as provider/name (default: the project's, or one for your key)")
    .addOption(scoringOption())
    .option(
      "--max-distance <n>",
      "use the published letter rule, with at most n characters after the letter (published: 50)",
      wholeNumber(0),
    );
  withSpending(command).action(gradeFiles);
  withExamples(
    command,
    "grade --input answers.json --output marked.json --accuracy-csv accuracy.csv",
    "grade --input answers.json --scoring published",
    "grade --input open.json --open-questions data-open.jsonl --use-gpt --budget 2",
  );
}
