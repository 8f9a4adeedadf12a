import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { shortScore } from "../data/format.ts";
import { Scroller } from "../parts/scroller.tsx";
import type { Table } from "./download.ts";
import { Canvas, widthOf } from "./figure.tsx";

export interface Grid {
  /** What the rows are. */
  corner: string;
  columns: string[];
  rows: { id: string; scores: (number | null)[] }[];
}

interface HeatMapProps extends Grid {
  /** Where a cell leads; with no column, a row's heading. */
  linkOf(row: string, column?: string): string;
  detailOf?(row: number, column: number): string;
}

/** As `--row` in the style sheet. */
const ROW = 30;
const WINDOW = 44;
const STEP = 8;
export const MOST_DRAWN = 300;

/** One hue in six steps of lightness, so that it reads without colour vision. Ink marks what is wrong. */
function shadeOf(score: number | null): string {
  return score === null
    ? "heat"
    : `heat heat-${[1, 0.9, 0.75, 0.5, 0.25, -1].findIndex((from) => score >= from)}`;
}

/** Only the rows in sight exist, so that many thousands scroll smoothly. */
export function HeatMap({ corner, columns, rows, linkOf, detailOf }: HeatMapProps): JSX.Element {
  const [scrolledTo, setScrolledTo] = useState(0);
  const first = Math.max(0, Math.min(scrolledTo - STEP, rows.length - WINDOW));
  const shown = rows.slice(first, first + WINDOW);
  const isNarrow = columns.length > 8 || columns.length * widthOf(columns) > 1100;
  // From all rows, so that the column keeps its width while they scroll by.
  const longest = useMemo(() => rows.reduce((most, { id }) => Math.max(most, id.length), 6), [rows]);
  const gap = (count: number): JSX.Element | false =>
    count > 0 && <tr style={{ height: `${count * ROW}px` }} />;
  return (
    <Scroller
      label={`Scores by ${corner.toLowerCase()}`}
      class="heat-map"
      onScroll={(event) => setScrolledTo(Math.floor(event.currentTarget.scrollTop / ROW / STEP) * STEP)}
    >
      <table
        class={isNarrow ? "narrow" : undefined}
        style={{ "--name": `${longest + 1}ch` }}
        aria-rowcount={rows.length + 1}
      >
        <thead>
          <tr>
            <th scope="col">{corner}</th>
            {columns.map((column) => (
              <th key={column} scope="col" title={column}>
                <bdi>{isNarrow ? column.replace(/^.*\//, "") : column}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {gap(first)}
          {shown.map(({ id, scores }, at) => (
            <HeatRow key={id} {...{ id, scores, columns, linkOf, detailOf }} row={first + at} />
          ))}
          {gap(rows.length - first - shown.length)}
        </tbody>
      </table>
    </Scroller>
  );
}

type HeatRowProps = Omit<HeatMapProps, "corner" | "rows"> & Grid["rows"][number] & { row: number };

function HeatRow(props: HeatRowProps): JSX.Element {
  // A row that stays in sight is not made again as others scroll by.
  return useMemo(() => rowOf(props), [props.scores, props.row, props.linkOf]);
}

function rowOf({ id, scores, row, columns, linkOf, detailOf }: HeatRowProps): JSX.Element {
  return (
    <tr aria-rowindex={row + 2}>
      <th scope="row">
        <a href={linkOf(id)} title={id} dir="auto">
          {id}
        </a>
      </th>
      {scores.map((score, column) => (
        <td key={columns[column]} class={shadeOf(score)}>
          <a
            href={linkOf(id, columns[column])}
            tabIndex={-1}
            title={detailOf?.(row, column) ?? columns[column]}
          >
            {shortScore(score)}
          </a>
        </td>
      ))}
    </tr>
  );
}

export function gridTable({ corner, columns, rows }: Grid): Table {
  return [[corner, ...columns], ...rows.map(({ id, scores }) => [id, ...scores])];
}

export function HeatChart({ corner, columns, rows: all }: Grid): JSX.Element {
  const rows = all.slice(0, MOST_DRAWN);
  const [left, top] = [widthOf(rows.map(({ id }) => id)), widthOf(columns)];
  return (
    <Canvas
      width={left + columns.length * 32 + 8}
      height={top + rows.length * 20 + 8}
      label={`Scores by ${corner}`}
    >
      {columns.map((column, at) => (
        <text
          key={column}
          class="name"
          transform={`translate(${left + at * 32 + 20} ${top - 6}) rotate(-90)`}
        >
          {column}
        </text>
      ))}
      {rows.map(({ id, scores }, row) => (
        <g key={id} transform={`translate(${left} ${top + row * 20})`}>
          <text class="name end" x={-6} y={14}>
            {id}
          </text>
          {scores.map((score, at) => (
            <g key={columns[at]} class={shadeOf(score)}>
              <rect x={at * 32} width={31} height={19} />
              <text class="middle" x={at * 32 + 16} y={14}>
                {shortScore(score)}
              </text>
            </g>
          ))}
        </g>
      ))}
    </Canvas>
  );
}
