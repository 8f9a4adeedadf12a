import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { type Comparison, comparePaired, differences } from "../../analysis/paired.ts";
import { ROUNDING } from "../../analysis/sign-flip.ts";
import type { Board } from "../../run/board.ts";
import type { Attempt } from "../results/attempts.ts";
import { documentsOf, perField, type ScoredEntry, scoreEntry } from "../results/scored-entry.ts";
import { type ScoringOptions, scoringFor } from "../results/scoring.ts";
import { tallyOf } from "../results/tally.ts";
import type { Workspace } from "../workspace.ts";
import { conclusionOf } from "./conclusion.ts";
import type { Side } from "./names.ts";

/** On the shared items. */
export interface ComparedContender extends Estimate {
  id: string;
  costPerItemUsd: number | null;
  secondsPerItem: number | null;
}

/** Of `a` against `b`. */
export interface BoardComparison extends Comparison {
  name: string;
  benchmark: string;
  a: ComparedContender;
  b: ComparedContender;
  /** The cost of `a` over that of `b`; null if either is unknown, or `b` is free. */
  costRatio: number | null;
  /** Largest difference first. Each is tested alone, so among many fields one may stand out by chance. */
  fields: ({ field: string } & Comparison)[];
  /** The items on which they differ, largest difference first. */
  differingItems: { item: string; a: number; b: number; difference: number }[];
  conclusion: string;
}

export interface Compared {
  id: string;
  scores: Float64Array;
  fields: Map<string, Float64Array>;
  /** For cost and time; they need not be scored. */
  attempts: Attempt[];
}

/** The two sides must be asked for the same fields. They are compared on the items that both have a score for. */
export async function compareSides(
  workspace: Workspace,
  a: Side,
  b: Side,
  options: ScoringOptions,
): Promise<BoardComparison> {
  const board = sharedBoard(a.board, b.board);
  const scoring = await scoringFor(workspace, board, options);
  const scored = ({ entry, generation }: Side): Promise<ScoredEntry> =>
    scoreEntry(board, entry, workspace.store.ledger({ generation }), scoring);
  const [first, second] = [await scored(a), await scored(b)];
  const passedOver = a.entry === b.entry ? notAskedAgain(first, second) : [];
  const compared = ({ label }: Side, { attempts, scores }: ScoredEntry): Compared => ({
    id: label,
    scores,
    fields: perField(board, attempts),
    attempts,
  });
  return compareScored(board, compared(a, first), compared(b, second), passedOver);
}

/** As `compareSides`, where the scores are at hand. The items at `passedOver` count as not shared. */
export function compareScored(
  board: Board,
  first: Compared,
  second: Compared,
  passedOver: number[] = [],
): BoardComparison {
  const gaps = differences(first.scores, second.scores);
  for (const index of passedOver) gaps[index] = Number.NaN;

  const documents = documentsOf(board);
  const shared = (scores: Float64Array): Float64Array =>
    scores.map((score, index) => (Number.isNaN(gaps[index]) ? Number.NaN : score));
  const described = ({ id, attempts, scores }: Compared): ComparedContender => {
    const { costPerItemUsd, secondsPerItem } = tallyOf(
      attempts.filter(({ index }) => !Number.isNaN(gaps[index])),
    );
    return { id, ...estimateMean(shared(scores), documents), costPerItemUsd, secondsPerItem };
  };
  const [one, other] = [described(first), described(second)];
  const fields = [...first.fields].flatMap(([field, scores]) => {
    const rival = second.fields.get(field);
    return rival ? [{ field, ...comparePaired(shared(scores), rival, documents) }] : [];
  });
  const differingItems = board.items.flatMap(({ id }, index) => {
    const difference = gaps[index] as number;
    if (!(Math.abs(difference) > ROUNDING)) return [];
    return [{ item: id, a: first.scores[index] as number, b: second.scores[index] as number, difference }];
  });
  const result = {
    name: board.name,
    benchmark: board.benchmark.name,
    a: one,
    b: other,
    ...comparePaired(shared(first.scores), second.scores, documents),
    costRatio:
      one.costPerItemUsd !== null && other.costPerItemUsd ? one.costPerItemUsd / other.costPerItemUsd : null,
    fields: fields.filter(({ items }) => items > 0).sort(byLargestDifference),
    differingItems: differingItems.sort(byLargestDifference),
  };
  return { ...result, conclusion: conclusionOf(result) };
}

function byLargestDifference(a: { difference: number | null }, b: { difference: number | null }): number {
  return Math.abs(b.difference ?? 0) - Math.abs(a.difference ?? 0);
}

function sharedBoard(a: Board, b: Board): Board {
  if (a === b) return a;
  const [narrow, wide] = a.items.length <= b.items.length ? [a, b] : [b, a];
  const ids = new Set(wide.items.map(({ id }) => id));
  return { ...narrow, items: narrow.items.filter(({ id }) => ids.has(id)) };
}

/** An item that was left out of a new generation has one answer for both, which would pass for a tie. */
function notAskedAgain(first: ScoredEntry, second: ScoredEntry): number[] {
  const { own } = first.entry.recipe;
  const generationOf = ({ outcome }: Attempt): number | undefined =>
    outcome.spent.find(({ setup }) => own.includes(setup))?.generation;
  const earlier = new Map(
    second.attempts.filter(generationOf).map((attempt) => [attempt.index, generationOf(attempt)]),
  );
  return first.attempts
    .filter((attempt) => generationOf(attempt) && generationOf(attempt) === earlier.get(attempt.index))
    .map(({ index }) => index);
}
