import type { Board } from "../../run/board.ts";
import { type BoardRanking, type RankingOptions, rankBoard } from "../results/ranking.ts";
import { perField } from "../results/scored-entry.ts";
import type { Workspace } from "../workspace.ts";
import { type Breakdown, byField, byItem } from "./breakdown.ts";
import { type BoardSeries, type Series, seriesOf } from "./series.ts";
import { WrongAnswers } from "./wrong-answers.ts";

export interface AnalysedBoard extends BoardSeries {
  ranking: BoardRanking;
  /** By field or by item, if asked for: these need the answers themselves, not only `series`. */
  detail: Breakdown | undefined;
}

/** Ranks a board, and keeps what the overall ranking and the breakdowns need. `series` is in rank order. */
export async function analyseBoard(
  workspace: Workspace,
  board: Board,
  options: RankingOptions & { by?: string },
): Promise<AnalysedBoard> {
  const { by, scoring } = options;
  const hasCells = scoring !== "published" && !board.benchmark.config.scorer;
  const wrong = hasCells && (by === "field" || by === "item") ? new WrongAnswers(board, by) : undefined;
  const series: Series[] = [];
  const fields = new Map<string, Map<string, Float64Array>>();
  const ranking = await rankBoard(workspace, board, options, (scored) => {
    series.push(seriesOf(board, scored));
    wrong?.add(scored);
    if (by === "field") fields.set(scored.entry.id, perField(board, scored.attempts));
  });
  const places = new Map(ranking.contenders.map(({ id }, place) => [id, place]));
  series.sort((a, b) => (places.get(a.entry.id) ?? 0) - (places.get(b.entry.id) ?? 0));
  const detail =
    by === "field"
      ? byField(board, fields, wrong)
      : by === "item"
        ? byItem({ board, series }, wrong)
        : undefined;
  return { board, series, ranking, detail };
}
