import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { groupBy } from "../../src/support/collections.ts";
import { count } from "../../src/support/words.ts";
import type { Cell } from "../data/types.ts";
import { Scroller } from "../parts/scroller.tsx";
import { isFaulty, Side, Verdict } from "./difference.tsx";

/** Of a longer list, only the rows that differ are shown at first. */
const SHORT_LIST = 8;

/** Where in its path a cell enters its outermost list. */
const listDepth = ({ path }: Cell): number => path.findIndex((step) => typeof step === "number");

const pathText = (path: Cell["path"]): string =>
  path.map((step) => (typeof step === "number" ? step + 1 : step)).join(" › ");

/** One answer beside the truth: single values in one table, and each list as a table of its own. */
export function Cells({ cells, field }: { cells: Cell[]; field: string }): JSX.Element {
  const single = cells.filter((cell) => listDepth(cell) < 0 && cell.class !== "rightlyEmpty");
  const lists = groupBy(
    cells.filter((cell) => listDepth(cell) >= 0),
    (cell) => pathText(cell.path.slice(0, listDepth(cell))),
  );
  return (
    <>
      {single.length > 0 && (
        <table class={cells.length === 1 ? "cells one" : "cells"}>
          <thead>
            <tr>
              <th scope="col">Field</th>
              <th scope="col">Truth</th>
              <th scope="col">Answer</th>
            </tr>
          </thead>
          <tbody>
            {single.map((cell) => (
              <tr key={pathText(cell.path)} class={cell.path[0] === field ? "sought" : undefined}>
                <th scope="row">
                  <bdi>{pathText(cell.path)}</bdi> {isFaulty(cell) && <Verdict cell={cell} />}
                </th>
                <td>
                  <Side cell={cell} side="truth" />
                </td>
                <td>
                  <Side cell={cell} side="answer" />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {[...lists].map(([name, members]) => (
        <AlignedRows key={name} name={name} cells={members} />
      ))}
    </>
  );
}

function AlignedRows({ name, cells }: { name: string; cells: Cell[] }): JSX.Element {
  const columnOf = (cell: Cell): string =>
    pathText(cell.path.slice(listDepth(cell) + 1).filter((step) => typeof step === "string")) || "value";
  const columns = [...new Set(cells.map(columnOf))];
  const rows = groupBy(cells, ({ rows }) => JSON.stringify(rows?.[0]));
  const [isWhole, setWhole] = useState(rows.size <= SHORT_LIST);
  const faulty = [...rows].filter(([, members]) => members.some(isFaulty));
  const right = rows.size - faulty.length;
  return (
    <Scroller label={name}>
      <table class="cells rows">
        <caption>
          <bdi>{name}</bdi>{" "}
          {cells.some((cell) => cell.class === "wrong") && (
            <small>Where the answer differs, the truth stands below it.</small>
          )}
        </caption>
        <thead>
          <tr>
            <th scope="col">Row</th>
            {columns.map((column) => (
              <th key={column} scope="col">
                <bdi>{column}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(isWhole ? [...rows] : faulty).map(([key, members]) => {
            const { truth, answer } = members[0]?.rows?.[0] ?? {};
            const isPaired = truth !== undefined && answer !== undefined;
            const fault =
              !isPaired && members.some(isFaulty) && (truth === undefined ? "invented" : "missed");
            const byColumn = groupBy(members, columnOf);
            return (
              <tr key={key} class={fault || undefined}>
                <th scope="row">
                  {truth !== undefined && truth + 1} {fault && <span class="mark faulty">{fault}</span>}
                </th>
                {columns.map((column) => (
                  <td key={column}>
                    {byColumn.get(column)?.map((cell, at) => (
                      <RowCell key={at} cell={cell} isPaired={isPaired} />
                    ))}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {rows.size > SHORT_LIST && right > 0 && (
        <button type="button" class="quiet more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Hide" : "Show"} the {count(right, "right row")}
        </button>
      )}
    </Scroller>
  );
}

function RowCell({ cell, isPaired }: { cell: Cell; isPaired: boolean }): JSX.Element {
  if (!isPaired || !isFaulty(cell))
    return (
      <div>
        <Side cell={cell} side={cell.answer === "" ? "truth" : "answer"} />
      </div>
    );
  return (
    <div class="differs">
      <Side cell={cell} side="answer" />
      <div class="correction">
        <span class="label">truth </span>
        <Side cell={cell} side="truth" />
      </div>
    </div>
  );
}
