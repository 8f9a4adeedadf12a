import type { Board } from "../../run/board.ts";
import { requireScore, requireWhole } from "../numbers.ts";
import { documentsOf, scoreEntry } from "../results/scored-entry.ts";
import { type ScoringOptions, scoringFor } from "../results/scoring.ts";
import type { Workspace } from "../workspace.ts";
import { listedCandidate } from "./candidate.ts";
import { type Choice, type Criteria, choose } from "./choice.ts";
import { type Search, withCombinations } from "./combinations.ts";
import { type Runner, searchTeams } from "./search/search.ts";

export const DEFAULT_MARGIN = 0.05;

export interface RecommendationOptions extends ScoringOptions {
  /** How far below the best is close enough. Default: 0.05, unless `minScore` is given. */
  margin?: number;
  minScore?: number;
  /** The number of documents to project cost and time to. */
  collection?: number;
  /** Look for votes and cascades among the stored answers. `recommend` does unless this is false. */
  search?: boolean;
}

export interface BoardRecommendation extends Choice, Criteria {
  name: string;
  benchmark: string;
  items: number;
  /** The collection, in documents and in items: as many to a document as in the benchmark. */
  collection: { documents: number; items: number } | null;
  /** The same choice for each field alone, with only the options that it names. */
  fields: Record<string, Choice>;
  /** Null if there was none, or too little to search. */
  search: Search | null;
}

export async function recommendBoard(
  workspace: Workspace,
  board: Board,
  options: RecommendationOptions,
): Promise<BoardRecommendation> {
  const criteria = criteriaOf(options);
  const collection = collectionOf(board, options.collection);
  const scoring = await scoringFor(workspace, board, options);
  const ledger = workspace.store.ledger();
  const runners: Runner[] = [];
  for (const entry of board.entries)
    runners.push({
      entry,
      candidate: listedCandidate(board, await scoreEntry(board, entry, ledger, scoring)),
    });
  const found = options.search ? await searchTeams(board, runners, ledger, scoring) : undefined;
  const { candidates, search } = found
    ? withCombinations(workspace.project, board, runners, found)
    : { candidates: runners.map(({ candidate }) => candidate), search: null };

  const documents = documentsOf(board);
  const fields = Object.keys(board.fields).flatMap((name): [string, Choice][] => {
    const forField = candidates.flatMap((candidate) => {
      const scores = candidate.fields.get(name);
      return scores ? [{ ...candidate, scores }] : [];
    });
    const choice = choose(forField, documents, criteria, collection?.items);
    const named = [choice.best, choice.cheapest, choice.promising];
    const kept = choice.options.filter(({ id }) => named.includes(id));
    return kept.length > 0 ? [[name, { ...choice, options: kept }]] : [];
  });
  return {
    name: board.name,
    benchmark: board.benchmark.name,
    items: board.items.length,
    ...criteria,
    collection,
    ...choose(candidates, documents, criteria, collection?.items),
    fields: Object.fromEntries(fields),
    search,
  };
}

function criteriaOf({ margin, minScore }: RecommendationOptions): Criteria {
  requireScore("The margin", margin);
  requireScore("The minimum score", minScore);
  return { margin: margin ?? (minScore === undefined ? DEFAULT_MARGIN : null), minScore: minScore ?? null };
}

function collectionOf(
  { benchmark }: Board,
  documents: number | undefined,
): BoardRecommendation["collection"] {
  if (documents === undefined) return null;
  requireWhole("The collection", documents);
  const known = new Set(benchmark.items.map(({ document }) => document)).size;
  return {
    documents,
    items: known === 0 ? documents : Math.round((documents * benchmark.items.length) / known),
  };
}
