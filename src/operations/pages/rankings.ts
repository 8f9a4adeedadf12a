import { costFrontier } from "../../analysis/frontier.ts";
import { providerOf } from "../ranking/breakdown.ts";
import { adviceOn } from "./advice.ts";
import type { RankingPage, RankingRow } from "./page-data.ts";
import type { OpenBoard } from "./shelf.ts";

/** The frontier of `rank`, with another measure in the place of cost. */
function frontierBy(rows: RankingRow[], measure: (row: RankingRow) => number | null): string[] {
  const measured = rows
    .filter(({ blind }) => !blind)
    .map((row) => ({ ...row, costPerItemUsd: measure(row) }));
  return costFrontier(measured).map(({ id }) => id);
}

export function rankingPage(open: OpenBoard, scoring: string, group: string): Promise<RankingPage> {
  return open.keep(["ranking", scoring, group], async () => {
    const scored = await open.scored(scoring, group);
    const { ranking, entries } = scored;
    const rows = ranking.contenders.map((contender): RankingRow => {
      const { id, score, low, high, rank, bestRank, worstRank, items, failed, blind } = contender;
      const { kind = "single", contenders: members = [], date } = entries.get(id) ?? {};
      return {
        ...{ id, score, low, high, rank, bestRank, worstRank, items, failed, blind },
        provider: providerOf(contender.model),
        costPerItemUsd: contender.costPerItemUsd,
        secondsPerItem: contender.secondsPerItem,
        importedFrom: contender.imported?.source,
        combines: kind === "single" ? undefined : { kind, members },
        date,
      };
    });
    return {
      board: ranking.name,
      items: ranking.items,
      recommendation: adviceOn(scored),
      rows,
      frontiers: {
        cost: ranking.frontier,
        speed: frontierBy(rows, (row) => row.secondsPerItem),
        date: frontierBy(rows, (row) => (row.date ? Date.parse(row.date) : null)),
      },
      baselines: ranking.baselines.map(({ id, score, low, high }) => ({ id, score, low, high })),
    };
  });
}
