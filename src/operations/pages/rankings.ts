import { frontier } from "../../analysis/frontier.ts";

import { adviceOn } from "./advice.ts";
import type { OverviewPage, RankingPage, RankingRow } from "./page-data.ts";
import type { OpenBoard, Shelf } from "./shelf.ts";
import { providerOf } from "./site.ts";

const MEASURES: [RankingRow["frontiers"][number], (row: RankingRow) => number | null][] = [
  ["cost", (row) => row.costPerItemUsd],
  ["speed", (row) => row.secondsPerItem],
  ["date", (row) => (row.date ? Date.parse(row.date) : null)],
];

/** A contender that has not answered every item may have had the easy ones, and is on no frontier. */
function markFrontiers(rows: RankingRow[]): void {
  const most = Math.max(...rows.map(({ items }) => items));
  const complete = rows.filter(({ items }) => items === most);
  for (const [name, measure] of MEASURES) {
    const options = complete.map((row) => ({ row, score: row.score, cost: measure(row) }));
    for (const { row } of frontier(options)) row.frontiers.push(name);
  }
}

export function rankingPage(open: OpenBoard, scoring: string, group: string): Promise<RankingPage> {
  return open.keep(["ranking", scoring, group], async () => {
    const scored = await open.scored(scoring, group);
    const { ranking, entries } = scored;
    const rows = ranking.contenders.map((contender): RankingRow => {
      const { id, score, low, high, rank, bestRank, worstRank, items, failed } = contender;
      return {
        ...{ id, score, low, high, rank, bestRank, worstRank, items, failed },
        provider: providerOf(contender.model),
        costPerItemUsd: contender.costPerItemUsd,
        secondsPerItem: contender.secondsPerItem,
        frontiers: [],
        importedFrom: contender.imported?.source,
        date: entries.get(id)?.date,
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

export async function overviewPage(shelf: Shelf, scoring: string, tag: string): Promise<OverviewPage> {
  const chosen = shelf.boards.filter(({ board }) => !tag || board.benchmark.config.tags.includes(tag));
  const boards: RankingPage[] = [];
  for (const open of chosen) boards.push(await rankingPage(open, scoring, ""));
  return { boards, overall: { benchmarks: [], rows: [] } };
}
