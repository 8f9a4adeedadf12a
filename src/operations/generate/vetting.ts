import { choiceIn } from "../../fields/choice/options.ts";
import { textKey } from "../../fields/text/fold.ts";
import { digest } from "../../support/digest.ts";
import { seededRandom, shuffled } from "../../support/random.ts";
import type { Ask } from "./inquiry.ts";
import { likeness, type Trigrams, trigramsOf } from "./likeness.ts";
import { LETTERS } from "./row.ts";
import type { Passage, Picture } from "./sources.ts";
import { answerBlind, answerSeeing, type Brief, match, type Question, rewrite } from "./steps.ts";

export interface Described extends Picture {
  description: string;
  trigrams: Trigrams;
}

export interface Candidate {
  id: string;
  passage: Passage;
  question: Question;
  /** What its picture must show. */
  needs: string;
}

export interface Vetted {
  question: Question;
  options: Record<string, string>;
  answer: string;
  picture: Picture;
  /** What the expert should know. */
  notes: string[];
}

export type DropReason = "duplicate" | "noPicture" | "answerableBlind" | "unusable";

const MOST_REWRITES = 3;
/** How many descriptions a model is shown at a time. */
export const SHORTLIST = 20;

export function isWellMade({ question, right, wrong }: Question): boolean {
  const options = [right, ...wrong].map(textKey);
  const isDistinct = new Set(options).size === options.length && !options.includes("");
  return question.trim() !== "" && isDistinct && options.length >= 2 && options.length <= LETTERS.length;
}

/** The pictures whose descriptions are most like `text`. */
export function shortlist(pictures: Described[], text: string): Described[] {
  if (pictures.length <= SHORTLIST) return pictures;
  const wanted = trigramsOf(text);
  return pictures
    .map((picture) => ({ picture, fit: likeness(wanted, picture.trigrams) }))
    .sort((a, b) => b.fit - a.fit)
    .slice(0, SHORTLIST)
    .map(({ picture }) => picture);
}

/** Models favour some places for the right answer, so a draw decides it. Each `turn` moves every option on by one. */
function arranged({ question, right, wrong }: Question, turn = 0): Pick<Vetted, "options" | "answer"> {
  const texts = shuffled(
    [right, ...wrong],
    seededRandom(Number.parseInt(digest(question + right).slice(0, 8), 16)),
  );
  texts.push(...texts.splice(0, turn));
  const options = Object.fromEntries(texts.map((text, index) => [LETTERS[index], text]));
  return { options, answer: LETTERS[texts.indexOf(right)] ?? "" };
}

/** One lucky guess does not count: the answer must be found again with the options in another order. */
function isAnswerableBlind(ask: Ask, question: Question): boolean | null | undefined {
  for (const turn of [0, 1]) {
    const { options, answer } = arranged(question, turn);
    const reply = ask(answerBlind({ question: question.question, options }));
    if (!reply) return reply;
    if (choiceIn(reply.letter, options).letters.join() !== answer) return false;
  }
  return true;
}

function finished(ask: Ask, question: Question, picture: Picture, rewrites: number): Vetted | undefined {
  const { options, answer } = arranged(question);
  const seen = ask(answerSeeing({ question: question.question, options }, picture.page));
  if (seen === undefined) return undefined;
  const chosen = choiceIn(seen?.letter ?? "", options).letters.join();
  const notes = [
    ...(rewrites > 0 ? [`Rewritten ${rewrites} of ${MOST_REWRITES} times to need the picture.`] : []),
    ...(chosen === answer
      ? []
      : [`Check the answer: shown the picture, the model chose ${chosen || "nothing"}.`]),
  ];
  return { question, options, answer, picture, notes };
}

/** Finds a draft its picture and makes sure that it needs it. Undefined while a step is unanswered. */
export function vet(
  ask: Ask,
  { passage, question: first, needs }: Candidate,
  shown: Described[],
  brief: Brief,
): Vetted | DropReason | undefined {
  const descriptions = Object.fromEntries(shown.map(({ description }, index) => [index + 1, description]));
  const matched = ask(match({ question: first.question, right: first.right, needs, descriptions }));
  if (!matched) return matched === null ? "unusable" : undefined;
  const picture = shown[matched.picture - 1];
  if (!picture) return "noPicture";

  const attempts: Question[] = [];
  let question: Question | null | undefined = first;
  while (question) {
    const isAnswerable = isAnswerableBlind(ask, question);
    if (isAnswerable === false) return finished(ask, question, picture, attempts.length);
    if (!isAnswerable) return isAnswerable === null ? "unusable" : undefined;
    if (attempts.push(question) > MOST_REWRITES) return "answerableBlind";
    question = ask(rewrite({ ...brief, passage: passage.text, attempts }, picture.page), isWellMade);
  }
  return question === null ? "unusable" : undefined;
}
