import { groupBy } from "../support/collections.ts";
import { seededRandom, shuffled } from "../support/random.ts";
import { isCheaper } from "./frontier.ts";
import { summarise, Z_95 } from "./interval.ts";
import { differences, sharedGap } from "./paired.ts";
import { average } from "./spread.ts";

export interface RaceOptions {
  seed?: number;
  /** Keeps contenders that are cheaper than the leader while they could be within this of its score. */
  margin?: number;
}

/** Ask each of these contenders about each of these items. */
export interface Round {
  contenders: number[];
  items: number[];
}

export interface Drop {
  contender: number;
  /** `behind`: shown to be worse. `close`: unlikely to win on these items, but not shown to be worse. */
  reason: "behind" | "close" | "unanswered";
  /** The leader at the time, and its lead on shared items. */
  by: number;
  gap: number | null;
  afterItems: number;
}

export interface RaceResult {
  /** The leader; null until somebody has a score. */
  winner: number | null;
  /** Whether every other contender was shown to be worse. */
  decided: boolean;
  /**
   * What can be said of the winner. `clear`: decided. `near-best`: probably within `RACE_TOLERANCE` of the
   * best on these items, though others may be as good. `none`: unfinished, or a rival went unanswered.
   */
  confidence: "clear" | "near-best" | "none";
  /** Those not dropped, the winner first. */
  survivors: number[];
  dropped: Drop[];
  /** Those that share too few answered items with the winner to be judged against it. */
  unjudged: number[];
  items: number;
  requests: number;
  gridRequests: number;
  /** Whether there are so few documents that a race saves little or nothing over a full run. */
  tooFewItems: boolean;
}

export const RACE_TOLERANCE = 0.01;
const FIRST_LOOK = 5;
const SMALLEST_ROUND = 2;
/** Standard errors of doubt, and the size of the surprise allowed for: both chosen by simulation. */
const DOUBT_ERRORS = 2.3;
const SURPRISE = 0.3;
const FEWEST_USEFUL_DOCUMENTS = 20;
/** A rival that trails by this much is soon shown to be worse, so it stays until then. */
const WIDE_GAP = 0.05;
/** The last rival has been looked at many times, so 1.96 standard errors would often be luck. */
const DECISIVE_ERRORS = 3;

interface Standing {
  contender: number;
  gap: number;
  /** Standard errors of the gap: for documents like these, and for a full run on these very items. */
  error: number;
  fullRunError: number;
}

/** Call `next`, get the scores that it asks for and `record` them, until `next` gives nothing. */
export class Race {
  readonly #order: number[][];
  readonly #itemCount: number;
  readonly #margin: number | undefined;
  /** In the order of asking. */
  readonly #scores: number[][];
  readonly #documents: number[] = [];
  readonly #dropped: Drop[] = [];
  #survivors: number[];
  #leader: number | null = null;
  #asked = 0;
  #requests = 0;
  #settled = false;
  #othersBehind = false;

  constructor(contenders: number, documents: ArrayLike<number>, { seed = 1, margin }: RaceOptions = {}) {
    const items = Array.from(documents, (_, item) => item);
    this.#order = shuffled([...groupBy(items, (item) => documents[item]).values()], seededRandom(seed));
    this.#itemCount = items.length;
    this.#margin = margin;
    this.#survivors = Array.from({ length: contenders }, (_, contender) => contender);
    this.#scores = this.#survivors.map(() => []);
  }

  next(): Round | undefined {
    const items = this.#upcoming().flat();
    return items.length === 0 ? undefined : { contenders: [...this.#survivors], items };
  }

  /**
   * Reads the scores of the current round, and no others, as `scores[contender][item]` (NaN for none).
   * `costs` holds each contender's cost per item so far: it breaks ties, and says whom a margin keeps.
   */
  record(scores: readonly ArrayLike<number>[], costs: readonly (number | null)[] = []): void {
    for (const items of this.#upcoming()) {
      for (const item of items) {
        this.#documents.push(this.#asked);
        for (const contender of this.#survivors) {
          this.#scoresOf(contender).push(scores[contender]?.[item] ?? Number.NaN);
        }
      }
      this.#requests += items.length * this.#survivors.length;
      this.#asked++;
    }
    this.#leader = this.#findLeader(costs);
    if (this.#leader !== null) this.#review(this.#leader, costs);
  }

  result(): RaceResult {
    const winner = this.#leader;
    const unjudged = winner === null ? [] : this.#unjudged(winner);
    const isSound = winner !== null && !this.next() && unjudged.length === 0;
    const isClose = this.#dropped.some(({ reason }) => reason === "close");
    const decided = isSound && this.#scores.length > 1 && this.#othersBehind && !isClose;
    return {
      winner,
      decided,
      confidence: decided ? "clear" : isSound ? "near-best" : "none",
      survivors: this.#survivors.toSorted((a, b) => Number(b === winner) - Number(a === winner)),
      dropped: [...this.#dropped],
      unjudged,
      items: this.#documents.length,
      requests: this.#requests,
      gridRequests: this.#itemCount * this.#scores.length,
      tooFewItems: this.#hasTooFew(),
    };
  }

  /** Rounds grow with the race, which keeps its work linear and gives a live run enough to do at once. */
  #upcoming(): number[][] {
    if (this.#settled || this.#survivors.length === 0) return [];
    const size = this.#asked === 0 ? FIRST_LOOK : Math.max(SMALLEST_ROUND, Math.floor(this.#asked / 10));
    return this.#order.slice(this.#asked, this.#asked + size);
  }

  #hasTooFew(): boolean {
    return this.#order.length < FEWEST_USEFUL_DOCUMENTS;
  }

  #scoresOf(contender: number): number[] {
    return this.#scores[contender] as number[];
  }

  #unjudged(winner: number): number[] {
    const own = this.#scoresOf(winner);
    const sharesFew = (contender: number): boolean =>
      average(differences(own, this.#scoresOf(contender))).count < average(own).count / 2;
    const silent = this.#dropped.filter(({ reason }) => reason === "unanswered");
    return [...this.#survivors.filter(sharesFew), ...silent.map(({ contender }) => contender)];
  }

  #findLeader(costs: readonly (number | null)[]): number | null {
    const answered = this.#survivors.map((contender) => average(this.#scoresOf(contender)).count);
    const enough = Math.max(1, Math.max(...answered) / 2);
    let leader: number | null = null;
    for (const contender of this.#survivors.filter((_, place) => (answered[place] as number) >= enough)) {
      leader ??= contender;
      const gap = sharedGap(this.#scoresOf(contender), this.#scoresOf(leader));
      if (gap > 0 || (gap === 0 && isCheaper(costs[contender], costs[leader]))) leader = contender;
    }
    return leader;
  }

  #review(leader: number, costs: readonly (number | null)[]): void {
    const leaderItems = average(this.#scoresOf(leader)).count;
    const drop = (contender: number, reason: Drop["reason"], gap: number | null): void => {
      this.#dropped.push({ contender, reason, by: leader, gap, afterItems: this.#documents.length });
      this.#survivors = this.#survivors.filter((other) => other !== contender);
    };
    // Worst first, so that the closest rival is the last one.
    const rivals = this.#survivors
      .filter((contender) => contender !== leader)
      .map((contender) => this.#standing(contender, leader))
      .sort((a, b) => b.gap - a.gap);
    const isOver = this.#asked === this.#order.length;
    this.#settled = true;
    this.#othersBehind = true;
    for (const { contender, gap, error, fullRunError } of rivals) {
      if (leaderItems >= 10 && average(this.#scoresOf(contender)).count < leaderItems / 5) {
        drop(contender, "unanswered", null);
        continue;
      }
      const isBehind = gap > (contender === rivals.at(-1)?.contender ? DECISIVE_ERRORS : Z_95) * error;
      // Among few documents a single one can turn the result, so only the hopeless are dropped.
      const doubt = this.#hasTooFew() ? DECISIVE_ERRORS * error : DOUBT_ERRORS * fullRunError;
      const cannotWin = gap + RACE_TOLERANCE > doubt;
      const margin = isCheaper(costs[contender], costs[leader]) ? this.#margin : undefined;
      if (margin !== undefined && gap - doubt <= margin) {
        this.#settled &&= cannotWin && gap + doubt <= margin;
        this.#othersBehind &&= isBehind;
      } else if (cannotWin && (isBehind || (gap < WIDE_GAP && !isOver))) {
        drop(contender, isBehind ? "behind" : "close", gap);
      } else {
        this.#settled = false;
        this.#othersBehind = false;
      }
    }
  }

  #standing(contender: number, leader: number): Standing {
    const gaps = differences(this.#scoresOf(leader), this.#scoresOf(contender));
    const { mean, standardError, documents, effectiveDocuments } = summarise(gaps, this.#documents);
    if (documents < FIRST_LOOK) {
      return {
        contender,
        gap: mean || 0,
        error: Number.POSITIVE_INFINITY,
        fullRunError: Number.POSITIVE_INFINITY,
      };
    }
    // A few similar documents understate the scatter, so one surprise is assumed to be still to come.
    const error = Math.hypot(standardError, SURPRISE / effectiveDocuments);
    return {
      contender,
      gap: mean,
      error,
      fullRunError: error * Math.sqrt(1 - documents / this.#order.length),
    };
  }
}

/** Runs a race on scores that are already known. */
export function replayRace(
  scores: readonly ArrayLike<number>[],
  documents: ArrayLike<number>,
  options: RaceOptions & { costs?: readonly (number | null)[] } = {},
): RaceResult {
  const race = new Race(scores.length, documents, options);
  while (race.next()) race.record(scores, options.costs);
  return race.result();
}
