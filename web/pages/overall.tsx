import type { JSX } from "preact";
import { Figure } from "../charts/figure.tsx";
import { IntervalChart } from "../charts/intervals.tsx";
import { NONE } from "../data/format.ts";
import type { OverviewPage } from "../data/types.ts";
import { ContenderName } from "../parts/contender-name.tsx";
import { useShortened } from "../parts/use-shortened.tsx";
import { RankingHead, ScoreCells } from "./ranking-table.tsx";

export function Overall({ benchmarks, rows }: NonNullable<OverviewPage["overall"]>): JSX.Element {
  const [shown, more] = useShortened(rows, 10);
  return (
    <Figure
      title="Across benchmarks"
      subject="overall"
      note="Benchmarks weigh the same, and a model's several tests on one are averaged. Where intervals overlap, the order may be chance. A contender needs more than half of the benchmarks for a rank, and those it lacks are estimated, so skipping a hard one gains nothing."
      chart={(width) => <IntervalChart rows={shown} width={width} />}
      table={() => [
        ["contender", "rank", "score", "low", "high", "benchmarks"],
        ...rows.map((row) => [row.id, row.rank, row.score, row.low, row.high, row.benchmarks.length]),
      ]}
    >
      <table class="ranking" aria-label="Ranking across benchmarks">
        <RankingHead more={["Coverage"]} />
        <tbody>
          {shown.map((row) => (
            <tr key={row.id}>
              <td class="rank">{row.rank ?? NONE}</td>
              <th scope="row">
                <ContenderName id={row.id} />
              </th>
              <ScoreCells {...row} />
              <td class="number coverage optional">
                {benchmarks.length <= 12 &&
                  benchmarks.map((name) => (
                    <i key={name} class={row.benchmarks.includes(name) ? "pip ran" : "pip"} title={name} />
                  ))}{" "}
                {row.benchmarks.length} of {benchmarks.length}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </Figure>
  );
}
