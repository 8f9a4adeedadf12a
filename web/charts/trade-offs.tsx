import type { JSX } from "preact";
import { count } from "../../src/support/words.ts";
import { day, interval, money, perThousand, scoreText, seconds } from "../data/format.ts";
import type { RankingPage, RankingRow } from "../data/types.ts";
import { type Axis, amountAxis, scoreAxis, timeAxis } from "./axes.ts";
import { Figure } from "./figure.tsx";
import { type Point, Scatter } from "./scatter.tsx";

interface Measure {
  name: keyof RankingPage["frontiers"];
  title: string;
  column: string;
  of(row: RankingRow): number | null;
  text(value: number): string;
  axis(values: number[]): Axis;
  line: string;
}

const MEASURES: Measure[] = [
  {
    title: "Cost against score",
    column: "USD per 1,000 items",
    of: (row) => perThousand(row.costPerItemUsd),
    text: money,
    axis: (values) => amountAxis("Cost of 1,000 items", values, (usd) => money(usd).replace(".00", "")),
    line: "The line joins those that nothing cheaper beats.",
    name: "cost",
  },
  {
    title: "Speed against score",
    column: "seconds per item",
    of: (row) => row.secondsPerItem,
    text: seconds,
    axis: (values) => amountAxis("Time per item", values, seconds),
    line: "The line joins those that nothing faster beats.",
    name: "speed",
  },
  {
    title: "Scores over time",
    column: "date",
    of: (row) => (row.date ? Date.parse(row.date) : null),
    text: day,
    axis: timeAxis,
    line: "The line is the best score so far. Each contender stands at the date of its ranked answers.",
    name: "date",
  },
];

interface TradeOffsProps {
  ranking: RankingPage;
  /** Those of its rows that the filters leave. */
  rows: RankingRow[];
}

/** Score against cost, speed and date. A chart on which all would stand in one line is left out. */
export function TradeOffs({ ranking, rows }: TradeOffsProps): JSX.Element {
  const scored = rows.filter(({ score }) => score !== null);
  const varies = ({ of }: Measure): boolean => new Set(scored.flatMap((row) => of(row) ?? [])).size > 1;
  return (
    <div class="columns">
      {MEASURES.filter(varies).map((measure) => (
        <TradeOff key={measure.title} ranking={ranking} rows={scored} measure={measure} />
      ))}
    </div>
  );
}

function TradeOff({
  ranking: { board, frontiers },
  rows,
  measure,
}: TradeOffsProps & { measure: Measure }): JSX.Element {
  const points = rows.flatMap((row): Point[] => {
    const [x, { id, score, low, high }] = [measure.of(row), row];
    if (x === null || score === null) return [];
    const detail = `${id}: ${scoreText(score)} (${interval(row)}), ${measure.text(x)}`;
    const label = id.replace(/^[^/+]+\//, "");
    return [{ label, detail, x, y: score, low, high, isMarked: frontiers[measure.name].includes(id) }];
  });
  const absent = rows.length - points.length;
  const omission = ` Not drawn: ${count(absent, "contender")} of unknown ${measure.name}.`;
  const axis = measure.axis(points.map(({ x }) => x));
  const figureOf = (row: RankingRow): string | number | null =>
    measure.name === "date" ? (row.date ?? null) : measure.of(row);
  return (
    <Figure
      title={measure.title}
      subject={board}
      note={measure.line + (absent > 0 ? omission : "")}
      chart={(width) => <Scatter width={width} x={axis} y={scoreAxis()} points={points} guide="steps" />}
      table={() => [
        ["contender", measure.column, "score", "low", "high"],
        ...rows.map((row) => [row.id, figureOf(row), row.score, row.low, row.high]),
      ]}
    />
  );
}
