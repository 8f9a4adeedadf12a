import type { Problem } from "../support/problems.ts";
import { loadBoards } from "./boards.ts";
import { requireScore, requireWhole } from "./numbers.ts";
import type { LiveOptions, LiveRace } from "./racing/live.ts";
import type { RaceReport } from "./racing/race-report.ts";
import { type Replay, replayBoard } from "./racing/replay.ts";
import { oneBoard } from "./ranking/one-board.ts";
import { DEFAULT_MARGIN } from "./recommending/board-recommendation.ts";
import { type ProjectOptions, withWorkspace } from "./workspace.ts";

export interface RaceOptions extends ProjectOptions, Omit<LiveOptions, "benchmarks"> {
  benchmark: string;
  /** Use stored answers, imported ones too, and send nothing. */
  replay?: boolean;
  /** The same as a `margin` of 0.05, unless one is given. */
  keepCheap?: boolean;
}

export interface RaceOutcome
  extends RaceReport,
    Pick<Replay, "leftOut">,
    Partial<Pick<LiveRace, "estimate" | "spending" | "unanswered">> {
  replayed: boolean;
  /** Those of a replay. A live race reports its own through `onEvent`, before it spends. */
  warnings: Problem[];
}

/** Finds the best contender by asking a few items at a time, and dropping those that can no longer win. */
export function race(options: RaceOptions): Promise<RaceOutcome> {
  return withWorkspace(options, async (workspace) => {
    const { benchmark, replay, keepCheap, models = [], tests = [] } = options;
    requireScore("The margin", options.margin);
    requireWhole("The seed", options.seed, 0);
    const margin = options.margin ?? (keepCheap ? DEFAULT_MARGIN : undefined);
    const settings = { ...options, margin, benchmarks: [benchmark] };
    if (!replay) {
      const { liveRace } = await import("./racing/live.ts");
      return { ...(await liveRace(workspace, settings)), leftOut: [], replayed: false, warnings: [] };
    }
    const { boards, problems } = await loadBoards(workspace, { ...settings, models: [...models, ...tests] });
    const board = oneBoard(boards, problems);
    return { ...(await replayBoard(workspace, board, settings)), replayed: true, warnings: problems };
  });
}
