import type { Answer } from "../../answers/answer.ts";
import { sum } from "../../support/collections.ts";
import type { Attempt } from "./attempts.ts";

/** What is done and what it took, derived from the stored answers alone. */
export interface Tally {
  /** These four count repeats of items. */
  answered: number;
  pending: number;
  failed: number;
  left: number;
  /** Null where any reply's figure is unknown. */
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** For one pass over one item, all stages included. */
  costPerItemUsd: number | null;
  secondsPerItem: number | null;
}

type Figure = "inputTokens" | "outputTokens" | "costUsd" | "seconds";

/** A failed attempt adds what it was billed, if anything. A reply without the figure makes the sum unknown. */
export function total(answers: Iterable<Answer>, figure: Figure): number | null {
  let known = 0;
  for (const answer of answers) {
    if (answer[figure] === null && answer.kind !== "failed") return null;
    known += answer[figure] ?? 0;
  }
  return known;
}

/** OCR engines count no tokens, which does not make a pipeline's tokens unknown. */
function tokens(answers: Answer[], figure: Figure): number | null {
  const counting = new Set(answers.filter((answer) => answer[figure] !== null).map(({ setup }) => setup));
  if (counting.size === 0) return null;
  return total(
    answers.filter(({ setup }) => counting.has(setup)),
    figure,
  );
}

export function costOf({ outcome }: Attempt): number | null {
  return total(outcome.spent, "costUsd");
}

export function secondsOf({ outcome }: Attempt): number | null {
  return total(
    outcome.spent.filter(({ kind }) => kind !== "failed"),
    "seconds",
  );
}

function meanOf(values: (number | null)[]): number | null {
  return values.length > 0 && values.every((value) => value !== null) ? sum(values) / values.length : null;
}

/** A page that serves several repeats, or a scan that is there twice, was paid for once. */
export function distinctAnswers(attempts: Attempt[]): Answer[] {
  const answers = new Map<string, Answer>();
  for (const { outcome } of attempts) {
    for (const answer of outcome.spent) answers.set(answer.input + answer.id, answer);
  }
  return [...answers.values()];
}

export function tallyOf(attempts: Attempt[]): Tally {
  const states = { answered: 0, pending: 0, failed: 0, open: 0 };
  for (const { outcome } of attempts) states[outcome.state]++;
  const answers = distinctAnswers(attempts);
  const replied = attempts.filter(({ outcome }) => outcome.result);
  const isAnythingBilled = answers.some(({ kind, costUsd }) => kind !== "failed" || costUsd !== null);
  return {
    answered: states.answered,
    pending: states.pending,
    failed: states.failed,
    left: states.open,
    inputTokens: tokens(answers, "inputTokens"),
    outputTokens: tokens(answers, "outputTokens"),
    costUsd: isAnythingBilled ? total(answers, "costUsd") : null,
    costPerItemUsd: meanOf(replied.map(costOf)),
    secondsPerItem: meanOf(replied.map(secondsOf).filter((seconds) => seconds !== null)),
  };
}
