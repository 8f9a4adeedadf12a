import type { Ledger } from "../../answers/answer.ts";
import type { Reading } from "../../answers/read-reply.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { isRecorded } from "../../run/recipes/combined.ts";
import type { Outcome } from "../../run/recipes/recipe.ts";
import type { ItemScore } from "../../scoring/item-score.ts";

/** One repeat of one entry's answer to one item. */
export interface Attempt {
  item: Item;
  /** The item's place on its board. */
  index: number;
  repeat: number;
  outcome: Outcome;
  /** These two are filled in by scoring. */
  reading?: Reading;
  score?: ItemScore;
}

export function attemptsOf(board: Board, entry: Entry, ledger: Ledger): Attempt[] {
  const attempts: Attempt[] = [];
  board.items.forEach((item, index) => {
    if (!isRecorded(entry) && board.absent.has(item)) return;
    entry.recipe.outcomes(item, entry.repeats, ledger).forEach((outcome, repeat) => {
      attempts.push({ item, index, repeat, outcome });
    });
  });
  return attempts;
}
