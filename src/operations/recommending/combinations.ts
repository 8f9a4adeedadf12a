import { stringify } from "yaml";
import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { comparePaired } from "../../analysis/paired.ts";
import { benchmarkNames, type Project } from "../../benchmark/project.ts";
import type { Board } from "../../run/board.ts";
import { knownMean } from "../ranking/series.ts";
import { documentsOf } from "../results/scored-entry.ts";
import type { Candidate } from "./candidate.ts";
import type { Found, FoundTeam, Runner } from "./search/search.ts";

export interface FoundCombination {
  /** Of its option. */
  id: string;
  /** What to put under `models:`. Null if it is there already. */
  line: string | null;
  /** Whether a member's answers are imported, so that it can be ranked and not asked. */
  imported: boolean;
  /** Its lead over `bestSingle`, with the 95% interval. */
  gain: { difference: number | null; low: number | null; high: number | null };
}

export interface Search {
  folds: number;
  /** Chosen and scored as the combinations are, and so perhaps lower than in `options`. */
  bestSingle: Estimate & { id: string };
  found: FoundCombination[];
}

function lineFor(id: string, { kind, contenders }: Candidate, benchmark: string | undefined): string {
  const members =
    // biome-ignore lint/suspicious/noThenProperty: a key of the user's file, and never a function
    kind === "vote" ? { vote: contenders } : { cascade: contenders.slice(0, -1), then: contenders.at(-1) };
  const text = stringify({ id, benchmark, ...members }, { collectionStyle: "flow", lineWidth: 0 });
  return `  - ${text.trim()}`;
}

function candidateOf(id: string, { kind, members, scores, costs, seconds }: FoundTeam): Candidate {
  const isPriced = members.every(({ candidate }) => candidate.costPerItemUsd !== null);
  return {
    id,
    kind,
    contenders: members.map(({ entry }) => entry.id),
    scores,
    fields: new Map(),
    costs,
    costPerItemUsd: isPriced ? knownMean(costs) : null,
    secondsPerItem: knownMean(seconds),
  };
}

/** The candidates with what the search found. One that is listed already takes the cross-validated scores. */
export function withCombinations(
  project: Project,
  board: Board,
  runners: Runner[],
  { folds, single, teams }: Found,
): { candidates: Candidate[]; search: Search } {
  const documents = documentsOf(board);
  const candidates = runners.map(({ candidate }) => candidate);
  const taken = new Set([...project.config.models, ...candidates].map(({ id }) => id));
  const benchmark = benchmarkNames(project).length > 1 ? board.benchmark.name : undefined;
  const freeId = (kind: string): string => {
    let number = 1;
    while (taken.has(`${kind}-${number}`)) number++;
    taken.add(`${kind}-${number}`);
    return `${kind}-${number}`;
  };
  const bestFirst = teams.toSorted((a, b) => (knownMean(b.scores) ?? 0) - (knownMean(a.scores) ?? 0));
  const found = bestFirst.map((team): FoundCombination => {
    const members = JSON.stringify(team.members.map(({ entry }) => entry.id));
    const at = candidates.findIndex(
      (one) => one.kind === team.kind && JSON.stringify(one.contenders) === members,
    );
    const listed = candidates[at];
    const candidate = candidateOf(listed?.id ?? freeId(team.kind), team);
    candidates[listed ? at : candidates.length] = candidate;
    const { difference, low, high } = comparePaired(team.scores, single.scores, documents);
    return {
      id: candidate.id,
      line: listed ? null : lineFor(candidate.id, candidate, benchmark),
      imported: team.members.some(({ entry }) => entry.imported),
      gain: { difference, low, high },
    };
  });
  const bestSingle = { id: single.id, ...estimateMean(single.scores, documents) };
  return { candidates, search: { folds, bestSingle, found } };
}
