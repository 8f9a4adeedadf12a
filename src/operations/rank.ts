import type { Problem } from "../support/problems.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { type BoardRanking, type RankingOptions, rankBoard } from "./results/ranking.ts";
import { withWorkspace } from "./workspace.ts";

export interface RankOptions extends Selection, RankingOptions {}

export interface Ranking {
  benchmarks: BoardRanking[];
  warnings: Problem[];
}

/** Scores the stored answers against the truth as it is now. Sends nothing. */
export function rank(options: RankOptions = {}): Promise<Ranking> {
  return withWorkspace(options, async (workspace) => {
    const { boards, problems } = await loadBoards(workspace, options);
    const benchmarks: BoardRanking[] = [];
    for (const board of boards) benchmarks.push(await rankBoard(workspace, board, options));
    return { benchmarks, warnings: problems };
  });
}
