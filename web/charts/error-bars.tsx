import type { JSX } from "preact";
import type { FieldsPage } from "../data/types.ts";
import { Canvas, widthOf } from "./figure.tsx";

export const ERROR_KINDS = ["wrong", "missed", "invented"] as const;
const ROW = 24;

/** Each contender's faulty cells, as a share of all cells that either side fills. */
export function ErrorBars({ rows, width }: { rows: FieldsPage["rows"]; width: number }): JSX.Element {
  const left = Math.min(widthOf(rows.map(({ id }) => id)), width * 0.5);
  const room = width - left - 16;
  const fits = Math.floor((left - 12) / 6.6);
  const fitted = (id: string): string => {
    const name = id.length > fits ? id.replace(/^.*\//, "") : id;
    return name.length > fits ? `${name.slice(0, fits - 7)}…${name.slice(-6)}` : name;
  };
  const bottom = 30 + rows.length * ROW;
  return (
    <Canvas width={width} height={bottom + 40} label="Wrong, missed and invented cells of each contender">
      {ERROR_KINDS.map((kind, at) => (
        <g key={kind} transform={`translate(${Math.min(left, width - 230) + at * 76} 4)`}>
          <rect class={kind} width={11} height={11} />
          <text x={16} y={10}>
            {kind}
          </text>
        </g>
      ))}
      {[0, 25, 50, 75, 100].map((tick) => (
        <g key={tick} transform={`translate(${left + (tick / 100) * room} 0)`}>
          <line class="grid" y1={26} y2={bottom} />
          <text class="middle" y={bottom + 15}>
            {tick}
          </text>
        </g>
      ))}
      <text class="end" x={left + room} y={bottom + 34}>
        Filled cells, %
      </text>
      {rows.map(({ id, cells }, row) => {
        const unit = room / (cells.right + cells.wrong + cells.missed + cells.invented || 1);
        const starts = [0, cells.wrong, cells.wrong + cells.missed];
        return (
          <g key={id} transform={`translate(${left} ${30 + row * ROW})`}>
            <title>{`${id}: ${ERROR_KINDS.map((kind) => `${cells[kind]} ${kind}`).join(", ")}, ${cells.right} right`}</title>
            <text class="name end" x={-8} y={13}>
              {fitted(id)}
            </text>
            {ERROR_KINDS.map((kind, at) => (
              <rect
                key={kind}
                class={kind}
                x={(starts[at] ?? 0) * unit}
                y={2}
                width={cells[kind] * unit}
                height={14}
              />
            ))}
          </g>
        );
      })}
    </Canvas>
  );
}
