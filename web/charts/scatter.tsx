import type { JSX } from "preact";
import type { Axis } from "./axes.ts";
import { Canvas, widthOf } from "./figure.tsx";

export interface Point {
  label: string;
  /** Shown when pointed at. */
  detail: string;
  x: number;
  y: number;
  low?: number | null;
  high?: number | null;
  isMarked: boolean;
}

interface ScatterProps {
  width: number;
  x: Axis;
  y: Axis;
  points: Point[];
  /** `steps` joins the marked points; `diagonal` is where both axes agree. */
  guide: "steps" | "diagonal";
}

const MARGIN = { left: 38, right: 18, top: 30, bottom: 44 };
/** Up to this many points all are named; up to `SEVERAL`, all have their intervals. */
const FEW = 5;
const SEVERAL = 24;

export function Scatter({ width, x, y, points, guide }: ScatterProps): JSX.Element {
  const height = Math.min(420, Math.max(300, width * 0.62));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const across = (value: number): number => MARGIN.left + x.place(value) * (right - MARGIN.left);
  const up = (value: number): number => bottom - y.place(value) * (bottom - MARGIN.top);
  const marked = points.filter(({ isMarked }) => isMarked).sort((a, b) => a.x - b.x);
  const others = points.filter(({ isMarked }) => !isMarked);
  const steps = marked.map(
    (point, at) => `${at ? "H" : "M"}${across(point.x)}${at ? "V" : " "}${up(point.y)}`,
  );
  const line = guide === "steps" ? steps.join("") : `M${across(0)} ${up(0)}L${across(1)} ${up(1)}`;

  // A label keeps clear of the points that matter, and of the labels before it.
  const taken = (points.length <= SEVERAL ? points : marked).map((point) => ({
    left: across(point.x) - 4,
    right: across(point.x) + 4,
    top: up(point.y) + 4,
  }));
  const named = guide === "steps" ? [...marked.toReversed(), ...(points.length <= FEW ? others : [])] : [];
  const labels = named.flatMap((point) => {
    const [length, at] = [widthOf([point.label]) - 12, across(point.x)];
    const sides = [at - length - 7, at + 7].filter((left) => left > MARGIN.left && left + length < width);
    const place = [-7, 15, -20]
      .map((shift) => up(point.y) + shift)
      .flatMap((top) => sides.map((left) => ({ left, right: left + length, top })))
      .find((a) => taken.every((b) => a.right < b.left || b.right < a.left || Math.abs(a.top - b.top) > 13));
    if (!place) return [];
    taken.push(place);
    const isBefore = place.left < at;
    return (
      <text
        key={point.detail}
        class={isBefore ? "name end" : "name"}
        x={isBefore ? place.right : place.left}
        y={place.top}
      >
        {point.label}
      </text>
    );
  });

  return (
    <Canvas width={width} height={height} label={`${y.label} against ${x.label}, ${points.length} points`}>
      <text x={0} y={12}>
        {y.label}
      </text>
      {y.ticks.map(({ value, text }) => (
        <g key={value}>
          <line class="grid" x1={MARGIN.left} x2={right} y1={up(value)} y2={up(value)} />
          <text class="end" x={MARGIN.left - 8} y={up(value) + 4}>
            {text}
          </text>
        </g>
      ))}
      {x.ticks.map(({ value, text }) => (
        <g key={value}>
          <line class="whisker" x1={across(value)} x2={across(value)} y1={bottom} y2={bottom + 5} />
          <text class="middle" x={across(value)} y={bottom + 18}>
            {text}
          </text>
        </g>
      ))}
      <text class="end" x={right} y={height - 4}>
        {x.label}
      </text>
      <path class="guide" d={line} />
      {[...others, ...marked].map(({ x: at, y: score, low, high, isMarked, detail }) => (
        <g key={detail} class={isMarked ? "marked" : undefined}>
          <title>{detail}</title>
          {typeof low === "number" && typeof high === "number" && (isMarked || points.length <= SEVERAL) && (
            <line class="whisker" x1={across(at)} x2={across(at)} y1={up(low)} y2={up(high)} />
          )}
          <circle cx={across(at)} cy={up(score)} r={isMarked ? 4.5 : 3.2} />
        </g>
      ))}
      {labels}
    </Canvas>
  );
}
