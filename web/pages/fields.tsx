import type { JSX } from "preact";
import { Figure } from "../charts/figure.tsx";
import { type Grid, gridTable, HeatChart, HeatMap } from "../charts/heat-map.tsx";
import type { BoardProps } from "../data/context.ts";
import { interval } from "../data/format.ts";
import { linkTo } from "../data/route.ts";
import { usePage } from "../data/use-page.ts";
import { Notice, Wait } from "../parts/notice.tsx";

export function Fields({ board }: BoardProps): JSX.Element {
  return (
    <Wait for={usePage<"fields">(["fields", board.name])}>
      {({ fields, rows: all }) => {
        const rows = all.filter(({ scores }) => scores.some(({ score }) => score !== null));
        if (fields.length === 0)
          return <Notice title="No field has a score yet">Run a contender first.</Notice>;
        const grid: Grid = {
          corner: "Contender",
          columns: fields,
          rows: rows.map(({ id, scores }) => ({ id, scores: scores.map(({ score }) => score) })),
        };
        const detailOf = (row: number, column: number): string =>
          `${fields[column]}, 95% interval: ${interval(rows[row]?.scores[column] ?? { low: null, high: null })}`;
        return (
          <Figure
            title="Contenders by field"
            subject={board.name}
            note="Default scores from 0 to 1, over all items; a field rightly left empty counts as 1. The stronger the shade, the worse. Point at a cell for its interval, or choose it to see the answers."
            chart={() => <HeatChart {...grid} />}
            table={() => gridTable(grid)}
          >
            <HeatMap
              {...grid}
              detailOf={detailOf}
              linkOf={(contender, field) =>
                linkTo(field ? "item" : "items", {
                  contender,
                  field,
                  order: "hardest",
                  show: field && "wrong",
                })
              }
            />
          </Figure>
        );
      }}
    </Wait>
  );
}
