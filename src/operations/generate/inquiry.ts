import { type Answer, type Ledger, replyAmong } from "../../answers/answer.ts";
import { findJson } from "../../answers/find-json.ts";
import { byRepeat, type Outcome, unanswered } from "../../run/recipes/recipe.ts";
import type { Call, Setup } from "../../run/request.ts";
import { inputKey } from "../../run/request-key.ts";
import type { Chore } from "../running/chores.ts";
import type { Step } from "./steps.ts";

/** A reply that cannot be used is asked for once more. */
const ATTEMPTS = 2;

/** The stored reply to a step: undefined while there is none, null if the model gave no usable one. */
export type Ask = <T>(step: Step<T>, isUsable?: (reply: T) => boolean) => T | null | undefined;

/** A chore that leads to a result, through as many steps as it takes. */
export interface Inquiry<T> extends Chore {
  /** Undefined while a step is unanswered. */
  result(ledger: Ledger): T | undefined;
}

export function inquiry<T>(id: string, via: Setup, pursue: (ask: Ask) => T | undefined): Inquiry<T> {
  const follow = (ledger: Ledger): { result: T | undefined; outcome: Outcome } => {
    const due: Call[] = [];
    const failures: Answer[] = [];
    const result = pursue(({ content, reply: shape }, isUsable = () => true) => {
      const input = inputKey(content);
      for (const [repeat, answers] of byRepeat(ledger(via.key, input).answers, ATTEMPTS).entries()) {
        const reply = replyAmong(answers);
        if (!reply) {
          due.push({ setup: via.key, input, repeat, via, content: () => content });
          failures.push(...answers);
          return undefined;
        }
        for (const { value } of reply.kind === "answered" ? findJson(reply.text).reverse() : []) {
          const parsed = shape.safeParse(value);
          if (parsed.success && isUsable(parsed.data)) return parsed.data;
        }
      }
      return null;
    });
    // Earlier steps' answers are left out of `spent`: their length says nothing about the next step's.
    const outcome = unanswered(failures, due);
    return { result, outcome: due.length > 0 ? outcome : { ...outcome, state: "answered" } };
  };
  return { id, outcome: (ledger) => follow(ledger).outcome, result: (ledger) => follow(ledger).result };
}

/** Stands in an estimate for `requests` requests like `step`, whose content depends on replies yet to come. */
export function forecast(id: string, via: Setup, step: Step<unknown>, requests: number): Chore {
  const later = Array.from(
    { length: requests },
    (_, index): Call => ({
      setup: via.key,
      input: `${id} ${index}`,
      repeat: 0,
      via,
      content: () => step.content,
    }),
  );
  return { id, outcome: () => unanswered([], [], later) };
}
