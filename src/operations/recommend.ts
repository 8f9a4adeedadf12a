import type { Problem } from "../support/problems.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { oneBoard } from "./ranking/one-board.ts";
import {
  type BoardRecommendation,
  type RecommendationOptions,
  recommendBoard,
} from "./recommending/board-recommendation.ts";
import { withWorkspace } from "./workspace.ts";

export type { RecommendedOption } from "./recommending/choice.ts";

export interface RecommendOptions extends Omit<Selection, "benchmarks">, RecommendationOptions {
  benchmark: string;
}

export interface Recommendation extends BoardRecommendation {
  warnings: Problem[];
}

/** The best contender, vote or cascade, and the cheapest that is good enough, going by stored answers. Sends nothing. */
export function recommend(options: RecommendOptions): Promise<Recommendation> {
  return withWorkspace(options, async (workspace) => {
    const { boards, problems } = await loadBoards(workspace, { ...options, benchmarks: [options.benchmark] });
    const board = oneBoard(boards, problems);
    return {
      ...(await recommendBoard(workspace, board, { ...options, search: options.search ?? true })),
      warnings: problems,
    };
  });
}
