import type { JSX } from "preact";
import type { ItemPage } from "../data/types.ts";
import type { Size } from "../parts/use-size.ts";

interface BoxesProps {
  item: Pick<ItemPage, "answers">;
  contender: string;
  size: Size;
}

/** The boxes of the truth (solid) and of one contender (dashed), over the scan. */
export function Boxes({ item: { answers }, contender, size }: BoxesProps): JSX.Element | null {
  const answer = answers.find((one) => one.contender === contender) ?? answers[0];
  const boxes = (answer?.cells ?? []).flatMap(({ boxes, path }) =>
    (["truth", "answer"] as const).flatMap((side) => {
      const box = boxes?.[side];
      return box
        ? [{ side, box, name: `${side === "truth" ? "Truth" : answer?.contender}: ${path.join(" ")}` }]
        : [];
    }),
  );
  if (boxes.length === 0) return null;
  const isFractions = boxes.every(({ side, box }) => side === "answer" || Math.max(...box) <= 1);
  const hasTruth = boxes.some(({ side }) => side === "truth");
  return (
    <svg
      class="boxes"
      viewBox={isFractions && hasTruth ? "0 0 1 1" : `0 0 ${size.width} ${size.height}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`Boxes of the truth, solid, and of ${answer?.contender}, dashed`}
    >
      {boxes.map(({ side, name, box: [left, top, right, bottom] }) => (
        <rect key={name} class={side} x={left} y={top} width={right - left} height={bottom - top}>
          <title>{name}</title>
        </rect>
      ))}
    </svg>
  );
}
