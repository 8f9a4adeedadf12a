import { summarise } from "./interval.ts";
import { clearsZero, differences, SIGNIFICANCE, sharedGap } from "./paired.ts";
import { signFlipPValue } from "./sign-flip.ts";
import { average } from "./spread.ts";

export interface RankRange {
  /** The place in `rankOrder`, from 1. Equal scores share a place. */
  rank: number;
  /** The best and worst places that the data allow. */
  best: number;
  worst: number;
  /** The contenders, by index, that this one is shown to be better than. */
  beats: number[];
}

type Scores = ArrayLike<number>;

/** One range for each contender, in the order given; null for a contender without scores. */
export function rankRanges(
  contenders: readonly Scores[],
  documents: ArrayLike<number>,
): (RankRange | null)[] {
  const ranges: (RankRange | null)[] = contenders.map(() => null);
  const ranked = rankOrder(contenders, documents)
    .map((index) => {
      const scores = contenders[index] as Scores;
      return { index, scores, ...average(scores), beats: [] as number[], beatenBy: 0 };
    })
    .filter(({ count }) => count > 0);

  const pairs = ranked.flatMap((a, place) =>
    ranked.slice(place + 1).flatMap((b) => {
      const { mean, pValue, items, isFirm } = testPair(a.scores, b.scores, documents);
      return items === 0 ? [] : [{ pValue, isFirm, winner: mean > 0 ? a : b, loser: mean > 0 ? b : a }];
    }),
  );
  // Holm's rule keeps the chance of any false "better", among all pairs, at 5%.
  pairs.sort((a, b) => a.pValue - b.pValue);
  for (const [rejected, { pValue, isFirm, winner, loser }] of pairs.entries()) {
    if (pValue > SIGNIFICANCE / (pairs.length - rejected)) break;
    // A lead that a comparison of the two would call fragile separates nothing here either.
    if (!isFirm) continue;
    winner.beats.push(loser.index);
    loser.beatenBy++;
  }

  let rank = 1;
  ranked.forEach(({ index, scores, count, beats, beatenBy }, place) => {
    const above = ranked[place - 1];
    if (!above || above.count !== count || sharedGap(above.scores, scores) !== 0) rank = place + 1;
    const best = Math.min(rank, 1 + beatenBy);
    const worst = Math.max(rank, ranked.length - beats.length);
    ranges[index] = { rank, best, worst, beats: beats.sort((a, b) => a - b) };
  });
  return ranges;
}

/**
 * The contenders' indices, best first. Those with the most items are ordered by score. Each other one
 * goes below as many as it fails to beat on shared items, so easy items give it no advantage. With
 * under half of the leader's items it takes the lead only if a paired test says so.
 */
export function rankOrder(contenders: readonly Scores[], documents?: ArrayLike<number>): number[] {
  const waiting = contenders
    .map((scores, index) => ({ index, scores, ...average(scores) }))
    .sort((a, b) => b.count - a.count || b.mean - a.mean || a.index - b.index);
  const order: typeof waiting = [];
  for (const entry of waiting) {
    const isComplete = entry.count === entry.scores.length;
    let place = isComplete
      ? order.length
      : order.filter(({ scores }) => !(sharedGap(entry.scores, scores) > 0)).length;
    const [leader] = order;
    if (place === 0 && leader && entry.count < leader.count / 2) {
      const units = documents ?? Array.from(entry.scores, (_, item) => item);
      if (testPair(entry.scores, leader.scores, units).pValue > SIGNIFICANCE / contenders.length) place = 1;
    }
    order.splice(place, 0, entry);
  }
  return order.map(({ index }) => index);
}

function testPair(
  a: Scores,
  b: Scores,
  documents: ArrayLike<number>,
): { mean: number; items: number; pValue: number; isFirm: boolean } {
  const summary = summarise(differences(a, b), documents);
  const { mean, items, totals } = summary;
  return { mean, items, pValue: signFlipPValue(totals), isFirm: clearsZero(summary) };
}
