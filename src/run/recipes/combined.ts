import type { Combination } from "../../benchmark/combination.ts";
import type { Entry } from "../entry.ts";
import { cascadeRecipe } from "./cascade.ts";
import { type Marking, markedRecipe } from "./marked.ts";
import type { Recipe } from "./recipe.ts";
import { type Asked, voteRecipe } from "./vote.ts";

/** Whether its answers come from another tool, so that it cannot be asked. */
export function isRecorded({ imported, members = [] }: Entry): boolean {
  return imported !== undefined || members.some(isRecorded);
}

/** With an imported member the others are not asked either: their answers might complete nothing. */
export function combinedRecipe(
  kind: Combination["kind"],
  members: Entry[],
  asked: Asked,
  recipeOf = ({ recipe }: Entry): Recipe => recipe,
): Recipe {
  const recipe = (kind === "vote" ? voteRecipe : cascadeRecipe)(members.map(recipeOf), asked);
  if (!members.some(isRecorded)) return recipe;
  return {
    setups: [],
    own: [],
    outcomes: (item, _repeats, ledger) =>
      recipe.outcomes(item, 1, ledger).map((outcome) => ({ ...outcome, due: [], later: [] })),
  };
}

/**
 * An entry's recipe with its marking. Members may have seen the options in different orders, so their
 * choices become letters before the vote. Of open answers only the winning one is judged.
 */
export function markedFor(entry: Entry, marking: Omit<Marking, "task">): Recipe {
  const { contender, members, task } = entry;
  if (!members || !contender || !("kind" in contender))
    return markedRecipe(entry.recipe, { ...marking, task });
  const combined = combinedRecipe(contender.kind, members, task, (member) =>
    markedRecipe(member.recipe, { ...marking, task: member.task, only: "choice" }),
  );
  return markedRecipe(combined, { ...marking, task, only: "judged" });
}
