import type { BenchmarkFile } from "../../benchmark/benchmark-file.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Values } from "../../fields/field.ts";
import type { ItemContext } from "../../fields/scalar-type.ts";
import { type Board, truthOf, verdictsOn } from "../../run/board.ts";
import { cellRates, sumCells } from "../../scoring/cell-rates.ts";
import type { ItemScore } from "../../scoring/item-score.ts";
import { createScorer, type ExplainedCell, type PreparedTruth } from "../../scoring/scorer.ts";
import { obtain } from "../../support/collections.ts";
import type { Scoring } from "./scoring.ts";

/** Scores answers to a board's items by its declared fields. `undefined` is a refusal or an unparseable reply. */
export interface BoardScorer {
  score(item: Item, answer: Values | undefined): ItemScore;
  explain(item: Item, answer: Values | undefined): ExplainedCell[];
}

/** Larger boards are sets of questions, whose keys are quicker to read again than worth their memory. */
const MOST_KEPT_TRUTHS = 20_000;

const scorers = new WeakMap<Board, BoardScorer>();

export function scorerOf(board: Board): BoardScorer {
  const known = scorers.get(board);
  if (known) return known;
  const { metric } = board.benchmark.config;
  const scorer = createScorer(board.fields, { anls: metric === "anls" });
  const types = Object.values(board.fields).map(({ type }) => type);
  // Without a context, the reading of a value is shared between items.
  const contextOf = (item: Item): ItemContext | undefined =>
    types.includes("judged")
      ? { options: item.options, verdicts: verdictsOn(board, item) }
      : item.options && { options: item.options };
  const truths = new Map<Item, PreparedTruth>();
  const prepare = (item: Item): PreparedTruth => scorer.prepare(truthOf(board, item), contextOf(item));
  const truthFor = (item: Item): PreparedTruth =>
    board.items.length > MOST_KEPT_TRUTHS ? prepare(item) : obtain(truths, item, () => prepare(item));
  const made: BoardScorer = {
    score(item, answer) {
      const scored = scorer.score(truthFor(item), answer);
      return metric === "score" || answer === undefined
        ? scored
        : { ...scored, score: measured(scored, metric) };
    },
    explain: (item, answer) => scorer.explain(truthFor(item), answer),
  };
  scorers.set(board, made);
  return made;
}

function measured(
  { score, fields, metrics }: ItemScore,
  metric: Exclude<BenchmarkFile["metric"], "score">,
): number {
  if (metric === "anls") return metrics?.anls ?? score;
  return cellRates(sumCells(Object.values(fields).map(({ cells }) => cells)))[metric] ?? score;
}

export function defaultScoring(board: Board): Scoring {
  const scorer = scorerOf(board);
  return async (attempts) => {
    for (const attempt of attempts) {
      if (attempt.outcome.state === "answered")
        attempt.score = scorer.score(attempt.item, attempt.reading?.values);
    }
    return undefined;
  };
}
