import type { Overall } from "../analysis/overall.ts";
import type { Board } from "../run/board.ts";
import { collecting, error, InputError, type Problem, warning } from "../support/problems.ts";
import { didYouMean, listed } from "../support/words.ts";
import { distinctProblems, loadBoards, type Selection } from "./boards.ts";
import { type AnalysedBoard, analyseBoard } from "./ranking/analysed-board.ts";
import {
  type Breakdown,
  byBenchmark,
  byGroup,
  byPrompt,
  byProvider,
  byRepeat,
  byTag,
} from "./ranking/breakdown.ts";
import { identityOf, overallOf, pooledBenchmarks } from "./ranking/overall-ranking.ts";
import { judgeAgreement } from "./results/judge-agreement.ts";
import { keptOrMade } from "./results/kept.ts";
import type { BoardRanking, RankingOptions } from "./results/ranking.ts";
import { hasPublishedScoring } from "./results/scoring.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export type { Breakdown };

const KINDS = [
  "field",
  "item",
  "group",
  "repeat",
  "prompt",
  "scenario",
  "provider",
  "benchmark",
  "tag",
  "cost",
];

export interface RankOptions extends Selection, RankingOptions {
  /** field, item, group, repeat, prompt (or scenario), provider, benchmark, tag, cost, or a group's own name. */
  by?: string;
}

export interface Ranking {
  benchmarks: BoardRanking[];
  /** Null unless several benchmarks that are not hidden have results to compare. */
  overall: Overall | null;
  /** What `by` asked for. Costs and times are in every ranking, and need none. */
  breakdowns: Breakdown[];
  warnings: Problem[];
}

/** Scores the stored answers against the truth as it is now. Sends nothing. */
export function rank(options: RankOptions = {}): Promise<Ranking> {
  return withWorkspace(options, (workspace) => rankIn(workspace, options));
}

export function rankIn(workspace: Workspace, options: RankOptions): Promise<Ranking> {
  const { by, scoring = "default", adhoc = false } = options;
  return keptOrMade(workspace, options, ["rank", by, scoring, adhoc], async () => {
    const { boards, problems } = await loadBoards(workspace, options);
    const analysed: AnalysedBoard[] = [];
    for (const board of scorable(boards, options, problems))
      analysed.push(await analyseBoard(workspace, board, options));
    // A slip in the labels is no reason to withhold the ranking.
    const slips: Problem[] = [];
    for (const { board, ranking } of analysed)
      ranking.judgeAgreement = await collecting(slips, () => judgeAgreement(workspace, board));
    for (const slip of distinctProblems(slips)) problems.push({ ...slip, severity: "warning" });
    const isSeveral = new Set(analysed.map(({ board }) => board.benchmark)).size > 1;
    return {
      benchmarks: analysed.map(({ ranking }) => ranking),
      overall: isSeveral ? overallOf(pooledBenchmarks(workspace, analysed)) : null,
      breakdowns: await breakdownsOf(workspace, analysed, options.by),
      warnings: problems,
    };
  });
}

/** A benchmark without published scoring is an error only if it was named, or if none has any. */
function scorable(boards: Board[], { scoring, benchmarks = [] }: RankOptions, warnings: Problem[]): Board[] {
  if (scoring !== "published" || benchmarks.length > 0 || !boards.some(hasPublishedScoring)) return boards;
  const passed = new Set(
    boards.filter((board) => !hasPublishedScoring(board)).map(({ benchmark }) => benchmark.name),
  );
  if (passed.size > 0)
    warnings.push(warning(`Left out, having no published scoring: ${listed([...passed], 10)}.`));
  return boards.filter(hasPublishedScoring);
}

async function breakdownsOf(
  workspace: Workspace,
  boards: AnalysedBoard[],
  by: string | undefined,
): Promise<Breakdown[]> {
  const promptsOf = (board: AnalysedBoard): Breakdown =>
    byPrompt(board, ({ entry }) => identityOf(workspace, entry));
  switch (by) {
    case undefined:
    case "cost":
      return [];
    case "field":
    case "item":
      return boards.flatMap(({ detail }) => detail ?? []);
    case "repeat":
      return boards.map(byRepeat);
    case "provider":
      return boards.map(byProvider);
    case "prompt":
      return boards.map(promptsOf);
    case "benchmark":
      return [byBenchmark(pooledBenchmarks(workspace, boards))];
    case "tag":
      return [byTag(pooledBenchmarks(workspace, boards))];
  }
  const breakdowns: Breakdown[] = [];
  const problems: Problem[] = [];
  for (const board of boards) {
    breakdowns.push(...((await collecting(problems, () => byGroup(board, by))) ?? []));
    if (by === "group") breakdowns.push(...[promptsOf(board)].filter(({ slices }) => slices.length > 1));
  }
  if (breakdowns.length > 0) return breakdowns;
  if (by === "scenario") return breakdownsOf(workspace, boards, "prompt");
  const advice =
    by === "group"
      ? 'No benchmark here has groups. Declare some under "groups:", or give --by a column of the truth.'
      : `Results cannot be broken down by "${by}".${didYouMean(by, KINDS)} Use ${KINDS.join(", ")}, or a group's name.`;
  throw new InputError([error(advice), ...problems.slice(0, 1)]);
}
