import type { OverallStanding } from "../../analysis/overall.ts";
import type { Ranking } from "../../operations/rank.ts";
import { count, dollars, listed } from "../../support/words.ts";
import { duration, intervalText, NONE, scoreText, table } from "./format.ts";
import { wrapped } from "./prose.ts";

function mark({ estimated }: OverallStanding, figure: OverallStanding["estimated"][number]): string {
  return estimated.includes(figure) ? "~" : "";
}

export function overallLines({ overall }: Ranking): string[] {
  if (!overall) return [];
  const { benchmarks, standings } = overall;
  const ranked = standings.filter(({ rank }) => rank !== null);
  const unranked = standings.filter(({ rank }) => rank === null).map(({ id }) => id);
  const rows = ranked.map((standing) => [
    String(standing.rank),
    standing.id,
    scoreText(standing.score),
    intervalText(standing),
    `${standing.benchmarks.length}/${benchmarks.length}`,
    mark(standing, "costPerPoint") + (standing.costPerPoint === null ? NONE : dollars(standing.costPerPoint)),
    mark(standing, "secondsPerPoint") + duration(standing.secondsPerPoint),
  ]);
  const headings = ["Rank", "Contender", "Score", "95% interval", "Ran", "Cost/point", "Time/point"];
  const isEstimated = ranked.some((standing) => standing.benchmarks.length < benchmarks.length);
  return [
    "",
    ...wrapped(`Overall, on ${count(benchmarks.length, "benchmark")}: ${listed(benchmarks, 12)}`),
    ...(rows.length > 0 ? ["", ...table([headings, ...rows], "llr")] : []),
    "",
    ...wrapped(
      "A contender's tests and prompts on one benchmark are averaged. Where intervals overlap, the order may be chance.",
      ...(isEstimated
        ? ["A benchmark that a contender did not run is estimated, which widens its interval."]
        : []),
      ...(ranked.some(({ estimated }) => estimated.length > 0)
        ? ["~ Partly estimated: some benchmark's cost or time is not known for this contender."]
        : []),
      ...(unranked.length > 0
        ? [`Not ranked, having run half of the benchmarks or fewer: ${listed(unranked, 3)}.`]
        : []),
    ),
  ];
}
