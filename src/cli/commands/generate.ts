import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { GenerateOptions, GenerateResult } from "../../operations/generate.ts";
import { count } from "../../support/words.ts";
import { repeatable, wholeNumber, withExamples, withSpending } from "../options.ts";
import { nearPath, note, noteProblems, show } from "../output.ts";

const REASONS = {
  duplicate: "too like another question",
  noPicture: "no picture fits",
  answerableBlind: "answerable without the picture after three rewrites",
  unusable: "no usable reply from the model",
};

const NOTHING_DRAFTED = "No question came of this. Try other texts or pictures, or another model with -m.";

function resultLines({ name, sheet, drafting, review }: GenerateResult): string[] {
  const lines: string[] = [];
  const amounts = (questions: number, translations: number): string =>
    count(questions, "question") + (translations > 0 ? ` and ${count(translations, "translation")}` : "");
  if (drafting) {
    const added = amounts(drafting.questions, drafting.translations);
    const isEmpty = !existsSync(sheet) && drafting.unanswered === 0;
    lines.push(isEmpty ? NOTHING_DRAFTED : `Added ${added} to ${nearPath(sheet)}.`);
    for (const [reason, dropped] of Object.entries(drafting.dropped))
      if (dropped > 0) lines.push(`  ${dropped} dropped: ${REASONS[reason as keyof typeof REASONS]}`);
  }
  if (review?.benchmark) {
    const accepted = amounts(review.accepted, review.acceptedTranslations);
    lines.push(
      `The benchmark ${name} has ${accepted}, marked as model-drafted. Next: foliobench run ${name}`,
    );
  } else if (!drafting) lines.push(`No question is accepted in ${nearPath(sheet)}.`);
  if (review?.undecided) {
    lines.push(
      `Undecided: ${count(review.undecided, "row")}. Write accept, edit or reject under "decision", then: foliobench generate ${name} --accept`,
    );
  }
  return lines;
}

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
      const { noteSpending, watching } = await import("../spending.ts");
      const { estimateLines } = await import("../views/estimate.ts");
      const result = await watching((watch) => generate({ ...flags, name, ...watch }), flags);
      const { drafting } = result;
      noteProblems(result.warnings);
      if (flags.dryRun) {
        show(result, flags, () => (drafting ? estimateLines(drafting.estimate) : []));
        return note("Nothing was sent.");
      }
      show(result, flags, resultLines);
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
