import type { BoardComparison } from "../../operations/compare.ts";
import { count } from "../../support/words.ts";
import { costText, duration, intervalText, scoreText, signed, table } from "./format.ts";
import { stacked, wrapped } from "./prose.ts";

const MOST_ITEMS_SHOWN = 5;

export function comparisonLines(comparisons: BoardComparison[]): string[] {
  return stacked(comparisons.map(linesOf));
}

function linesOf(comparison: BoardComparison): string[] {
  const { name, a, b, items, documents, difference, low, pValue, wins, losses, ties, conclusion } =
    comparison;
  const heading = `${name}: ${count(items, "shared item")}${documents < items ? ` from ${count(documents, "document")}` : ""}`;
  if (items === 0) return [heading, ...wrapped(conclusion)];
  const rows = Object.entries({ A: a, B: b }).map(([letter, side]) => [
    `${letter}  ${side.id}`,
    scoreText(side.score),
    intervalText(side),
    costText(side.costPerItemUsd),
    duration(side.secondsPerItem),
  ]);
  const test =
    low === null || pValue === null ? "" : ` (95% interval ${intervalText(comparison)}, ${pText(pValue)})`;
  return [
    heading,
    "",
    ...table([["   Contender", "Score", "95% interval", "Cost/item", "Time/item"], ...rows]),
    "",
    `A minus B: ${signed(difference)}${test}`,
    `A wins on ${count(wins, "item")}, loses on ${losses} and ties on ${ties}.`,
    ...fieldLines(comparison),
    ...itemLines(comparison),
    "",
    ...wrapped(conclusion),
  ];
}

function pText(pValue: number): string {
  return pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`;
}

function fieldLines({ fields }: BoardComparison): string[] {
  if (fields.length < 2) return [];
  const rows = fields.map((field) => [
    field.field,
    signed(field.difference),
    intervalText(field),
    String(field.wins),
    String(field.losses),
  ]);
  return ["", ...table([["Field", "A minus B", "95% interval", "Wins", "Losses"], ...rows])];
}

function itemLines({ differingItems }: BoardComparison): string[] {
  if (differingItems.length === 0) return [];
  const rows = differingItems
    .slice(0, MOST_ITEMS_SHOWN)
    .map(({ item, a, b, difference }) => [item, scoreText(a), scoreText(b), signed(difference)]);
  return ["", ...table([["Largest differences", "A", "B", "A minus B"], ...rows])];
}
