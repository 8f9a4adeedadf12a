import { accuracyReport, accuracyRows } from "../formats/hssbench/accuracy-report.ts";
import { type AnsweredQuestion, readAnswerFile, readQuestionIds } from "../formats/hssbench/answer-file.ts";
import { PUBLISHED_DISTANCE } from "../formats/hssbench/published-letter.ts";
import { writePythonJson } from "../formats/rise/python-json.ts";
import { replaceFile } from "../formats/tables/replace-file.ts";
import { collecting, error, InputError, type Problem, throwOnErrors, warning } from "../support/problems.ts";
import { type Accuracy, accuracyByModel, type ModelAccuracy } from "./grade/accuracy.ts";
import { checkFiles, type GradeFiles, reportFileOf } from "./grade/files.ts";
import type { JudgeOptions } from "./grade/judge.ts";
import { type Mark, markByLetter, marksOf, type Rules } from "./grade/marks.ts";
import { requireWhole } from "./numbers.ts";
import type { JobSpending } from "./running/chores.ts";

export type { Accuracy as GradeAccuracy, ModelAccuracy as GradedModel };

export interface GradeOptions extends GradeFiles, JudgeOptions {
  /** `published` applies the letter rule of HSSBench's script. */
  scoring?: "default" | "published";
  /** How many characters may follow the letter under that rule. Giving it turns the rule on. */
  maxDistance?: number;
  /** A judge model marks every reply. Naming a `judge` implies it. */
  useGpt?: boolean;
}

export interface GradeResult {
  rule: "careful" | "published" | "judge";
  /** Empty for a dry run of a judge. */
  models: ModelAccuracy[];
  /** The text report. */
  report: string;
  /** Records that were not marked. */
  skipped: number;
  /** The files written. */
  files: string[];
  judging?: JobSpending;
  warnings: Problem[];
}

interface Input {
  questions: AnsweredQuestion[];
  marks: Mark[];
}

function rulesOf({ scoring, maxDistance, useGpt, judge, openQuestions }: GradeOptions): Rules {
  requireWhole("The distance", maxDistance, 0);
  const isJudged = useGpt === true || judge !== undefined;
  const distance = maxDistance ?? (scoring === "published" ? PUBLISHED_DISTANCE : undefined);
  return {
    isJudged,
    maxDistance: isJudged ? undefined : distance,
    openIds: openQuestions === undefined ? undefined : readQuestionIds(openQuestions),
  };
}

async function readInputs(files: string[], rules: Rules, warnings: Problem[]): Promise<Input[]> {
  const inputs: Input[] = [];
  const problems: Problem[] = [];
  for (const file of files) {
    const questions = await collecting(problems, () => readAnswerFile(file));
    if (questions) inputs.push({ questions, marks: marksOf(file, questions, rules, warnings) });
  }
  throwOnErrors(problems);
  if (inputs.some(({ marks }) => marks.length > 0)) return inputs;
  const advice = 'There is no reply to mark. A record needs a "correct_answer" and "results".';
  throw new InputError([...warnings, error(advice)]);
}

/** Marks answers to picture questions that were collected elsewhere, as HSSBench's evaluator does. */
export async function grade(options: GradeOptions): Promise<GradeResult> {
  const { output = [], accuracyCsv, dryRun } = options;
  checkFiles(options);
  const rules = rulesOf(options);
  const { isJudged, maxDistance, openIds } = rules;
  const warnings: Problem[] = [];
  const inputs = await readInputs(options.input, rules, warnings);
  const marks = inputs.flatMap((input) => input.marks);
  const marked = new Set(marks.map(({ question }) => question));

  let judging: JobSpending | undefined;
  if (isJudged) {
    const { judgeMarks } = await import("./grade/judge.ts");
    judging = await judgeMarks(marks, openIds !== undefined, options, warnings);
  } else {
    for (const mark of marks) markByLetter(mark, maxDistance);
    if (openIds)
      warnings.push(warning("An open answer in other words than the option's needs a judge. Add --use-gpt."));
  }
  const models = isJudged && dryRun ? [] : accuracyByModel(marks);
  const report = accuracyReport(models);

  const files: string[] = [];
  const write = async (file: string, content: string): Promise<void> => {
    if (dryRun) return;
    await replaceFile(file, content);
    files.push(file);
  };
  for (const [index, file] of output.entries()) {
    const kept = inputs[index]?.questions.filter((question) => !isJudged || marked.has(question)) ?? [];
    await write(
      file,
      writePythonJson(
        kept.map(({ record }) => record),
        "  ",
      ),
    );
  }
  if (accuracyCsv) {
    const { csvLines } = await import("../formats/tables/write-csv.ts");
    await write(accuracyCsv, csvLines(accuracyRows(models)));
    await write(reportFileOf(accuracyCsv), report);
  }
  const rule = isJudged ? "judge" : maxDistance === undefined ? "careful" : "published";
  const skipped = inputs.flatMap(({ questions }) => questions).length - marked.size;
  return { rule, models, report, skipped, files, judging, warnings };
}
