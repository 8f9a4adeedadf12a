import { isCombination } from "../../benchmark/combination.ts";
import type { Board } from "../../run/board.ts";
import { costPerItem, perField, type ScoredEntry } from "../results/scored-entry.ts";
import { tallyOf } from "../results/tally.ts";

/** One way to read the collection. Arrays run over the board's items, with NaN where there is no figure. */
export interface Candidate {
  id: string;
  kind: "single" | "vote" | "cascade";
  contenders: string[];
  scores: Float64Array;
  /** Item scores by field. A candidate without a field is not considered for it. */
  fields: Map<string, Float64Array>;
  costs: Float64Array;
  /** Null if unknown. */
  costPerItemUsd: number | null;
  secondsPerItem: number | null;
}

export function listedCandidate(board: Board, { entry, attempts, scores }: ScoredEntry): Candidate {
  const { costPerItemUsd, secondsPerItem } = tallyOf(attempts);
  return {
    id: entry.id,
    kind: entry.contender && isCombination(entry.contender) ? entry.contender.kind : "single",
    contenders: (entry.members ?? [entry]).map(({ id }) => id),
    scores,
    fields: perField(board, attempts),
    costs: costPerItem(board, attempts),
    costPerItemUsd,
    secondsPerItem,
  };
}
