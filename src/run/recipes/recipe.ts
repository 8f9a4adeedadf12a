import type { Answer, Ledger } from "../../answers/answer.ts";
import type { Reading } from "../../answers/read-reply.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Voted } from "../../scoring/vote/vote.ts";
import type { Call, Setup } from "../request.ts";

/** Where one repeat of one item stands, going by the stored answers. */
export interface Outcome {
  /** `pending` is answered, but waits for a judge. */
  state: "answered" | "pending" | "failed" | "open";
  /** Everything stored that it rests on, failed attempts included: its cost and time are theirs. */
  spent: Answer[];
  /** The judge's replies, which are no part of the contender's own cost, and the fields that they settle. */
  judging?: { spent: Answer[]; fields: string[] };
  /** What can be asked now. */
  due: Call[];
  /** What will or may be needed once those are answered. */
  later: Call[];
  /** Set when answered or pending. `text` is the raw reply. Only votes and cascades have `voted`, and their members' `readings`. */
  result?: { text: string; read(): Reading; voted?(): Voted; readings?(): Reading[] };
  /** Whether a cascade needs its last member. Set once the others have answered. */
  goesOn?: boolean;
  /** Why it is `failed`. */
  failure?: Answer;
}

/**
 * How a contender arrives at an answer. It only looks things up, so planning, running, `status` and
 * scoring all share it: a run asks what is `due` and looks again.
 */
export interface Recipe {
  /** Everyone it may ask. */
  setups: Setup[];
  /** The keys of the setups whose answers are its own: they identify it, and `--regenerate` renews them. */
  own: string[];
  /** The keys of the setups that a cascade asks only where it goes on. */
  reserve?: string[];
  /** One outcome for each repeat: `repeats` of them, or more if more are stored. */
  outcomes(item: Item, repeats: number, ledger: Ledger): Outcome[];
}

/** The outcome of asking `due`, none of which has a reply among `spent`. */
export function unanswered(spent: Answer[], due: Call[], later: Call[] = []): Outcome {
  const failure = spent.findLast(
    ({ kind, setup, input }) =>
      kind === "failed" && due.some((call) => call.setup === setup && call.input === input),
  );
  return { state: failure ? "failed" : "open", spent, due, later, failure };
}

/** Splits one request's answers by repeat. */
export function byRepeat(answers: Answer[], atLeast: number): Answer[][] {
  const length = Math.max(atLeast, (answers.at(-1)?.repeat ?? -1) + 1);
  if (length === 1) return [answers];
  const repeats: Answer[][] = [];
  while (repeats.length < length) repeats.push([]);
  for (const answer of answers) repeats[answer.repeat]?.push(answer);
  return repeats;
}
