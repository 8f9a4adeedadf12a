import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { InputError } from "../../support/problems.ts";
import type { Workspace } from "../workspace.ts";
import type { Attempt } from "./attempts.ts";
import { defaultScoring } from "./default-scoring.ts";

export interface ScoringOptions {
  /** `published` reproduces the numbers of the system that a benchmark came from, faults included. */
  scoring?: "default" | "published";
}

/** What a scorer says of a whole run, where that is not the mean of its items. */
export interface RunScore {
  score?: number;
  metrics?: Record<string, number>;
}

/** Sets `score` on the attempts that count. `entry` is absent for a baseline. */
export type Scoring = (attempts: Attempt[], entry?: Entry) => Promise<RunScore | undefined>;

export async function scoringFor(
  _workspace: Workspace,
  board: Board,
  { scoring }: ScoringOptions,
): Promise<Scoring> {
  if (scoring !== "published") return defaultScoring(board);
  throw new InputError(
    'this benchmark names no "published" rules. Leave out --scoring published.',
    board.benchmark.placeOf("published"),
  );
}
