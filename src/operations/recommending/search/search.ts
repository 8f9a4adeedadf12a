import type { Ledger } from "../../../answers/answer.ts";
import type { Board } from "../../../run/board.ts";
import type { Entry } from "../../../run/entry.ts";
import { workOf } from "../../../run/members.ts";
import { distinctBy, sum } from "../../../support/collections.ts";
import { seededRandom, shuffled } from "../../../support/random.ts";
import { meanByItem } from "../../ranking/series.ts";
import { scorerOf } from "../../results/default-scoring.ts";
import { documentsOf } from "../../results/scored-entry.ts";
import type { Scoring } from "../../results/scoring.ts";
import { costOf } from "../../results/tally.ts";
import type { Candidate } from "../candidate.ts";
import { ballotsOf } from "./ballots.ts";
import { FoldMeans, type Folds, foldsOf } from "./folds.ts";
import { type Picks, Replay, type Replayed } from "./replay.ts";
import { ANY_KNOWN_COST, type Goal, Selector, shortlist, type Team, type Trial } from "./teams.ts";

/** A team answers only where all its members do, so a member needs this share of the fullest one's items. */
const COVERAGE = 0.8;
/** A member needs this share of the best one's score. Below it, a member only fills a seat: it abstains, or is outvoted. */
const COMPETENCE = 0.5;
/** Cheap teams are looked for at these shares of the best single contender's cost. */
const BUDGETS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1];
/** Beyond this, members are chosen on a random sample of the items. All items are still scored. */
const SAMPLE = { mostItems: 2000, fewestItems: 30, disputedCells: 15_000 };

export interface Runner {
  entry: Entry;
  candidate: Candidate;
}

export interface FoundTeam extends Replayed {
  kind: Team["kind"];
  members: Runner[];
}

export interface Found {
  folds: number;
  /** The best on all items, with each item's score from the best on the other folds. */
  single: { id: string; scores: Float64Array };
  teams: FoundTeam[];
}

function eligible(runners: Runner[]): Runner[] {
  const singles = distinctBy(
    runners.filter(({ entry }) => !entry.members),
    ({ entry }) => entry.id,
  );
  const itemsOf = ({ candidate }: Runner): number => candidate.scores.filter((score) => score >= 0).length;
  const most = Math.max(1, ...singles.map(itemsOf));
  const covering = singles.filter((runner) => itemsOf(runner) >= most * COVERAGE);
  return distinctBy(covering, ({ entry }) => workOf(entry));
}

/** The competent contenders, best first: without each fold in turn, and lastly on all items. */
function rankingsOf(scores: Float64Array[], pars: Float64Array, folds: Folds): number[][] {
  const meansOf = (figures: Float64Array): FoldMeans => {
    const means = new FoldMeans(folds.count);
    figures.forEach((figure, index) => {
      if (!Number.isNaN(figure)) means.add(folds.of[index] ?? 0, figure);
    });
    return means;
  };
  const par = meansOf(pars);
  const leads = scores.map((own) => meansOf(own.map((score, index) => score - (pars[index] ?? 0))));
  return Array.from({ length: folds.count + 1 }, (_, fold) => {
    const merit = leads.map((lead) => par.without(fold) + lead.without(fold));
    const least = Math.max(...merit) * COMPETENCE;
    return [...merit.keys()]
      .filter((one) => (merit[one] ?? 0) >= least)
      .sort((a, b) => (merit[b] ?? 0) - (merit[a] ?? 0) || 0);
  });
}

function goalsFor(ranked: number[], costs: number[]): Goal[] {
  const reference = ranked.map((one) => costs[one] ?? 0).find((usd) => usd > 0 && Number.isFinite(usd));
  const limits = reference === undefined ? [] : BUDGETS.map((share) => share * reference);
  return [
    { kinds: ["vote"], mostUsd: Number.POSITIVE_INFINITY },
    { kinds: ["vote"], mostUsd: ANY_KNOWN_COST },
    { kinds: ["cascade"], mostUsd: ANY_KNOWN_COST },
    ...limits.map((mostUsd): Goal => ({ kinds: ["vote", "cascade"], mostUsd })),
  ];
}

function trialsOf(
  board: Board,
  replay: Replay,
  wanted: Set<number>,
  pars: Float64Array,
  folds: Folds,
): Trial[] {
  const scorer = scorerOf(board);
  const trials: Trial[] = [];
  let cells = 0;
  for (const [index, item] of shuffled([...board.items.entries()], seededRandom(1))) {
    const par = pars[index] ?? Number.NaN;
    if (Number.isNaN(par)) continue;
    const attempts = replay.members.map((entry, at) =>
      wanted.has(at) ? replay.attempts(entry, index)[0] : undefined,
    );
    const answers = attempts.map((attempt) => {
      const outcome = attempt?.outcome;
      if (outcome?.state !== "answered") return undefined;
      const values = outcome.result?.read().values;
      return values ? scorer.explain(item, values) : null;
    });
    const ballots = ballotsOf(board.fields, answers);
    const costs = attempts.map((attempt) => (attempt?.outcome.result ? costOf(attempt) : null));
    trials.push({ ballots, fold: folds.of[index] ?? 0, par, costs });
    cells += sum(ballots.fields.map(({ disputed }) => disputed.length));
    const isEnough = cells >= SAMPLE.disputedCells && trials.length >= SAMPLE.fewestItems;
    if (isEnough || trials.length >= SAMPLE.mostItems) break;
  }
  return trials;
}

/**
 * The best vote, the best cascade, and the best of either within several budgets. Each is chosen anew for
 * each fold, without it, and scored on it. Undefined with under three contenders or two documents.
 */
export async function searchTeams(
  board: Board,
  all: Runner[],
  ledger: Ledger,
  scoring: Scoring,
): Promise<Found | undefined> {
  const runners = eligible(all);
  const scores = runners.map(({ candidate }) => candidate.scores);
  const pars = meanByItem(scores, board.items.length);
  const folds = foldsOf(documentsOf(board), (index) => !Number.isNaN(pars[index]));
  if (runners.length < 3 || folds.count < 2) return undefined;

  const costs = runners.map(({ candidate }) => candidate.costPerItemUsd ?? Number.POSITIVE_INFINITY);
  const rankings = rankingsOf(scores, pars, folds);
  const overall = rankings.at(-1) ?? [];
  const plans = goalsFor(overall, costs).map((goal) => ({
    goal,
    pools: rankings.map((ranked) => shortlist(ranked, costs, goal)),
  }));
  const replay = new Replay(
    board,
    runners.map(({ entry }) => entry),
    ledger,
  );
  const wanted = new Set(plans.flatMap(({ pools }) => pools.flat()));
  const selector = new Selector(trialsOf(board, replay, wanted, pars, folds), costs, folds.count);
  const chosen = plans.flatMap(({ goal, pools }): Picks[] => {
    const byFold = pools.map((pool, fold) => selector.choose(pool, goal, fold));
    const team = byFold.pop();
    return team ? [{ team, byFold }] : [];
  });
  const picks = distinctBy(chosen, ({ team }) => `${team.kind} ${team.members}`);
  const replayed = await replay.run(picks, folds, scoring);

  const leaderFor = (index: number): number => rankings[folds.of[index] ?? 0]?.[0] ?? 0;
  return {
    folds: folds.count,
    single: {
      id: runners[overall[0] ?? 0]?.entry.id ?? "",
      scores: pars.map((_, index) => scores[leaderFor(index)]?.[index] ?? Number.NaN),
    },
    teams: picks.map(({ team: { kind, members } }, at) => ({
      ...(replayed[at] as Replayed),
      kind,
      members: members.map((member) => runners[member] as Runner),
    })),
  };
}
