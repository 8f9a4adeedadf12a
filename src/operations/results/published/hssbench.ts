import { shownOptions } from "../../../benchmark/shown-options.ts";
import { publishedLetter } from "../../../formats/hssbench/published-letter.ts";
import type { Board } from "../../../run/board.ts";
import type { Workspace } from "../../workspace.ts";
import { defaultScoring, scorerOf } from "../default-scoring.ts";
import type { Scoring } from "../scoring.ts";

/** HSSBench's letter rule, which needs no judge. Open answers are the judge's there as here. */
export async function createScoring(_: Workspace, board: Board): Promise<Scoring> {
  const name = Object.keys(board.fields).find((field) => board.fields[field]?.type === "choice");
  if (name === undefined) return defaultScoring(board);
  const scorer = scorerOf(board);
  return async (attempts, entry) => {
    for (const attempt of attempts) {
      const { item, outcome } = attempt;
      if (!outcome.result) continue;
      const letter = publishedLetter(outcome.result.text);
      const [taken = null] = entry ? shownOptions(entry.task, item).original([letter]) : [letter];
      // A letter that no option has must not be read again, as some option's text.
      const isOption = taken !== null && (!item.options || Object.hasOwn(item.options, taken));
      attempt.score = scorer.score(item, { [name]: isOption ? taken : null });
    }
    return undefined;
  };
}
