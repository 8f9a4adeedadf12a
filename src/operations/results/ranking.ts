import { costFrontier, wellCovered } from "../../analysis/frontier.ts";
import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { sharedGap } from "../../analysis/paired.ts";
import { rankOrder, rankRanges } from "../../analysis/rank-ranges.ts";
import { type Spread, spreadOf } from "../../analysis/spread.ts";
import type { ImportedRun } from "../../answers/answer.ts";
import type { Board } from "../../run/board.ts";
import { type Entry, isBlind } from "../../run/entry.ts";
import type { Workspace } from "../workspace.ts";
import { type Baseline, baselinesOf } from "./baselines.ts";
import { type FieldResults, fieldResults } from "./field-results.ts";
import type { JudgeAgreement } from "./judge-agreement.ts";
import { documentsOf, type ScoredEntry, scoreEntry } from "./scored-entry.ts";
import { type ScoringOptions, scoringFor } from "./scoring.ts";
import { secondsOf, type Tally, tallyOf } from "./tally.ts";

export interface ContenderResult extends Estimate, Tally, FieldResults {
  id: string;
  model: string;
  /** Whether it was sent no scans, to show what can be answered without them. */
  blind: boolean;
  /** Whether every item has a score. If not, it is compared with others on shared items only. */
  complete: boolean;
  /** Replies by kind. The first three are the model's own results, and are scored. */
  refused: number;
  truncated: number;
  unparseable: number;
  /** Those of the unparseable replies that hold no text at all. */
  empty: number;
  repaired: number;
  /** Seconds for one answer, all stages included; null if none was timed. */
  latency: Spread | null;
  /** The figures of a published or custom scorer. */
  metrics?: Record<string, number>;
  imported?: ImportedRun;
}

export interface RankedContender extends ContenderResult {
  /** Its place, and the best and worst places that the data allow. Null without a score. */
  rank: number | null;
  bestRank: number | null;
  worstRank: number | null;
}

export interface BoardRanking {
  name: string;
  benchmark: string;
  title: string | null;
  scoring: "default" | "published";
  items: number;
  unlabelled: number;
  /** Best first. */
  contenders: RankedContender[];
  /** Set only if it is shown to be better than every other contender with a score. */
  winner: string | null;
  /** The contenders that no other beats on both score and cost per item, cheapest first. None is `blind`. */
  frontier: string[];
  /** The contenders with scores, but on under half as many items as the fullest. */
  sparse: string[];
  /** The contenders with scores, but none on an item that the leader has a score for. */
  apart: string[];
  baselines: Baseline[];
  /** Set by `rank`, where there is a judge, and labels of the user's to hold it against. */
  judgeAgreement?: JudgeAgreement;
}

export interface RankingOptions extends ScoringOptions {
  /** Count ad-hoc answers too. */
  adhoc?: boolean;
}

function contenderResult(
  board: Board,
  { entry, attempts, scores, run }: ScoredEntry,
  documents: Int32Array,
): ContenderResult {
  const replies = (outcome: string): number =>
    attempts.filter(({ reading }) => reading?.outcome === outcome).length;
  const estimate = centredOn(estimateMean(scores, documents), run?.score);
  return {
    id: entry.id,
    model: entry.model,
    blind: isBlind(entry),
    ...estimate,
    complete: estimate.items === board.items.length,
    ...tallyOf(attempts),
    refused: replies("refused"),
    truncated: replies("truncated"),
    unparseable: replies("unparseable"),
    empty: attempts.filter(
      ({ reading, outcome }) => reading?.outcome === "unparseable" && outcome.result?.text.trim() === "",
    ).length,
    repaired: attempts.filter(({ reading }) => reading?.repairs.length).length,
    latency: spreadOf(
      attempts.map((attempt) => (attempt.outcome.result && secondsOf(attempt)) ?? Number.NaN),
    ),
    ...fieldResults(board, attempts, documents),
    metrics: run?.metrics,
    imported: entry.imported,
  };
}

/** A run's own score, such as a pooled F1, takes the interval of its items' mean with it. */
function centredOn(estimate: Estimate, score: number | undefined): Estimate {
  if (score === undefined || estimate.score === null) return estimate;
  const shift = score - estimate.score;
  const moved = (bound: number | null): number | null =>
    bound === null ? null : Math.min(1, Math.max(0, bound + shift));
  return { ...estimate, score, low: moved(estimate.low), high: moved(estimate.high) };
}

/** `onEntry` sees each entry's scored answers before they are let go. */
export async function rankBoard(
  workspace: Workspace,
  board: Board,
  options: RankingOptions,
  onEntry?: (scored: ScoredEntry) => void,
): Promise<BoardRanking> {
  const scoring = await scoringFor(workspace, board, options);
  const ledger = workspace.store.ledger({ adhoc: options.adhoc });
  const documents = documentsOf(board);
  const results: ContenderResult[] = [];
  const scores: Float64Array[] = [];
  let hasRunScores = false;
  // In a function of its own, so that one entry's answers are let go before the next one's are read.
  const add = async (entry: Entry): Promise<void> => {
    const scored = await scoreEntry(board, entry, ledger, scoring);
    onEntry?.(scored);
    results.push(contenderResult(board, scored, documents));
    scores.push(scored.scores);
    hasRunScores ||= scored.run?.score !== undefined;
  };
  for (const entry of board.entries) await add(entry);

  const ranges = rankRanges(scores, documents);
  const order = rankOrder(scores, documents);
  const scoreAt = (index: number): number => results[index]?.score ?? -1;
  if (hasRunScores) order.sort((a, b) => scoreAt(b) - scoreAt(a));
  const contenders = order.map((index): RankedContender => {
    const range = ranges[index];
    if (!range)
      return { ...(results[index] as ContenderResult), rank: null, bestRank: null, worstRank: null };
    const rank = hasRunScores
      ? 1 + order.filter((other) => scoreAt(other) > scoreAt(index)).length
      : range.rank;
    return {
      ...(results[index] as ContenderResult),
      rank,
      bestRank: Math.min(rank, range.best),
      worstRank: Math.max(rank, range.worst),
    };
  });
  const [leader, second] = contenders;
  const covered = new Set(wellCovered(contenders));
  const isApart = (index: number): boolean =>
    Boolean(ranges[index]) && Number.isNaN(sharedGap(scores[order[0] ?? 0] ?? [], scores[index] ?? []));
  const { name, config } = board.benchmark;
  return {
    name: board.name,
    benchmark: name,
    title: config.title ?? null,
    scoring: options.scoring ?? "default",
    items: board.items.length,
    unlabelled: board.unlabelled,
    contenders,
    winner: leader?.worstRank === 1 && typeof second?.score === "number" ? leader.id : null,
    frontier: costFrontier(contenders.filter(({ blind }) => !blind)).map(({ id }) => id),
    sparse: contenders.filter((one) => one.items > 0 && !covered.has(one)).map(({ id }) => id),
    apart: order.filter(isApart).flatMap((index) => results[index]?.id ?? []),
    baselines: await baselinesOf(workspace, board, scoring, documents),
  };
}
