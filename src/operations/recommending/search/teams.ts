import type { Combination } from "../../../benchmark/combination.ts";
import { obtain, sum } from "../../../support/collections.ts";
import { differ, foreseenScore, type ItemBallots } from "./ballots.ts";
import { FoldMeans } from "./folds.ts";

/** Members are positions among the contenders, in the order in which they would be declared. */
export interface Team {
  kind: Combination["kind"];
  members: number[];
}

/** What is looked for: the best team of these kinds that costs at most so much an item. */
export interface Goal {
  kinds: Team["kind"][];
  mostUsd: number;
}

/** One item that members are chosen on. `par` is the contenders' mean score, which evens out missing answers. */
export interface Trial {
  ballots: ItemBallots;
  fold: number;
  par: number;
  /** By contender, where it is known. */
  costs: (number | null)[];
}

export const ANY_KNOWN_COST = Number.MAX_VALUE;
const LARGEST_VOTE = 7;
const LEADERS = 10;
/** A team under a limit draws on the best few at each of these shares of it. A cascade's last member can exceed it. */
const SHARES = [4, 1, 1 / 3, 1 / 6];
const PER_SHARE = 4;
/** Foreseen scores are sums of single-precision numbers. */
const NOISE = 1e-6;

/** Those worth trying for a goal, best first as `ranked` is. Their number does not grow with the contenders'. */
export function shortlist(ranked: number[], costs: number[], { mostUsd }: Goal): number[] {
  if (mostUsd >= ANY_KNOWN_COST)
    return ranked.filter((one) => (costs[one] as number) <= mostUsd).slice(0, LEADERS);
  const listed = SHARES.flatMap((share) =>
    ranked.filter((one) => (costs[one] as number) <= mostUsd * share).slice(0, PER_SHARE),
  );
  return ranked.filter((one) => listed.includes(one));
}

function subsets(pool: number[], size: number): number[][] {
  if (size === 0) return [[]];
  return pool.flatMap((one, at) => subsets(pool.slice(at + 1), size - 1).map((rest) => [one, ...rest]));
}

/** Chooses teams. An unknown cost is infinite, and so within no limit. */
export class Selector {
  readonly #trials: Trial[];
  readonly #costs: number[];
  readonly #folds: number;
  readonly #merits = new Map<string, FoldMeans>();
  readonly #disputed = new Map<string, Trial[]>();
  readonly #cascadeCosts = new Map<string, number>();

  constructor(trials: Trial[], costs: number[], folds: number) {
    this.#trials = trials;
    this.#costs = costs;
    this.#folds = folds;
  }

  /** The best team from `pool`, going by the items outside `fold`: of all twos and threes, then grown by one or two. */
  choose(pool: number[], goal: Goal, fold: number): Team | undefined {
    const voteOf = (members: number[]): Team => ({ kind: "vote", members });
    const threes = subsets(pool, 3);
    const finalists: (Team | undefined)[] = [];
    if (goal.kinds.includes("vote")) {
      // Of two members the first wins every tie, so the second helps only where the first gives nothing usable.
      const meritOf = (members: number[]): number => this.#merit(voteOf(members)).without(fold);
      const twos = subsets(pool, 2).filter((two) => meritOf(two) > meritOf(two.slice(0, 1)) + NOISE);
      finalists.push(this.#best(twos.map(voteOf), goal, fold));
      let vote = this.#best(threes.map(voteOf), goal, fold);
      while (vote) {
        finalists.push(vote);
        const { members } = vote;
        if (members.length >= LARGEST_VOTE) break;
        const others = pool.filter((one) => !members.includes(one));
        const grownBy = (size: number): Team | undefined => {
          const grown = subsets(others, size).map((added) =>
            pool.filter((one) => members.includes(one) || added.includes(one)),
          );
          return this.#best(grown.map(voteOf), goal, fold);
        };
        finalists.push(grownBy(1));
        vote = grownBy(2);
      }
    }
    if (goal.kinds.includes("cascade"))
      finalists.push(
        this.#best(
          threes.map((three) => this.#cascadeOf(three)),
          goal,
          fold,
        ),
      );
    return this.#best(
      finalists.filter((team) => team !== undefined),
      goal,
      fold,
    );
  }

  /** A cascade is there to spare its dearest member. */
  #cascadeOf(three: number[]): Team {
    const dearest = three.reduce((a, b) => (this.#price(b) > this.#price(a) ? b : a));
    return { kind: "cascade", members: [...three.filter((one) => one !== dearest), dearest] };
  }

  #best(teams: Team[], { mostUsd }: Goal, fold: number): Team | undefined {
    let best: { team: Team; merit: number; cost: number } | undefined;
    for (const team of teams) {
      const cost = this.#cost(team);
      if (cost > mostUsd) continue;
      const merit = this.#merit(team).without(fold);
      const lead = best ? merit - best.merit : 1;
      if (lead > NOISE || (best && lead >= -NOISE && cost < best.cost)) best = { team, merit, cost };
    }
    return best?.team;
  }

  #price(member: number): number {
    return this.#costs[member] as number;
  }

  #cost({ kind, members }: Team): number {
    if (kind === "vote") return sum(members.map((member) => this.#price(member)));
    const [a = 0, b = 0, strong = 0] = members;
    return obtain(this.#cascadeCosts, members.join(), () => {
      const disputed = obtain(this.#disputed, `${a} ${b}`, () =>
        this.#trials.filter(({ ballots }) => differ(ballots, a, b)),
      );
      // The items that are passed on are the hard ones, on which a reasoning model spends more.
      const passedOn = sum(disputed.map(({ costs }) => costs[strong] ?? this.#price(strong)));
      return this.#price(a) + this.#price(b) + passedOn / this.#trials.length;
    });
  }

  #merit({ kind, members }: Team): FoldMeans {
    // A cascade answers as a vote would in which its last member came first.
    const voters = kind === "vote" ? members : [...members.slice(-1), ...members.slice(0, -1)];
    return obtain(this.#merits, voters.join(), () => {
      const means = new FoldMeans(this.#folds);
      for (const { ballots, fold, par } of this.#trials) {
        const score = foreseenScore(ballots, voters);
        if (!Number.isNaN(score)) means.add(fold, score - par);
      }
      return means;
    });
  }
}
