import type { JSX } from "preact";
import type { Cell } from "../data/types.ts";

export function Nothing(): JSX.Element {
  return <em class="muted">nothing</em>;
}

/** One side of a cell, with the characters in which the other side differs marked. */
export function Side({ cell, side }: { cell: Cell; side: "truth" | "answer" }): JSX.Element {
  const text = cell[side] ?? cell.truth;
  if (text === "") return <Nothing />;
  return (
    <span class={`text ${side}`} dir="auto">
      {cell.spans?.map((span, at) => {
        if (typeof span === "string") return span;
        return (
          <mark key={at} class={span[side] === "" ? "gap" : undefined}>
            {span[side].replaceAll("\n", "↵\n")}
          </mark>
        );
      }) ?? text}
    </span>
  );
}

export function isFaulty(cell: Cell): boolean {
  return ["wrong", "missed", "invented"].includes(cell.class);
}

/** A faulty cell's class in a word, so that colour is never the only sign. */
export function Verdict({ cell }: { cell: Cell }): JSX.Element {
  return <span class="mark faulty">{cell.class}</span>;
}
