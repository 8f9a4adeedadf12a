import { count, dollars } from "../../support/words.ts";
import { DEFAULT_MARGIN, recommendBoard } from "../recommending/board-recommendation.ts";
import { type Choice, choose, type RecommendedOption } from "../recommending/choice.ts";
import { documentsOf } from "../results/scored-entry.ts";
import type { CombinationsPage } from "./page-data.ts";
import type { ScoredBoard } from "./scored-board.ts";
import type { OpenBoard } from "./shelf.ts";

function priceOf({ costPerItemUsd }: RecommendedOption): string {
  if (costPerItemUsd === null) return "at an unknown cost";
  return costPerItemUsd === 0 ? "at no cost" : `at ${dollars(costPerItemUsd * 1000)} for 1,000 items`;
}

/** What `recommend` finds among the listed contenders, in a sentence or two. */
export function adviceOn({ board, entries, ranking }: ScoredBoard): string {
  const criteria = { margin: DEFAULT_MARGIN, minScore: null };
  const choice = choose([...entries.values()], documentsOf(board), criteria);
  // A published score need not be the mean of the items' scores, which is all that a paired test can see.
  const isSame = ranking.scoring === "default" || ranking.contenders[0]?.id === choice.best;
  return worded(choice, isSame ? "" : " by the mean of its items");
}

/** The votes and cascades that `recommend` finds among the stored answers. */
export function combinationsPage(open: OpenBoard, rules: string): Promise<CombinationsPage> {
  return open.keep(["combinations", rules], async () => {
    const { scoring } = (await open.scored(rules)).ranking;
    const result = await recommendBoard(open.workspace, open.board, { scoring, search: true });
    const rows = result.options.flatMap(({ id, kind, contenders, score, low, high, costPerItemUsd }) => {
      const found = result.search?.found.find((one) => one.id === id);
      return found
        ? [{ id, kind, members: contenders, score, low, high, costPerItemUsd, line: found.line }]
        : [];
    });
    return { recommendation: worded(result), rows };
  });
}

function worded(choice: Choice, measure = ""): string {
  const [best, cheapest, promising] = [choice.best, choice.cheapest, choice.promising].map((id) =>
    choice.options.find((option) => option.id === id),
  );
  if (!best) return 'Nothing is scored yet. "foliobench status" shows why.';
  if (choice.options.length === 1) return `${best.id} is the only contender so far, ${priceOf(best)}.`;
  const named = (ids: string[]): string => (ids.length === 1 ? `${ids[0]}` : `${ids.length} others`);
  const tested = choice.rivals.filter((id) => !choice.untested.includes(id));
  const doubt =
    tested.length > 0
      ? `${count(best.documents, "document")} cannot tell it from ${named(choice.rivals)}`
      : `there are too few answers from ${named(choice.rivals)} to compare`;
  const lead =
    choice.rivals.length === 0
      ? `${best.id} is the best${measure}, ${priceOf(best)}.`
      : `${best.id} leads${measure}, ${priceOf(best)}, but ${doubt}.`;
  const margin = `within ${DEFAULT_MARGIN} of it`;
  if (cheapest && cheapest !== best)
    return `${lead} The cheapest that is shown to be ${margin} is ${cheapest.id}, ${priceOf(cheapest)}.`;
  if (promising && promising !== best)
    return `${lead} ${promising.id}, ${priceOf(promising)}, may be ${margin}; more documents would tell.`;
  return lead;
}
