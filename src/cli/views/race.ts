import type { RaceOutcome } from "../../operations/race.ts";
import type { RacedContender } from "../../operations/racing/race-report.ts";
import { count, dollars, listed } from "../../support/words.ts";
import { costText, intervalText, scoreText, table } from "./format.ts";
import { wrapped } from "./prose.ts";

const REASONS = { behind: "dropped, behind", close: "dropped, close", unanswered: "dropped, no answers" };

export function raceLines(race: RaceOutcome): string[] {
  const { name, contenders, gridItems, replayed, leftOut, winner } = race;
  const heading = `${name}: ${replayed ? "a replayed" : "a"} race of ${count(contenders.length, "contender")} on ${count(gridItems, "item")}`;
  const absent = leftOut.length > 0 ? [`Left out, with too few stored answers: ${listed(leftOut)}.`] : [];
  if (contenders.length === 1)
    return [heading, ...wrapped(...absent, `${winner} is the only contender, so there is nothing to race.`)];
  const rowOf = (contender: RacedContender): string[] => [
    contender.id,
    scoreText(contender.score),
    intervalText(contender),
    contender.items.toLocaleString("en"),
    costText(contender.costPerItemUsd),
    scoreText(contender.dropped?.gap ?? null),
    contender.dropped ? REASONS[contender.dropped.reason] : contender.id === winner ? "leader" : "still in",
  ];
  const isPartial = contenders.some(({ partial }) => partial);
  return [
    heading,
    "",
    ...table(
      [
        ["Contender", "Score", "95% interval", "Items", "Cost/item", "Behind by", ""],
        ...contenders.map(rowOf),
      ],
      "lrrrrrl",
    ),
    "",
    ...wrapped(
      ...absent,
      ...(isPartial
        ? [
            `Scores are partial: each covers only the items asked. "Behind by" is the gap to the leader on those items, when it was dropped.${replayed ? "" : ' "foliobench run" completes the grid.'}`,
          ]
        : []),
      savingOf(race),
      ...(race.tooFewItems ? ["With fewer than 20 documents a race can save little over a full run."] : []),
      verdictOf(race),
    ),
  ];
}

function savingOf({ requests, gridRequests, costUsd, gridCostUsd }: RaceOutcome): string {
  const share = gridRequests > 0 ? ` (${((100 * requests) / gridRequests).toFixed(1)}%)` : "";
  const cost = costUsd !== null && gridCostUsd ? `, and ${dollars(costUsd)} of ${dollars(gridCostUsd)}` : "";
  return `The race needed ${requests.toLocaleString("en")} of a full run's ${count(gridRequests, "request")}${share}${cost}.`;
}

function verdictOf({ winner, confidence, survivors, unjudged, tied, gridItems }: RaceOutcome): string {
  if (winner === null) return "The race ended before any contender could be judged.";
  if (gridItems === 1) return "One item cannot tell contenders apart. Label more documents.";
  const others = survivors.length > 1 ? ` Still in: ${listed(survivors.slice(1))}.` : "";
  if (confidence === "clear")
    return `${winner} wins: on these items, every other contender fell clearly behind.${others}`;
  if (confidence === "near-best" && tied.length > 0)
    return `${winner} is probably within 0.01 of the best on these items. It has the same score as ${listed(tied)} on the items that they share.${others}`;
  if (confidence === "near-best")
    return `${winner} is probably within 0.01 of the best on these items, but is not shown to be better than every other.${others}`;
  const why =
    unjudged.length > 0
      ? `${listed(unjudged)} gave too few answers to be judged against it`
      : "the race did not finish";
  return `${winner} leads, but ${why}, so there is no winner yet.`;
}
