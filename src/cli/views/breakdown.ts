import type { Ranking } from "../../operations/rank.ts";
import type { Breakdown, Slice } from "../../operations/ranking/breakdown.ts";
import type { BoardRanking } from "../../operations/results/ranking.ts";
import { count } from "../../support/words.ts";
import { costText, duration, intervalText, NONE, scoreText, table, wideTable } from "./format.ts";
import { shortened, stacked, valueText } from "./prose.ts";
import { boardHeading, fieldLines } from "./ranking.ts";
import { tokensText } from "./standings.ts";

export function breakdownLines({ benchmarks, breakdowns }: Ranking, by: string): string[] {
  if (by === "cost") return stacked(benchmarks.map(costLines));
  const filled = breakdowns.filter(({ slices }) => slices.length > 0);
  return stacked((filled.length > 0 ? filled : breakdowns).map((one) => linesOf(one, benchmarks)));
}

function linesOf(breakdown: Breakdown, rankings: BoardRanking[]): string[] {
  const { by, board, slices } = breakdown;
  const ranking = rankings.find(({ name }) => name === board);
  const heading = ranking ? `${boardHeading(ranking)}, by ${by}` : `Across benchmarks, by ${by}`;
  if (slices.length === 0)
    return [
      heading,
      by === "tag"
        ? 'No benchmark with answers has "tags:".'
        : "Nothing is scored that could be broken down so.",
    ];
  if (by === "item") return [heading, "", ...itemLines(slices)];
  if (by === "repeat") return [heading, "", ...repeatLines(breakdown)];
  const lines = [heading, "", ...summaryLines(breakdown)];
  if (by === "field") return [...lines, ...fieldLines(ranking?.contenders ?? []), ...wrongLines(slices)];
  return by === "provider" ? lines : [...lines, "", ...wideTable(matrixOf(slices))];
}

function summaryLines({ by, slices }: Breakdown): string[] {
  const isPriced = slices.some(({ costPerItemUsd }) => costPerItemUsd !== null);
  const rows = slices.map((slice) => [
    shortened(slice.name, 40),
    scoreText(slice.score),
    intervalText(slice),
    slice.items.toLocaleString("en"),
    String(slice.pooled),
    isPriced ? costText(slice.costPerItemUsd) : "",
  ]);
  return table([
    [
      by.charAt(0).toUpperCase() + by.slice(1),
      "Mean score",
      "95% interval",
      "Items",
      "Contenders",
      isPriced ? "Cost/item" : "",
    ],
    ...rows,
  ]);
}

/** A row for each contender and a column for each slice. */
function matrixOf(slices: Slice[]): string[][] {
  const columns = slices.map(({ contenders }) => new Map(contenders.map((one) => [one.id, one])));
  const ids = new Set(columns.flatMap((column) => [...column.keys()]));
  const rows = [...ids].map((id) => [
    id,
    ...columns.map((column) => {
      const cell = column.get(id);
      if (!cell || cell.score === null) return NONE;
      return cell.score.toFixed(2) + (cell.low === null ? "" : ` (${intervalText(cell, 2)})`);
    }),
  ]);
  return [["Contender", ...slices.map(({ name }) => shortened(name, 24))], ...rows];
}

function repeatLines({ slices, deviations = [] }: Breakdown): string[] {
  if (slices.length < 2)
    return ['Each item was asked once. "foliobench run --repeats 3" shows how much scores vary.'];
  const byId = new Map(deviations.map((one) => [one.id, one]));
  const [headings = [], ...rows] = matrixOf(slices);
  return wideTable([
    ["Contender", "Deviation", "Scores changed", ...headings.slice(1).map((name) => `Repeat ${name}`)],
    ...rows.map(([id = "", ...cells]) => {
      const { deviation = null, items = 0, itemsChanged = 0 } = byId.get(id) ?? {};
      return [id, scoreText(deviation), deviation === null ? NONE : `${itemsChanged} of ${items}`, ...cells];
    }),
  ]);
}

function itemLines(slices: Slice[]): string[] {
  const rows = slices.map(({ name, score, contenders, wrongAnswers: [wrong] = [] }) => {
    const scores = contenders.map((contender) => contender.score ?? 0);
    return [
      name,
      scoreText(score),
      scoreText(Math.min(...scores)),
      scoreText(Math.max(...scores)),
      wrong
        ? `${wrong.count}× ${shortened(wrong.cell, 24)}: ${valueText(wrong.answer, 20)} for ${valueText(wrong.truth, 20)}`
        : "",
    ];
  });
  const last = rows.some((row) => row[4]) ? "Commonest wrong answer" : "";
  return table([["Hardest first", "Mean", "Lowest", "Highest", last], ...rows], "lrrrl");
}

function wrongLines(slices: Slice[]): string[] {
  const rows = slices
    .flatMap(({ wrongAnswers = [] }) => wrongAnswers)
    .map((wrong) => [
      shortened(wrong.cell, 32),
      valueText(wrong.truth, 28),
      valueText(wrong.answer, 28),
      String(wrong.count),
    ]);
  return rows.length > 0
    ? ["", ...table([["Commonest wrong answers", "Truth", "Answer", "Times"], ...rows], "lllr")]
    : [];
}

function costLines(ranking: BoardRanking): string[] {
  const scored = ranking.contenders.filter(({ score }) => score !== null);
  const heading = `${boardHeading(ranking)}, by cost`;
  if (scored.length === 0) return [heading, "Nothing is scored yet."];
  const rows = scored
    .sort((a, b) => (a.costPerItemUsd ?? Number.MAX_VALUE) - (b.costPerItemUsd ?? Number.MAX_VALUE))
    .map((contender) => [
      `${ranking.frontier.includes(contender.id) ? "*" : " "} ${contender.id}${contender.complete ? "" : " (partial)"}`,
      costText(contender.costPerItemUsd),
      scoreText(contender.score),
      intervalText(contender),
      tokensText(contender),
      ...(["median", "p95", "p99"] as const).map((figure) => duration(contender.latency?.[figure] ?? null)),
    ]);
  const headings = [
    "  Cheapest first",
    "Cost/item",
    "Score",
    "95% interval",
    "Tokens in/out",
    "Median",
    "p95",
    "p99",
  ];
  return [
    heading,
    "",
    ...wideTable([headings, ...rows]),
    "",
    `* Nothing cheaper scores as high (${count(ranking.frontier.length, "contender")}). The last three columns are times for one item.`,
  ];
}
