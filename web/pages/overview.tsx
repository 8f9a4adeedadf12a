import type { JSX } from "preact";
import { TradeOffs } from "../charts/trade-offs.tsx";
import type { SiteProps } from "../data/context.ts";
import { counted } from "../data/format.ts";
import { linkTo } from "../data/route.ts";
import type { OverviewPage, RankingPage, SitePage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Choice, ProviderChoice, ScoringChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { Overall } from "./overall.tsx";
import { hasScores, NothingRanked, ofProvider } from "./ranking.tsx";
import { RankingTable } from "./ranking-table.tsx";

export function Overview(props: SiteProps): JSX.Element {
  const { site, route } = props;
  const hasPublished = site.boards.some((board) => board.hasPublished);
  const overview = usePage<"overview">(["overview", (hasPublished && route.scoring) || "default", route.tag]);
  const tags = [...new Set(site.boards.flatMap((board) => board.tags))].sort();
  const items = site.boards.reduce((sum, board) => sum + board.items, 0);
  return (
    <>
      <header class="title">
        <h1 dir="auto">{site.project}</h1>
        <p>
          {counted(site.boards.length, "benchmark")} · {counted(items, "labelled item")}
        </p>
      </header>
      <Problems problems={site.problems} />
      <div class="filters">
        <Choice label="Tag" route={route} setting="tag" options={[["", "All"], ...tags]} />
        <ProviderChoice {...props} />
        {hasPublished && <ScoringChoice route={route} />}
      </div>
      {site.boards.length > 0 && (
        <Wait for={overview}>{(data) => <Results {...props} overview={data} />}</Wait>
      )}
      {site.boards.length === 0 && site.problems.length === 0 && (
        <Notice title="No benchmark yet">
          Run <code>foliobench init</code> in the project's folder to make one from your scans, or try{" "}
          <code>foliobench demo</code>.
        </Notice>
      )}
    </>
  );
}

function Problems({ problems }: Pick<SitePage, "problems">): JSX.Element | null {
  if (problems.length === 0) return null;
  const errors = problems.filter(({ severity }) => severity === "error");
  const shown = errors.length > 0 ? errors : problems;
  return (
    <details class="problems" open={errors.length > 0}>
      <summary>
        {errors.length > 0
          ? `Not everything is shown: ${counted(errors.length, "problem")} to correct`
          : counted(problems.length, "warning")}
      </summary>
      <ul>
        {shown.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </details>
  );
}

function Results({
  site,
  route,
  overview: { boards, overall },
}: SiteProps & { overview: OverviewPage }): JSX.Element {
  const ranked = boards.filter(hasScores);
  const charted = ranked.find(({ board }) => board === route.chart) ?? ranked[0];
  const titles = new Map(site.boards.map(({ name, title }) => [name, title]));
  const options = ranked.map(({ board }): [string, string] => [board, titles.get(board) ?? board]);
  const across = overall.benchmarks.length > 1 && (
    <Overall {...overall} rows={ofProvider(overall.rows, route)} />
  );
  // With many benchmarks the summary is what is looked for first.
  const isLong = boards.length > 3;
  return (
    <>
      {isLong && across}
      {boards.map((ranking) => (
        <Leaders key={ranking.board} {...{ site, route, ranking }} title={titles.get(ranking.board)} />
      ))}
      {!isLong && across}
      {charted && (
        <section class="charts" aria-label="Charts">
          <div class="filters">
            <Choice
              label="Charts for"
              route={route}
              setting="chart"
              options={options}
              fallback={charted.board}
            />
          </div>
          <TradeOffs board={charted.board} rows={ofProvider(charted.rows, route)} />
        </section>
      )}
    </>
  );
}

function Leaders({
  site,
  route,
  ranking,
  title,
}: SiteProps & { ranking: RankingPage; title?: string }): JSX.Element {
  const rows = ofProvider(ranking.rows, route);
  const shown = rows.slice(0, site.boards.length > 1 ? 5 : 15);
  const link = linkTo("ranking", { board: ranking.board });
  return (
    <section class="figure">
      <header>
        <h2>
          <a href={link} dir="auto">
            {title}
          </a>
        </h2>
        <a class="aside" href={link}>
          {rows.length > shown.length ? `All ${rows.length} contenders` : "Details"} →
        </a>
      </header>
      {hasScores(ranking) ? (
        <>
          <p class="verdict">{ranking.recommendation}</p>
          <RankingTable site={site} ranking={ranking} rows={shown} />
        </>
      ) : (
        <NothingRanked ranking={ranking} />
      )}
    </section>
  );
}
