import type { GradeAccuracy, GradeResult } from "../../operations/grade.ts";
import { percentText, table } from "./format.ts";

export function gradeLines({ report, models }: GradeResult): string[] {
  const row = (name: string, { score, low, high, correct, total }: GradeAccuracy): string[] => [
    name,
    percentText({ value: score, low, high }, 1),
    `${correct}/${total}`,
  ];
  const rows = models.flatMap((model) => [
    row(model.model, model),
    ...model.categories.map((own) => row(`  ${own.category}`, own)),
  ]);
  return [report, "", ...table([["Model", "Accuracy (95% interval)", "Right"], ...rows])];
}
