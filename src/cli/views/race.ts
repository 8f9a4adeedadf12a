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
    contender.dropped ? REASONS[contender.dropped.reason] : contender.id === winner ? "leader" : "still in",
  ];
  const isPartial = contenders.some(({ partial }) => partial);
  return [
    heading,
    "",
    ...table(
      [["Contender", "Score", "95% interval", "Items", "Cost/item", ""], ...contenders.map(rowOf)],
      "lrrrrl",
    ),
    "",
    ...wrapped(
      ...absent,
      ...(isPartial
        ? [
            `Scores are partial: each covers only the items asked.${replayed ? "" : ' "foliobench run" completes the grid.'}`,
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

function verdictOf({ winner, confidence, contenders, survivors, gridItems }: RaceOutcome): string {
  if (winner === null) return "The race ended before any contender could be judged.";
  if (gridItems === 1) return "One item cannot tell contenders apart. Label more documents.";
  const others = survivors.length > 1 ? ` Still in: ${listed(survivors.slice(1))}.` : "";
  if (confidence === "clear")
    return `${winner} wins: on these items, every other contender fell clearly behind.${others}`;
  if (confidence === "near-best")
    return `${winner} is probably within 0.01 of the best on these items, but is not shown to be better than every other.${others}`;
  const unheard = contenders
    .filter(({ dropped, items }) => dropped?.reason === "unanswered" || items === 0)
    .map(({ id }) => id);
  const why =
    unheard.length > 0 ? `${listed(unheard)} gave too few answers to be judged` : "the race did not finish";
  return `${winner} leads, but ${why}, so there is no winner yet.`;
}
