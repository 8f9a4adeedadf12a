import type { Cell } from "../../../formats/tables/table.ts";
import type { Sheet } from "../../../formats/tables/write-xlsx.ts";
import type { Board } from "../../../run/board.ts";
import type { Entry } from "../../../run/entry.ts";
import type { ExplainedCell } from "../../../scoring/scorer.ts";
import { type Attempt, attemptsOf } from "../../results/attempts.ts";
import { scorerOf } from "../../results/default-scoring.ts";
import { type BoardRanking, type RankedContender, rankBoard } from "../../results/ranking.ts";
import { scoreEntry } from "../../results/scored-entry.ts";
import { type ScoringOptions, scoringFor } from "../../results/scoring.ts";
import { type Tally, tallyOf } from "../../results/tally.ts";
import type { Workspace } from "../../workspace.ts";

type Columns<Row> = Record<string, (row: Row) => Cell>;
type Answered = Attempt & { board: Board; entry: Entry };

const RANKING: Columns<RankedContender & { ranking: BoardRanking }> = {
  benchmark: ({ ranking }) => ranking.name,
  contender: ({ id }) => id,
  model: ({ model }) => model,
  rank: ({ rank }) => rank,
  best_rank: ({ bestRank }) => bestRank,
  worst_rank: ({ worstRank }) => worstRank,
  score: ({ score }) => score,
  score_low: ({ low }) => low,
  score_high: ({ high }) => high,
  items_scored: ({ items }) => items,
  items: ({ ranking }) => ranking.items,
  answered: ({ answered }) => answered,
  failed: ({ failed }) => failed,
  pending: ({ pending }) => pending,
  not_asked: ({ left }) => left,
  refused: ({ refused }) => refused,
  truncated: ({ truncated }) => truncated,
  unparseable: ({ unparseable }) => unparseable,
  input_tokens: ({ inputTokens }) => inputTokens,
  output_tokens: ({ outputTokens }) => outputTokens,
  cost_usd: ({ costUsd }) => costUsd,
  cost_per_item_usd: ({ costPerItemUsd }) => costPerItemUsd,
  seconds_per_item: ({ secondsPerItem }) => secondsPerItem,
  scoring: ({ ranking }) => ranking.scoring,
  imported_from: ({ imported }) => imported?.source,
};

const WHICH: Columns<Answered> = {
  benchmark: ({ board }) => board.name,
  contender: ({ entry }) => entry.id,
  item: ({ item }) => item.id,
  document: ({ item }) => item.document,
  repeat: ({ repeat }) => repeat + 1,
};

const ANSWERS: Columns<Answered & { tally: Tally }> = {
  ...WHICH,
  status: ({ outcome: { state }, reading }) =>
    state === "answered" && reading && reading.outcome !== "read" ? reading.outcome : state,
  score: ({ score }) => score?.score,
  input_tokens: ({ tally }) => tally.inputTokens,
  output_tokens: ({ tally }) => tally.outputTokens,
  cost_usd: ({ tally }) => tally.costUsd,
  seconds: ({ tally }) => tally.secondsPerItem,
  time: ({ outcome }) => outcome.spent.at(-1)?.at,
  repairs: ({ reading }) => reading?.repairs.join("; "),
  error: ({ outcome }) => outcome.failure?.text,
  reply: ({ outcome }) => outcome.result?.text,
};

const position = (index: number | undefined): Cell => (index === undefined ? null : index + 1);

const CELLS: Columns<ExplainedCell> = {
  field: ({ field }) => field,
  member: ({ path }) => path.filter((step, at) => at > 0 && typeof step === "string").join("."),
  path: ({ path }) => path.map((step) => (typeof step === "number" ? step + 1 : step)).join("."),
  truth_row: ({ rows }) => position(rows[0]?.truth),
  answer_row: ({ rows }) => position(rows[0]?.answer),
  truth: ({ truth }) => truth,
  answer: ({ answer }) => answer,
  result: (cell) => (cell.class === "rightlyEmpty" ? "rightly empty" : cell.class),
  similarity: (cell) => (["rightlyEmpty", "optional"].includes(cell.class) ? null : cell.similarity),
  weight: ({ weight }) => weight,
};

const cellsOf = <Row>(columns: Columns<Row>, row: Row): Cell[] =>
  Object.values(columns).map((cellOf) => cellOf(row));

/** The ranking, the answers and their cells. Rows are made as they are written, one contender at a time. */
export function resultTables(workspace: Workspace, boards: Board[], options: ScoringOptions): Sheet[] {
  async function* ranking(): AsyncIterable<Cell[]> {
    for (const board of boards) {
      const ranking = await rankBoard(workspace, board, options);
      for (const contender of ranking.contenders) yield cellsOf(RANKING, { ...contender, ranking });
    }
  }
  async function* answers(): AsyncIterable<Cell[]> {
    for (const board of boards) {
      const scoring = await scoringFor(workspace, board, options);
      for (const entry of board.entries) {
        for (const attempt of (await scoreEntry(board, entry, workspace.store.ledger(), scoring)).attempts) {
          if (attempt.outcome.state === "open") continue;
          yield cellsOf(ANSWERS, { ...attempt, board, entry, tally: tallyOf([attempt]) });
        }
      }
    }
  }
  function* cells(): Iterable<Cell[]> {
    for (const board of boards) {
      for (const entry of board.entries) {
        for (const attempt of attemptsOf(board, entry, workspace.store.ledger())) {
          if (attempt.outcome.state !== "answered") continue;
          const which = cellsOf(WHICH, { ...attempt, board, entry });
          for (const cell of scorerOf(board).explain(attempt.item, attempt.outcome.result?.read().values))
            yield [...which, ...cellsOf(CELLS, cell)];
        }
      }
    }
  }
  return [
    { name: "ranking", columns: Object.keys(RANKING), rows: ranking() },
    { name: "answers", columns: Object.keys(ANSWERS), rows: answers() },
    { name: "cells", columns: Object.keys({ ...WHICH, ...CELLS }), rows: cells() },
  ];
}
