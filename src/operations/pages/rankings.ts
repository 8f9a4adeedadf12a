import { frontier, wellCovered } from "../../analysis/frontier.ts";
import { adviceOn } from "./advice.ts";
import type { RankingPage, RankingRow } from "./page-data.ts";
import type { OpenBoard } from "./shelf.ts";
import { providerOf } from "./site.ts";

const MEASURES: [RankingRow["frontiers"][number], (row: RankingRow) => number | null][] = [
  ["cost", (row) => row.costPerItemUsd],
  ["speed", (row) => row.secondsPerItem],
  ["date", (row) => (row.date ? Date.parse(row.date) : null)],
];

/** As in `rank`, a contender that has answered only a few items is on no frontier. */
function markFrontiers(rows: RankingRow[]): void {
  for (const [name, measure] of MEASURES) {
    const options = wellCovered(rows).map((row) => ({ row, score: row.score, cost: measure(row) }));
    for (const { row } of frontier(options)) row.frontiers.push(name);
  }
}

export function rankingPage(open: OpenBoard, scoring: string, group: string): Promise<RankingPage> {
  return open.keep(["ranking", scoring, group], async () => {
    const scored = await open.scored(scoring, group);
    const { ranking, entries } = scored;
    const rows = ranking.contenders.map((contender): RankingRow => {
      const { id, score, low, high, rank, bestRank, worstRank, items, failed } = contender;
      const { kind = "single", contenders: members = [], date } = entries.get(id) ?? {};
      return {
        ...{ id, score, low, high, rank, bestRank, worstRank, items, failed },
        provider: providerOf(contender.model),
        costPerItemUsd: contender.costPerItemUsd,
        secondsPerItem: contender.secondsPerItem,
        frontiers: [],
        importedFrom: contender.imported?.source,
        combines: kind === "single" ? undefined : { kind, members },
        date,
      };
    });
    markFrontiers(rows);
    return {
      board: ranking.name,
      items: ranking.items,
      recommendation: adviceOn(scored),
      rows,
      baselines: ranking.baselines.map(({ id, score, low, high }) => ({ id, score, low, high })),
    };
  });
}
