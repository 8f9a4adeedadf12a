import type { Ledger } from "../../../answers/answer.ts";
import type { Combination } from "../../../benchmark/combination.ts";
import type { Item } from "../../../benchmark/item.ts";
import type { Board } from "../../../run/board.ts";
import type { Entry } from "../../../run/entry.ts";
import { combinedEntry } from "../../../run/members.ts";
import type { Outcome } from "../../../run/recipes/recipe.ts";
import { obtain, once } from "../../../support/collections.ts";
import { type Attempt, attemptsOf } from "../../results/attempts.ts";
import { costPerItem, perItem, scoreAttempts } from "../../results/scored-entry.ts";
import type { Scoring } from "../../results/scoring.ts";
import { secondsOf } from "../../results/tally.ts";
import type { Folds } from "./folds.ts";
import type { Team } from "./teams.ts";

/** How many items' answers are held at a time. */
const BATCH = 300;

/** The team that all items choose for a goal, and for each fold the one that the other folds choose. */
export interface Picks {
  team: Team;
  byFold: (Team | undefined)[];
}

/** By item, with NaN where there is no figure. */
export interface Replayed {
  /** Of the team that was chosen without the item. */
  scores: Float64Array;
  /** Of the team itself. */
  costs: Float64Array;
  seconds: Float64Array;
}

function readOnce(outcome: Outcome): Outcome {
  const { result } = outcome;
  return result ? { ...outcome, result: { ...result, read: once(() => result.read()) } } : outcome;
}

/** Puts teams together from stored answers, with the very recipes that they get when listed under `models:`. */
export class Replay {
  /** The contenders, each looking an item up and reading its reply only once. */
  readonly members: Entry[];
  readonly #board: Board;
  readonly #ledger: Ledger;
  readonly #held = new Map<Item, Map<Entry, Outcome[]>>();
  readonly #teams = new Map<string, Entry>();

  constructor(board: Board, entries: Entry[], ledger: Ledger) {
    this.#board = board;
    this.#ledger = ledger;
    this.members = entries.map((entry) => {
      const outcomes = (item: Item): Outcome[] =>
        obtain(this.#heldFor(item), entry, () =>
          entry.recipe.outcomes(item, entry.repeats, ledger).map(readOnce),
        );
      return { ...entry, recipe: { ...entry.recipe, outcomes } };
    });
  }

  #heldFor(item: Item): Map<Entry, Outcome[]> {
    if (!this.#held.has(item) && this.#held.size >= BATCH) this.#held.clear();
    return obtain(this.#held, item, () => new Map());
  }

  #entryOf({ kind, members }: Team): Entry {
    return obtain(this.#teams, `${kind} ${members}`, () => {
      const own = members.map((member) => this.members[member]) as [Entry, ...Entry[]];
      const combination: Combination = { id: kind, kind, members: own.map(({ id }) => id) };
      return combinedEntry(combination, own);
    });
  }

  /** The attempts of a contender or team on one item. */
  attempts(entry: Entry, index: number): Attempt[] {
    const board = { ...this.#board, items: this.#board.items.slice(index, index + 1) };
    return attemptsOf(board, entry, this.#ledger).map((attempt) => ({ ...attempt, index }));
  }

  async run(all: Picks[], folds: Folds, scoring: Scoring): Promise<Replayed[]> {
    const board = this.#board;
    const blank = (): Float64Array => new Float64Array(board.items.length).fill(Number.NaN);
    const results = all.map((picks) => ({ picks, scores: blank(), costs: blank(), seconds: blank() }));
    for (let start = 0; start < board.items.length; start += BATCH) {
      const part = { ...board, items: board.items.slice(start, start + BATCH) };
      const made = new Map<Entry, Map<number, Attempt[]>>();
      const attemptsBy = (teamFor: (index: number) => Team | undefined): Attempt[] =>
        part.items.flatMap((_, index) => {
          const team = teamFor(start + index);
          if (!team) return [];
          const entry = this.#entryOf(team);
          const own = obtain(made, entry, () => new Map());
          return obtain(own, index, () =>
            this.attempts(entry, start + index).map((one) => ({ ...one, index })),
          );
        });
      for (const { picks, scores, costs, seconds } of results) {
        const heldOut = attemptsBy((index) => picks.byFold[folds.of[index] ?? 0]);
        scores.set((await scoreAttempts(part, this.#entryOf(picks.team), heldOut, scoring)).scores, start);
        const own = attemptsBy(() => picks.team);
        costs.set(costPerItem(part, own), start);
        seconds.set(
          perItem(part, own, (attempt) => attempt.outcome.result && secondsOf(attempt)),
          start,
        );
      }
    }
    return results;
  }
}
