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

/** Sets `score` on the attempts that count. `entry` is absent for a baseline. The scope `items` is a part of a run. */
export type Scoring = (
  attempts: Attempt[],
  entry?: Entry,
  scope?: "run" | "items",
) => Promise<RunScore | undefined>;

interface ScoringModule {
  createScoring(workspace: Workspace, board: Board): Promise<Scoring>;
}

/** By what stands before the slash in a benchmark's `published:`. */
const PUBLISHED = new Map<string, () => Promise<ScoringModule>>([
  ["rise", () => import("./published/rise.ts")],
  ["stanford", () => import("./published/stanford.ts")],
  ["hssbench", () => import("./published/hssbench.ts")],
]);

const loadCustom = (): Promise<ScoringModule> => import("./custom-scoring.ts");

export function hasPublishedScoring({ benchmark }: Board): boolean {
  return benchmark.config.published !== undefined;
}

export async function scoringFor(
  workspace: Workspace,
  board: Board,
  { scoring }: ScoringOptions,
): Promise<Scoring> {
  const { config, placeOf } = board.benchmark;
  if (scoring !== "published") {
    return config.scorer ? (await loadCustom()).createScoring(workspace, board) : defaultScoring(board);
  }
  const load = PUBLISHED.get(config.published?.split("/")[0] ?? "");
  if (load) return (await load()).createScoring(workspace, board);
  throw new InputError(
    "this benchmark has no published scoring. Leave out --scoring published, or name the benchmarks that have.",
    placeOf("published"),
  );
}
