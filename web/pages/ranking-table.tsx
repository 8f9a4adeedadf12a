import type { JSX } from "preact";
import { IntervalBar, IntervalScale } from "../charts/intervals.tsx";
import { interval, money, NONE, perThousand, scoreText, seconds } from "../data/format.ts";
import { linkTo } from "../data/route.ts";
import type { RankingPage, RankingRow, Scored, SitePage } from "../data/types.ts";
import { ContenderName } from "../parts/contender-name.tsx";

export function ScoreHeadings(): JSX.Element {
  return (
    <>
      <th scope="col" class="number">
        Score
      </th>
      <th scope="col" class="track">
        <IntervalScale />
      </th>
      <th scope="col" class="number">
        95% interval
      </th>
    </>
  );
}

/** `more` are the headings after the score's, which a phone leaves out. */
export function RankingHead({ more }: { more: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        <th scope="col" class="rank">
          Rank
        </th>
        <th scope="col">Contender</th>
        <ScoreHeadings />
        {more.map((heading) => (
          <th key={heading} scope="col" class="number optional">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function ScoreCells({ score, low, high }: Scored): JSX.Element {
  return (
    <>
      <td class="number score">{scoreText(score)}</td>
      <td class="track">
        <IntervalBar score={score} low={low} high={high} />
      </td>
      <td class="number muted">{interval({ low, high })}</td>
    </>
  );
}

function remarksOn({ items, failed }: RankingRow, all: number): string {
  const coverage = items > 0 ? `${items} of ${all} items` : failed === 0 && "no answers yet";
  return [items < all && coverage, failed > 0 && `${failed} failed`].filter(Boolean).join(", ");
}

interface RankingTableProps {
  site: SitePage;
  ranking: RankingPage;
  rows: RankingRow[];
}

export function RankingTable({
  site,
  ranking: { board, items, rows: all },
  rows,
}: RankingTableProps): JSX.Element {
  const isMixed = all.some(({ importedFrom, score }) => !importedFrom && score !== null);
  return (
    <table class="ranking" aria-label={`Ranking of ${board}`}>
      <RankingHead more={["Cost of 1,000", "Time for one"]} />
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            <td class="rank">
              {row.rank ?? NONE}
              {row.bestRank !== row.worstRank && (
                <small title="The places that the data allow">{` ${row.bestRank}–${row.worstRank}`}</small>
              )}
            </td>
            <th scope="row">
              {site.mode === "summary" ? (
                <ContenderName id={row.id} />
              ) : (
                <a href={linkTo("items", { board, contender: row.id, order: "hardest" })}>
                  <ContenderName id={row.id} />
                </a>
              )}{" "}
              {row.combines && (
                <small
                  title={row.combines.members.join(", ")}
                >{`${row.combines.kind} of ${row.combines.members.length} `}</small>
              )}
              {row.blind && <small>without scans </small>}
              {isMixed && row.importedFrom && <small>imported </small>}
              <small class="remark">{remarksOn(row, items)}</small>
            </th>
            <ScoreCells {...row} />
            <td class={`number optional ${row.costPerItemUsd === null ? "muted" : ""}`}>
              {row.score === null ? NONE : money(perThousand(row.costPerItemUsd))}
            </td>
            <td class="number optional">{seconds(row.secondsPerItem)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
