import { Race, type RaceOptions, type RaceResult, type Round } from "../../analysis/race.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { knownMean } from "../ranking/series.ts";
import type { Attempt } from "../results/attempts.ts";
import { documentsOf, scoreAttempts } from "../results/scored-entry.ts";
import type { Scoring } from "../results/scoring.ts";
import { costOf } from "../results/tally.ts";

/** Where a race gets its answers: from the store, or from the models. Contenders are places in `board.entries`. */
export interface Supply {
  /** Gets a round answered. False ends the race, with that round left unjudged. `costs` are per item, so far. */
  ask?(round: Round, costs: (number | null)[]): Promise<boolean>;
  attempts(contender: number, items: number[]): Attempt[];
}

export interface Runner {
  entry: Entry;
  /** What the race needed of it. */
  attempts: Attempt[];
  scores: Float64Array;
  /** Of each reply; NaN if unknown. */
  costs: number[];
}

export interface Finish {
  result: RaceResult;
  runners: Runner[];
}

/** The one loop of a live race and a replayed one. A lone contender is asked nothing. */
export async function runRace(
  board: Board,
  scoring: Scoring,
  supply: Supply,
  options: RaceOptions,
): Promise<Finish> {
  const race = new Race(board.entries.length, documentsOf(board), options);
  const runners = board.entries.map(
    (entry): Runner => ({
      entry,
      attempts: [],
      scores: new Float64Array(board.items.length).fill(Number.NaN),
      costs: [],
    }),
  );
  for (let round = race.next(); round && runners.length > 1; round = race.next()) {
    const isAnswered = (await supply.ask?.(round, runners.map(costPerItemOf))) ?? true;
    for (const contender of round.contenders) {
      const runner = runners[contender] as Runner;
      const attempts = supply.attempts(contender, round.items);
      const { scores } = await scoreAttempts(board, runner.entry, attempts, scoring);
      for (const item of round.items) runner.scores[item] = scores[item] as number;
      for (const attempt of attempts) {
        runner.attempts.push(attempt);
        if (attempt.outcome.result) runner.costs.push(costOf(attempt) ?? Number.NaN);
      }
    }
    if (!isAnswered) break;
    race.record(
      runners.map(({ scores }) => scores),
      runners.map(costPerItemOf),
    );
  }
  return { result: race.result(), runners };
}

export function costPerItemOf({ costs }: Runner): number | null {
  return costs.some(Number.isNaN) ? null : knownMean(costs);
}
