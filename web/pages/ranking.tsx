import type { JSX } from "preact";
import { Figure } from "../charts/figure.tsx";
import { IntervalChart } from "../charts/intervals.tsx";
import { TradeOffs } from "../charts/trade-offs.tsx";
import { type BoardProps, scoringOf } from "../data/context.ts";
import { scoreText } from "../data/format.ts";
import type { Route } from "../data/route.ts";
import type { RankingPage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { GroupChoice, ProviderChoice, ScoringChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { useShortened } from "../parts/use-shortened.tsx";
import { Combinations } from "./combinations.tsx";
import { RankingTable } from "./ranking-table.tsx";

export function ofProvider<T extends { provider: string }>(rows: T[], { provider }: Route): T[] {
  return rows.filter((row) => !provider || row.provider === provider);
}

export function hasScores({ rows }: RankingPage): boolean {
  return rows.some(({ score, failed }) => score !== null || failed > 0);
}

export function NothingRanked({ board: { benchmark, items } }: Pick<BoardProps, "board">): JSX.Element {
  if (items === 0)
    return (
      <Notice title="No item has truth yet">
        Label a few dozen under Review in <code>foliobench view</code>, or fill in the truth file.
      </Notice>
    );
  return (
    <Notice title="No answers yet">
      Run <code>foliobench run {benchmark} -m PROVIDER/MODEL</code> in the project's folder. It shows an
      estimate first.
    </Notice>
  );
}

export function Ranking(props: BoardProps): JSX.Element {
  const { board, route } = props;
  const ranking = usePage<"ranking">(["ranking", board.name, scoringOf(props), route.group]);
  return (
    <>
      <div class="filters">
        <ProviderChoice {...props} />
        <GroupChoice route={route} groups={board.groups} />
        {board.hasPublished && <ScoringChoice route={route} />}
      </div>
      <Wait for={ranking}>{(data) => <FullRanking {...props} ranking={data} />}</Wait>
    </>
  );
}

function FullRanking(props: BoardProps & { ranking: RankingPage }): JSX.Element {
  const { site, route, board, ranking } = props;
  const rows = ofProvider(ranking.rows, route);
  const [shown, more] = useShortened(rows, 20);
  if (!hasScores(ranking)) return <NothingRanked board={board} />;
  const sources = [...new Set(rows.flatMap(({ importedFrom }) => importedFrom ?? []))];
  const note = [
    "Scores run from 0 to 1. The small figures beside a rank are the places that the data allow.",
    ...ranking.baselines.map(({ id, score }) => `For comparison, ${id} scores ${scoreText(score)}.`),
    sources.length > 0 ? `Imported answers are from ${sources.join(", ")}.` : "",
  ];
  return (
    <>
      <p class="verdict">{ranking.recommendation}</p>
      <Figure
        title="Ranking"
        subject={ranking.board}
        note={note.join(" ")}
        chart={(width) => <IntervalChart rows={shown} width={width} />}
        table={() => [
          ["contender", "rank", "best rank", "worst rank", "score", "low", "high", "items", "USD per item"],
          ...rows.map((row) => [
            ...[row.id, row.rank, row.bestRank, row.worstRank],
            ...[row.score, row.low, row.high, row.items, row.costPerItemUsd],
          ]),
        ]}
      >
        <RankingTable site={site} ranking={ranking} rows={shown} />
        {more}
      </Figure>
      {!route.group && ranking.rows.length > 2 && <Combinations {...props} />}
      <TradeOffs ranking={ranking} rows={rows} />
    </>
  );
}
