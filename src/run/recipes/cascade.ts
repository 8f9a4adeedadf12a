import { isUnanimous } from "../../scoring/vote/unanimous.ts";
import { once } from "../../support/collections.ts";
import { type Outcome, type Recipe, unanswered } from "./recipe.ts";
import { type Asked, joined, outcomesByRepeat, setupsOf } from "./vote.ts";

/**
 * Asks the cheap members, and the last one only about items on which they disagree. It then votes with
 * them and wins ties, so a cell on which they all agree stays as it is.
 */
export function cascadeRecipe(members: Recipe[], asked: Asked): Recipe {
  const [cheap, strong] = [members.slice(0, -1), members.at(-1)];
  const isSettled = (parts: Outcome[], { result }: Outcome): boolean =>
    parts.every((part) => part.result?.read().outcome === "read") &&
    result?.voted !== undefined &&
    isUnanimous(asked.fields, result.voted());

  return {
    setups: setupsOf(members),
    reserve: strong?.own.filter((key) => !setupsOf(cheap).some((setup) => setup.key === key)),
    // Renewing the strong member's answers would void them on all items, and ask again on only some.
    own: cheap.flatMap(({ own }) => own),
    outcomes(item, repeats, ledger) {
      const rounds = outcomesByRepeat(cheap, item, repeats, ledger);
      const rulings = once(() => strong?.outcomes(item, rounds.length, ledger) ?? []);
      return rounds.map((parts, repeat) => {
        const opening = joined(parts, asked);
        if (opening.state === "answered" && isSettled(parts, opening)) return { ...opening, goesOn: false };
        const ruling = rulings()[repeat] ?? rulings()[0] ?? unanswered([], []);
        if (opening.state === "answered")
          return { ...joined([...parts, ruling], asked, parts.length), goesOn: true };
        return { ...opening, later: [...opening.later, ...ruling.due, ...ruling.later] };
      });
    },
  };
}
