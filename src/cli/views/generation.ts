import { existsSync } from "node:fs";
import type { GenerateResult } from "../../operations/generate.ts";
import { count } from "../../support/words.ts";
import { nearPath } from "../output.ts";

const REASONS = {
  duplicate: "too like another question",
  noPicture: "no picture fits",
  answerableBlind: "answerable without the picture after three rewrites",
  unusable: "no usable reply from the model",
};

const NOTHING_DRAFTED = "No question came of this. Try other texts or pictures, or another model with -m.";

export function generationLines({ name, sheet, drafting, review }: GenerateResult): string[] {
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
