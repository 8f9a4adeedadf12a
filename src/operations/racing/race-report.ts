import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { sharedGap } from "../../analysis/paired.ts";
import type { Drop, RaceResult } from "../../analysis/race.ts";
import type { Board } from "../../run/board.ts";
import { callId } from "../../run/request.ts";
import { sum } from "../../support/collections.ts";
import type { Attempt } from "../results/attempts.ts";
import { documentsOf } from "../results/scored-entry.ts";
import { distinctAnswers, total } from "../results/tally.ts";
import { costPerItemOf, type Finish, type Runner } from "./track.ts";

/** Its score is on the items that it was asked, which differ from one contender to the next. */
export interface RacedContender extends Estimate {
  id: string;
  /** Whether it has no score for some item of the benchmark. */
  partial: boolean;
  costPerItemUsd: number | null;
  dropped: (Omit<Drop, "contender" | "by"> & { by: string }) | null;
}

export interface RaceReport extends Pick<RaceResult, "decided" | "confidence" | "tooFewItems"> {
  name: string;
  benchmark: string;
  winner: string | null;
  /** The winner first. */
  survivors: string[];
  /** Those that share too few answered items with the winner to be judged against it. */
  unjudged: string[];
  /** Those that scored the same as the winner, on the items that both answered. */
  tied: string[];
  /** The survivors, and then the others, last dropped first. */
  contenders: RacedContender[];
  /** The items that the race got to, and all that it could have. */
  items: number;
  gridItems: number;
  /** What the race needed, stored already or not, with repeats, OCR stages and judges. Null if a cost is unknown. */
  requests: number;
  costUsd: number | null;
  /** The same for a full run. What is not yet asked is priced like the contender's answers so far. */
  gridRequests: number;
  gridCostUsd: number | null;
}

/** `grid` holds each contender's attempts on every item. */
export function reportOn(board: Board, { result, runners }: Finish, grid: Attempt[][]): RaceReport {
  const documents = documentsOf(board);
  const idOf = (contender: number): string => (runners[contender] as Runner).entry.id;
  const described = (contender: number, dropped: RacedContender["dropped"]): RacedContender => {
    const runner = runners[contender] as Runner;
    const estimate = estimateMean(runner.scores, documents);
    const partial = estimate.items < board.items.length;
    return { id: runner.entry.id, ...estimate, partial, costPerItemUsd: costPerItemOf(runner), dropped };
  };
  const needed = runners.map(({ attempts }) => attempts);
  const winner = runners.length === 1 ? 0 : result.winner;
  const best = runners[winner ?? -1];
  const isTied = (runner: Runner): boolean =>
    best !== undefined && runner !== best && sharedGap(best.scores, runner.scores) === 0;
  return {
    name: board.name,
    benchmark: board.benchmark.name,
    winner: winner === null ? null : idOf(winner),
    decided: result.decided,
    confidence: result.confidence,
    tooFewItems: result.tooFewItems,
    survivors: result.survivors.map(idOf),
    unjudged: result.unjudged.map(idOf),
    tied: runners.filter(isTied).map(({ entry }) => entry.id),
    contenders: [
      ...result.survivors.map((contender) => described(contender, null)),
      ...result.dropped
        .toReversed()
        .map(({ contender, by, ...drop }) => described(contender, { ...drop, by: idOf(by) })),
    ],
    items: result.items,
    gridItems: board.items.length,
    requests: requestsOf(needed),
    costUsd: total(distinctAnswers(needed.flat()), "costUsd"),
    gridRequests: requestsOf(grid),
    gridCostUsd: gridCostOf(grid, runners),
  };
}

/** A request that several answers rest on, such as a page's OCR, counts once. */
function requestsOf(contenders: Attempt[][]): number {
  const requests = new Set<string>();
  let unrecorded = 0;
  for (const { outcome } of contenders.flat()) {
    const calls = [...outcome.spent, ...outcome.due, ...outcome.later];
    for (const call of calls) requests.add(callId(call));
    if (calls.length === 0) unrecorded++;
  }
  return requests.size + unrecorded;
}

function gridCostOf(grid: Attempt[][], runners: Runner[]): number | null {
  const stored = total(distinctAnswers(grid.flat()), "costUsd");
  const toCome = grid.map((attempts, contender) => {
    const missing = attempts.filter(({ outcome }) => !outcome.result && outcome.due.length > 0).length;
    return missing === 0 ? 0 : missing * (costPerItemOf(runners[contender] as Runner) ?? Number.NaN);
  });
  const cost = (stored ?? Number.NaN) + sum(toCome);
  return Number.isNaN(cost) ? null : cost;
}
