import type { JSX } from "preact";
import { scoreText } from "../data/format.ts";
import type { Scored } from "../data/types.ts";
import { scoreAxis } from "./axes.ts";
import { Canvas, widthOf } from "./figure.tsx";

const ROW = 22;

/** One score with its interval, on a track from 0 to 1, for a table's cell. */
export function IntervalBar({ score, low, high }: Scored): JSX.Element {
  const at = (value: number): string => `${value * 100}%`;
  return (
    <svg class="chart interval" aria-hidden="true">
      {scoreAxis().ticks.map(({ value }) => (
        <line key={value} class="grid" x1={at(value)} x2={at(value)} y1="0" y2="100%" />
      ))}
      <g class="marked">
        {low !== null && high !== null && <line class="range" x1={at(low)} x2={at(high)} y1="50%" y2="50%" />}
        {score !== null && <circle cx={at(score)} cy="50%" r="4" />}
      </g>
    </svg>
  );
}

/** The heading of a column of `IntervalBar`s. */
export function IntervalScale(): JSX.Element {
  return (
    <svg class="chart interval" role="img" aria-label="Scale from 0 to 1">
      {scoreAxis().ticks.map(({ value, text }) => (
        <text key={value} class="middle" x={`${value * 100}%`} y="62%">
          {text}
        </text>
      ))}
    </svg>
  );
}

/** A whole ranking as one picture. */
export function IntervalChart({
  rows,
  width,
}: {
  rows: (Scored & { id: string })[];
  width: number;
}): JSX.Element {
  const left = widthOf(rows.map(({ id }) => id));
  const whole = Math.max(width, left + 400);
  const across = (value: number): number => left + value * (whole - left - 70);
  const bottom = (rows.length + 0.6) * ROW;
  return (
    <Canvas width={whole} height={bottom + 42} label="Scores with 95% intervals">
      {scoreAxis().ticks.map(({ value, text }) => (
        <g key={value}>
          <line class="grid" x1={across(value)} x2={across(value)} y1={8} y2={bottom} />
          <text class="middle" x={across(value)} y={bottom + 16}>
            {text}
          </text>
        </g>
      ))}
      <text class="end" x={across(1)} y={bottom + 34}>
        Score, with 95% interval
      </text>
      {rows.map(({ id, score, low, high }, at) => (
        <g key={id} class="marked" transform={`translate(0 ${(at + 1) * ROW})`}>
          <text class="name end" x={left - 10} y={4}>
            {id}
          </text>
          {low !== null && high !== null && <line class="range" x1={across(low)} x2={across(high)} />}
          {score !== null && <circle cx={across(score)} r={4} />}
          <text class="name end" x={whole - 12} y={4}>
            {scoreText(score)}
          </text>
        </g>
      ))}
    </Canvas>
  );
}
