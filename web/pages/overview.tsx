import type { JSX } from "preact";
import { count } from "../../src/support/words.ts";
import { TradeOffs } from "../charts/trade-offs.tsx";
import { type BoardProps, type SiteProps, scoringOf } from "../data/context.ts";
import { linkTo } from "../data/route.ts";
import type { OverviewPage, RankingPage, SitePage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Choice, GroupChoice, ProviderChoice, ScoringChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { Overall } from "./overall.tsx";
import { hasScores, NothingRanked, ofProvider } from "./ranking.tsx";
import { RankingTable } from "./ranking-table.tsx";

export function Overview(props: SiteProps): JSX.Element {
  const { site, route } = props;
  const hasPublished = site.boards.some((board) => board.hasPublished);
  const overview = usePage<"overview">(["overview", (hasPublished && route.scoring) || "default", route.tag]);
  const tags = [...new Set(site.boards.flatMap((board) => board.tags))].sort();
  const benchmarks = new Set(site.boards.map(({ benchmark }) => benchmark)).size;
  return (
    <>
      <header class="title">
        <h1 dir="auto">{site.project}</h1>
        <p>
          {count(benchmarks, "benchmark")}
          {site.boards.length > benchmarks && ` in ${site.boards.length} rankings`}
        </p>
      </header>
      <Problems problems={site.problems} />
      <div class="filters">
        <Choice label="Tag" route={route} setting="tag" options={[["", "All"], ...tags]} />
        <ProviderChoice {...props} />
        <GroupChoice route={route} groups={[...new Set(site.boards.flatMap(({ groups }) => groups))]} />
        {hasPublished && <ScoringChoice route={route} />}
      </div>
      {site.boards.length > 0 && (
        <Wait for={overview}>{(data) => <Results {...props} overview={data} />}</Wait>
      )}
      {site.boards.length === 0 && site.hasDrafts && (
        <Notice title="No question is accepted yet">
          <a href={linkTo("drafted")}>Go through the drafted questions</a> to make a benchmark of them.
        </Notice>
      )}
      {site.boards.length === 0 && site.problems.length === 0 && !site.hasDrafts && (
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
          ? `Not everything is shown: ${count(errors.length, "problem")} to correct`
          : count(problems.length, "warning")}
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
  overview: { boards, overall, isPartial, scored = 0 },
}: SiteProps & { overview: OverviewPage }): JSX.Element {
  const ranked = boards.filter(hasScores);
  const charted = ranked.find(({ board }) => board === route.chart) ?? ranked[0];
  const titles = new Map(site.boards.map(({ name, title }) => [name, title]));
  const options = ranked.map(({ board }): [string, string] => [board, titles.get(board) ?? board]);
  const across = overall && !route.group && <Overall {...overall} rows={ofProvider(overall.rows, route)} />;
  // With many benchmarks the summary is what is looked for first.
  const isLong = site.boards.length > 3;
  return (
    <>
      {isPartial && (
        <p class="loading" role="status" aria-busy="true">
          Scoring the answers: {count(scored, "ranking")} done…
        </p>
      )}
      {isLong && across}
      {boards.map((ranking) => {
        const board = site.boards.find(({ name }) => name === ranking.board);
        if (!board || (route.group && !board.groups.includes(route.group))) return null;
        return <Leaders key={board.name} {...{ site, route, board }} whole={ranking} />;
      })}
      {!isLong && across}
      {charted && !isPartial && !route.group && (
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
          <TradeOffs ranking={charted} rows={ofProvider(charted.rows, route)} />
        </section>
      )}
    </>
  );
}

function Leaders(props: BoardProps & { whole: RankingPage }): JSX.Element {
  const { site, route, board, whole } = props;
  const ofGroup = usePage<"ranking">(
    route.group ? ["ranking", board.name, scoringOf(props), route.group] : undefined,
  );
  const ranking = route.group ? (ofGroup.isStale ? undefined : ofGroup.data) : whole;
  if (!ranking) return <Wait for={ofGroup}>{() => null}</Wait>;
  const rows = ofProvider(ranking.rows, route);
  const shown = rows.slice(0, site.boards.length > 1 ? 5 : 15);
  const link = linkTo("ranking", { board: board.name, group: route.group });
  return (
    <section class="figure">
      <header>
        <h2>
          <a href={link} dir="auto">
            {board.title}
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
        <NothingRanked board={board} />
      )}
    </section>
  );
}
