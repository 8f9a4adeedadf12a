import type { RaceOptions, Round } from "../../analysis/race.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Entry } from "../../run/entry.ts";
import type { RunEstimate } from "../../run/estimate.ts";
import { makePlan } from "../../run/plan.ts";
import { sum } from "../../support/collections.ts";
import { oneBoard } from "../ranking/one-board.ts";
import { type Attempt, attemptsOf } from "../results/attempts.ts";
import { type ScoringOptions, scoringFor } from "../results/scoring.ts";
import { approveSpending } from "../running/approval.ts";
import { getReady } from "../running/carry-out.ts";
import { enrol, forgetUnknown } from "../running/enrol.ts";
import { planWork } from "../running/plan-work.ts";
import { selectBoards, unitsOf, type WorkOptions } from "../running/prepare.ts";
import { announce, sendingProblems } from "../running/readiness.ts";
import { createSpender, type Spending, type SpendingOptions } from "../running/spend.ts";
import type { Workspace } from "../workspace.ts";
import { type RaceReport, reportOn } from "./race-report.ts";
import { runRace } from "./track.ts";

export interface LiveOptions
  extends Pick<WorkOptions, "benchmarks" | "models" | "where" | "tests" | "prompts" | "repeats">,
    RaceOptions,
    SpendingOptions,
    ScoringOptions {}

export interface LiveRace extends RaceReport {
  /** Of a full run, and so the most that the race can cost. */
  estimate: RunEstimate;
  /** What was sent this time; null if the race did not start. */
  spending: Spending | null;
  /** Answers that the race wanted and did not get. */
  unanswered: number;
}

export async function liveRace(workspace: Workspace, options: LiveOptions): Promise<LiveRace> {
  await getReady(workspace, options);
  const { boards, warnings } = await selectBoards(workspace, options, false);
  const whole = oneBoard(boards, warnings);
  const board = { ...whole, items: whole.items.filter((item) => !whole.absent.has(item)) };
  const { entries, items } = board;
  const { store } = workspace;
  const ledger = store.ledger({ adhoc: true });
  const scoring = await scoringFor(workspace, board, options);
  const units = entries.length > 1 ? unitsOf([board], {}) : [];
  const { plan, estimate, prices } = await planWork(workspace, [board], units, ledger);
  announce({ estimate, warnings }, await sendingProblems(workspace, plan), options);

  const attempts = (contender: number, places: number[]): Attempt[] => {
    const entry = entries[contender] as Entry;
    return attemptsOf({ ...board, items: places.map((place) => items[place] as Item) }, entry, ledger)
      .filter(({ repeat }) => repeat < entry.repeats)
      .map((attempt) => ({ ...attempt, index: places[attempt.index] as number }));
  };
  const grid = (): Attempt[][] => entries.map((_, contender) => attempts(contender, [...items.keys()]));
  if (options.dryRun) {
    const unstarted = await runRace(board, scoring, { ask: async () => false, attempts: () => [] }, options);
    return { ...reportOn(board, unstarted, grid()), estimate, spending: null, unanswered: 0 };
  }

  const isApproved = await approveSpending(estimate, options);
  enrol(workspace, [board], plan, {});
  const spender = createSpender(
    workspace,
    { prices, estimate, ledger, isApproved, demands: plan.demands, save: (record) => store.addSoon(record) },
    options,
  );
  let unanswered = 0;
  const ask = async (round: Round, costs: (number | null)[]): Promise<boolean> => {
    const wanted = round.items.flatMap((place, position) =>
      round.contenders.map((contender) => ({
        entry: entries[contender] as Entry,
        item: items[place] as Item,
        position,
      })),
    );
    const { units: due } = makePlan(wanted, ledger);
    const measuredUsd = sum(
      due.map(({ entry }) => entry.repeats * (costs[entries.indexOf(entry)] ?? Number.NaN)),
    );
    const missing = await spender.work(due, Number.isNaN(measuredUsd) ? undefined : measuredUsd);
    unanswered += missing;
    // Single failures are passed over; a stop, or a round without any answer, ends the race.
    return missing === 0 || (spender.summary().stoppedBy === null && missing < wanted.length);
  };
  const finish = await runRace(board, scoring, { ask, attempts }, options);
  const spending = spender.summary();
  forgetUnknown(workspace, [board], spending);
  return {
    ...reportOn(board, finish, grid()),
    estimate,
    spending: { ...spending, stoppedBy: unanswered > 0 ? spending.stoppedBy : null },
    unanswered,
  };
}
