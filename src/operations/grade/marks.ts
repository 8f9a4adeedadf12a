import { choiceIn, type Options } from "../../fields/choice/options.ts";
import { CATEGORIES, OTHER } from "../../formats/hssbench/accuracy-report.ts";
import type { AnsweredQuestion, CollectedReply } from "../../formats/hssbench/answer-file.ts";
import { publishedLetter } from "../../formats/hssbench/published-letter.ts";
import { type Problem, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";

/** One reply to be marked. */
export interface Mark {
  file: string;
  question: AnsweredQuestion;
  reply: CollectedReply;
  /** Null until it is marked, and while it waits for a judge. */
  isCorrect: boolean | null;
  isUnsure?: boolean;
}

export interface Rules {
  /** Set for the letter rule of HSSBench's script. */
  maxDistance: number | undefined;
  /** The only ids to mark. */
  openIds: ReadonlySet<string> | undefined;
  isJudged: boolean;
}

/** The script uses this name whatever the judge. */
const VERDICT_KEY = "gpt-4.1_eval";
const UNNAMED_OPTIONS = { A: "", B: "", C: "", D: "", E: "" };

export const optionsOf = ({ options }: AnsweredQuestion): Options =>
  Object.keys(options).length > 0 ? options : UNNAMED_OPTIONS;

function whySkipped(
  question: AnsweredQuestion,
  { maxDistance, openIds, isJudged }: Rules,
): string | undefined {
  const { id = "", key, right, options, replies } = question;
  if (openIds && !openIds.has(id)) return "not among the open questions";
  if (replies.length === 0) return "no results";
  if (key === "") return "no correct_answer";
  if (maxDistance !== undefined) return undefined;
  if (right.length === 0) return "correct_answer is not a letter";
  const lacksText = openIds && isJudged && right.some((letter) => !options[letter]?.trim());
  return lacksText ? "the right option has no text" : undefined;
}

/** The replies of one file that can be marked. What is left out, or looks amiss, goes into `warnings`. */
export function marksOf(
  file: string,
  questions: AnsweredQuestion[],
  rules: Rules,
  warnings: Problem[],
): Mark[] {
  const marks: Mark[] = [];
  const remarks = new Map<string, string[]>();
  const remark = (text: string, { position }: AnsweredQuestion): void => {
    const positions = remarks.get(text) ?? [];
    remarks.set(text, positions);
    positions.push(String(position));
  };
  for (const question of questions) {
    // Marks from an earlier grading must not pass for this one's.
    for (const { result } of question.replies)
      for (const name of ["extracted_answer", VERDICT_KEY, "is_correct"]) delete result[name];
    const reason = whySkipped(question, rules);
    if (reason) {
      remark(`left out (${reason})`, question);
      continue;
    }
    if (!CATEGORIES.includes(question.category))
      remark(`counted under ${OTHER}, as the category is not spelt as one of the six`, question);
    if (question.right.some((letter) => !Object.hasOwn(optionsOf(question), letter)))
      remark("with a correct_answer that is none of the options", question);
    if (question.replies.some(({ output }) => output === null))
      remark("with no output, which counts as wrong", question);
    for (const reply of question.replies) marks.push({ file, question, reply, isCorrect: null });
  }
  for (const [text, positions] of remarks)
    warnings.push(
      warning(`${count(positions.length, "record")} ${text}: no. ${listed(positions)}.`, { file }),
    );
  return marks;
}

export function markByLetter(mark: Mark, maxDistance: number | undefined): void {
  const { question, reply } = mark;
  const output = reply.output ?? "";
  const choice = maxDistance === undefined ? choiceIn(output, optionsOf(question)) : undefined;
  const answer = choice ? choice.letters.join() : publishedLetter(output, maxDistance);
  mark.isCorrect = answer === (choice ? question.right.join() : question.key);
  mark.isUnsure = choice?.sure === false;
  Object.assign(reply.result, { extracted_answer: answer, is_correct: mark.isCorrect });
}

/** With no verdict, the script's code 2 is kept, but the reply is not called wrong. */
export function markByVerdict(mark: Mark, isCorrect: boolean | null): void {
  mark.isCorrect = isCorrect;
  const code = isCorrect === null ? 2 : Number(isCorrect);
  Object.assign(mark.reply.result, { [VERDICT_KEY]: code, is_correct: isCorrect });
}
