import type { Ledger } from "../../answers/answer.ts";
import { createJudge, type Judge, type Ruling } from "../../run/recipes/judge.ts";
import {
  choiceQuestion,
  openQuestion,
  readChoiceVerdict,
  readOpenVerdict,
} from "../../run/recipes/judge-prompts.ts";
import { unanswered } from "../../run/recipes/recipe.ts";
import { type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { type Chore, failuresOf, type JobSpending, modelForJob, startChores } from "../running/chores.ts";
import type { SpendingOptions } from "../running/spend.ts";
import { type ProjectOptions, projectAround, Workspace } from "../workspace.ts";
import { type Mark, markByVerdict, optionsOf } from "./marks.ts";

export interface JudgeOptions extends SpendingOptions, ProjectOptions {
  /** As `provider/name`. Default: the project's judge, or else a model that there is a key for. */
  judge?: string;
}

const VERDICT_TOKENS = 5;

function rulingOn(
  { question: asked, reply: { output } }: Mark,
  isOpen: boolean,
  judge: Judge,
  ledger: Ledger,
): Ruling<boolean> {
  const { question, right } = asked;
  const [reply, options] = [output ?? "", optionsOf(asked)];
  if (reply.trim() === "") return { verdict: false, spent: [], due: [] };
  if (isOpen) {
    const references = [right.map((letter) => options[letter]?.trim()).join(", ")];
    return judge.rule(openQuestion({ question, references, reply }), readOpenVerdict, ledger);
  }
  const read = (text: string): boolean | undefined => {
    const letters = readChoiceVerdict(text, options);
    return letters && letters.join() === right.join();
  };
  return judge.rule(choiceQuestion({ question, options, reply }), read, ledger);
}

/** Has a judge mark the replies. Verdicts are stored in the project, or else in the working directory. */
export async function judgeMarks(
  marks: Mark[],
  isOpen: boolean,
  options: JudgeOptions,
  warnings: Problem[],
): Promise<JobSpending> {
  return new Workspace(projectAround(options.project)).use(async (workspace) => {
    const named = options.judge === undefined ? workspace.project.config.judge : { model: options.judge };
    const judge = createJudge(workspace.models, modelForJob(workspace, named, "--judge"));
    if (!options.dryRun) workspace.openForSpending();
    const chores = marks.map(
      (mark): Chore => ({
        id: `${mark.file}, record ${mark.question.position}`,
        outcome(ledger) {
          const { spent, due } = rulingOn(mark, isOpen, judge, ledger);
          return unanswered(spent, due);
        },
      }),
    );
    const stage = { name: "judge", replyTokens: VERDICT_TOKENS, chores };
    const job = await startChores(workspace, { name: "grade", via: judge.via, foreseen: [stage] }, options);
    await job.work(stage);

    const ledger = workspace.store.ledger();
    let unreadable = 0;
    for (const mark of marks) {
      const { verdict, due } = rulingOn(mark, isOpen, judge, ledger);
      markByVerdict(mark, verdict ?? null);
      if (verdict === undefined && due.length === 0) unreadable++;
    }
    if (unreadable > 0)
      warnings.push(
        warning(`The judge gave ${count(unreadable, "answer")} that cannot be read as a verdict.`),
      );
    warnings.push(...failuresOf(chores, ledger));
    return job.spending();
  });
}
