import { replyAmong } from "../../answers/answer.ts";
import type { Task } from "../../benchmark/task.ts";
import { answeredBy } from "./chat.ts";
import { byRepeat, type Recipe, unanswered } from "./recipe.ts";

/** Answers that another tool recorded. They are filed by item id, and nothing is ever asked. */
export function importedRecipe(setup: string, task: Task): Recipe {
  return {
    setups: [],
    own: [setup],
    outcomes: (item, _repeats, ledger) =>
      byRepeat(ledger(setup, item.id).answers, 1).map((answers) => {
        const reply = replyAmong(answers) ?? answers.at(-1);
        return reply ? answeredBy(reply, answers, task) : unanswered([], []);
      }),
  };
}
