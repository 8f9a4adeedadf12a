import type { BoardRecommendation } from "../../operations/recommending/board-recommendation.ts";
import type { RecommendedOption } from "../../operations/recommending/choice.ts";
import type { FoundCombination } from "../../operations/recommending/combinations.ts";
import { listed } from "../../support/words.ts";
import { scoreText } from "./format.ts";
import { wrapped } from "./prose.ts";

export function verdictOn({ id, gain: { difference, low, high } }: FoundCombination): string {
  if (difference === null || difference < 0.0005) return "No vote or cascade does better.";
  const lead = `${id} scores ${scoreText(difference)} more`;
  if (low === null || high === null) return `${lead}.`;
  const range = `(95% interval ${scoreText(low)} to ${scoreText(high)})`;
  return low > 0 ? `${lead} ${range}.` : `${lead}, which may be chance ${range}.`;
}

/** How the votes and cascades among `shown` were found, and the lines that declare them. */
export function searchLines({ search }: BoardRecommendation, shown: RecommendedOption[]): string[] {
  const [leader] = search?.found ?? [];
  if (!search || !leader) return [];
  const { folds, bestSingle, found } = search;
  const fresh = found.filter(({ id, line }) => line !== null && shown.some((option) => option.id === id));
  const asListed = shown
    .filter(({ id, kind }) => kind !== "single" && !found.some((one) => one.id === id))
    .map(({ id }) => id);
  const method = wrapped(
    `Votes and cascades were put together from stored answers, and scored on documents that played no part in choosing their members (${folds} folds). Choosing one contender in the same way scores ${scoreText(bestSingle.score)}.`,
    verdictOn(leader),
    ...(asListed.length > 0
      ? [
          `Not cross-validated, and so flattered if you chose the members on these items: ${listed(asListed)}.`,
        ]
      : []),
  );
  if (fresh.length === 0) return ["", ...method];
  const caveat = fresh.some(({ imported }) => imported)
    ? wrapped(
        "With an imported member it is ranked, but cannot be asked. To ask it, name the members' tests or models.",
      )
    : [];
  return [
    "",
    ...method,
    "",
    "To use one, add its line to foliobench.yaml, under",
    "models:",
    ...fresh.map(({ line }) => line ?? ""),
    ...caveat,
  ];
}
