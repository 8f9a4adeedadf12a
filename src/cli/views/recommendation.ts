import { aboutDocuments } from "../../operations/comparing/conclusion.ts";
import type { BoardRecommendation } from "../../operations/recommending/board-recommendation.ts";
import type { Choice, RecommendedOption } from "../../operations/recommending/choice.ts";
import { count, dollars, listed } from "../../support/words.ts";
import { costText, duration, intervalText, scoreText, table } from "./format.ts";
import { wrapped } from "./prose.ts";
import { searchLines, verdictOn } from "./search.ts";

const FINDINGS = { shown: "yes", unclear: "cannot tell", "shown-not": "no" };
const LEADERS_SHOWN = 8;

const optionOf = ({ options }: Choice, id: string | null): RecommendedOption | undefined =>
  options.find((option) => option.id === id);

export function recommendationLines(result: BoardRecommendation): string[] {
  const { name, items, options, collection } = result;
  const heading = `${name}: ${count(items, "labelled item")}. Good enough: ${criteriaText(result)}.`;
  if (options.length === 0) return [heading, 'No answers yet. Ask for them with "foliobench run".'];
  // A combination that a single contender beats is worth a line only for its price.
  const firstSingle = options.findIndex(({ kind }) => kind === "single");
  const isIdle = (id: string, place: number): boolean =>
    place > firstSingle && Boolean(result.search?.found.some((one) => one.id === id && one.line !== null));
  const leaders = options.filter(({ id }, place) => !isIdle(id, place)).slice(0, LEADERS_SHOWN);
  const advice = adviceOn(result);
  const sentences = [...advice, ...(result.search?.found.slice(0, 1).map(verdictOn) ?? [])];
  const shown = options.filter(
    (option) => leaders.includes(option) || option.onFrontier || isNamedIn(sentences, option.id),
  );
  const projected = collection ? [count(collection.documents, "document")] : [];
  const rows = shown.map((option) => [
    option.id + (option.items < items ? " (partial)" : ""),
    scoreText(option.score),
    intervalText(option),
    FINDINGS[option.goodEnough],
    costText(option.costPerItemUsd),
    ...(option.collection ? [costText(option.collection.costUsd)] : []),
    duration(option.collection ? option.collection.seconds : option.secondsPerItem),
  ]);
  const columns = ["Option", "Score", "95% interval", "Good enough", "Cost/item", ...projected];
  const hidden = options.length - shown.length;
  return [
    heading,
    "",
    ...table([[...columns, collection ? "Time" : "Time/item"], ...rows]),
    ...(hidden > 0 ? [`... and ${hidden} more; --json lists them.`] : []),
    ...fieldLines(result),
    "",
    ...wrapped(...advice, ...collectionNotes(result)),
    ...searchLines(result, shown),
  ];
}

/** Whatever the advice names needs its row. One id may be the start of another, so a match ends at a word's end. */
function isNamedIn(sentences: string[], id: string): boolean {
  const text = ` ${sentences.join(" ")} `;
  return [" ", ", ", ". ", ": "].some((end) => text.includes(` ${id}${end}`));
}

function criteriaText({ margin, minScore }: BoardRecommendation): string {
  return [
    ...(margin === null ? [] : [`within ${margin} of the best`]),
    ...(minScore === null ? [] : [`a score of ${minScore} or more`]),
  ].join(", and ");
}

function fieldLines({ fields }: BoardRecommendation): string[] {
  if (Object.keys(fields).length < 2) return [];
  const rows = Object.entries(fields).flatMap(([field, choice]) => {
    const roles = { best: choice.best, "cheapest good enough": choice.cheapest, "may do": choice.promising };
    return choice.options.map((option, place) => [
      place === 0 ? field : "",
      Object.entries(roles)
        .flatMap(([role, id]) => (id === option.id ? [role] : []))
        .join(", ")
        .replace(", cheapest good enough", " and cheapest"),
      option.id,
      scoreText(option.score),
      intervalText(option),
      costText(option.costPerItemUsd),
    ]);
  });
  return ["", ...table([["Field", "", "Option", "Score", "95% interval", "Cost/item"], ...rows], "lllr")];
}

function priceOf({ costPerItemUsd, collection }: RecommendedOption): string {
  if (costPerItemUsd === null) return "at an unknown cost";
  if (!collection) return `at ${dollars(costPerItemUsd)} an item`;
  const { costUsd, lowUsd, highUsd } = collection;
  const range = lowUsd === null ? "" : ` (${costText(lowUsd)} to ${costText(highUsd)})`;
  return `at ${costText(costUsd)}${range} for the collection`;
}

function adviceOn(result: BoardRecommendation): string[] {
  const { options, untested } = result;
  const rivals = result.rivals.filter((id) => !untested.includes(id));
  const [best, cheapest, promising] = [result.best, result.cheapest, result.promising].map((id) =>
    optionOf(result, id),
  );
  if (!best) return [];
  const lines = [`The leader is ${best.id}, ${priceOf(best)}.`];
  if (options.length === 1)
    lines.push("It is the only contender with answers, so there is nothing to compare.");
  else if (best.low === null) lines.push("One document cannot tell contenders apart. Label more documents.");
  else if (rivals.length > 0) lines.push(`It is not shown to be better than ${listed(rivals, 3)}.`);
  else if (untested.length === 0) lines.push("It is shown to be better than each of the others.");
  else if (options.length > untested.length + 1)
    lines.push("It is shown to be better than the others that can be compared.");
  if (untested.length > 0) lines.push(`There are too few items to tell about ${listed(untested, 3)}.`);

  if (!options.some(({ goodEnough }) => goodEnough === "shown")) {
    const isHopeless = options.every(({ goodEnough }) => goodEnough === "shown-not");
    lines.push(
      isHopeless ? "No option is good enough." : "No option is shown to be good enough on these items.",
    );
  } else if (cheapest && cheapest !== best)
    lines.push(
      `Use ${cheapest.id}, ${priceOf(cheapest)}: it is the cheapest that is shown to be good enough.`,
    );
  else if (cheapest && options.length > 1)
    lines.push(`Use ${best.id}: nothing cheaper is shown to be good enough.`);
  else if (options.length > 1) lines.push(...unpricedAdvice(options));
  if (promising?.documentsNeeded) {
    lines.push(
      `${promising.id}, ${priceOf(promising)}, looks good enough, but ${count(promising.documents, "document")} cannot show that. If its scores hold, ${aboutDocuments(promising.documentsNeeded)} would.`,
    );
  }
  const unpriced = options.filter((one) => one.costPerItemUsd === null && one.goodEnough !== "shown-not");
  if (unpriced.length > 0) {
    const ids = unpriced.map(({ id }) => id);
    lines.push(`An unknown cost never counts as the cheapest. That leaves out ${listed(ids, 3)}.`);
  }
  return lines;
}

/** For when all that are good enough have an unknown cost. */
function unpricedAdvice(options: RecommendedOption[]): string[] {
  const choice = options.find(({ goodEnough }) => goodEnough === "shown");
  const priced = options.find(({ onFrontier }) => onFrontier);
  return [
    `Use ${choice?.id}, but find out its price first: nothing of known cost is shown to be good enough.`,
    ...(priced
      ? [
          `The best of known cost is ${priced.id}, which scores ${scoreText(priced.score)} ${priceOf(priced)}.`,
        ]
      : []),
  ];
}

function collectionNotes({ collection }: BoardRecommendation): string[] {
  if (!collection) return [];
  const { documents, items } = collection;
  const size = items === documents ? "" : `The collection is taken to have ${count(items, "item")}. `;
  return [`${size}Costs are at the prices paid for these answers; times are for one request at a time.`];
}
