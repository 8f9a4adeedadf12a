import { wellCovered } from "../../analysis/frontier.ts";
import type { RaceOptions } from "../../analysis/race.ts";
import type { Board } from "../../run/board.ts";
import { groupBy } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import { attemptsOf } from "../results/attempts.ts";
import { type ScoringOptions, scoringFor } from "../results/scoring.ts";
import type { Workspace } from "../workspace.ts";
import { type RaceReport, reportOn } from "./race-report.ts";
import { runRace } from "./track.ts";

export interface Replay extends RaceReport {
  /** Contenders with under half as many stored answers as the fullest. They count in no figure. */
  leftOut: string[];
}

/** Races on stored answers, and scores only those that the race asks for. */
export async function replayBoard(
  workspace: Workspace,
  whole: Board,
  options: RaceOptions & ScoringOptions,
): Promise<Replay> {
  const ledger = workspace.store.ledger();
  const stored = whole.entries.map((entry) => {
    const attempts = attemptsOf(whole, entry, ledger);
    const answered = new Set(
      attempts.filter(({ outcome }) => outcome.state === "answered").map(({ index }) => index),
    );
    return { entry, attempts, answered, items: answered.size };
  });
  const field = wellCovered(stored);
  if (field.length === 0)
    throw new InputError(
      `${whole.name} has no stored answers to replay. Leave out --replay, or use "foliobench run" first.`,
    );

  // An item that nobody was asked, as after "run --limit", is no part of the recorded grid.
  const places = whole.items
    .map((_, index) => index)
    .filter((index) => field.some(({ answered }) => answered.has(index)));
  const board = {
    ...whole,
    items: places.flatMap((place) => whole.items[place] ?? []),
    entries: field.map(({ entry }) => entry),
  };
  const byItem = field.map(({ attempts }) => {
    const own = groupBy(attempts, ({ index }) => index);
    return places.map((place, index) =>
      (own.get(place) ?? []).map((attempt) => Object.assign(attempt, { index })),
    );
  });
  const finish = await runRace(
    board,
    await scoringFor(workspace, board, options),
    { attempts: (contender, items) => items.flatMap((item) => byItem[contender]?.[item] ?? []) },
    options,
  );
  return {
    ...reportOn(
      board,
      finish,
      byItem.map((items) => items.flat()),
    ),
    leftOut: stored.filter((one) => !field.includes(one)).map(({ entry }) => entry.id),
  };
}
