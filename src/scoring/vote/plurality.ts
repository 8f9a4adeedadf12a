/** How two readings that are not the same compare. */
export interface Likeness<T> {
  similarity(a: T, b: T): number;
  /** The similarity from which they count as one answer. */
  agreeFrom: number;
}

export interface Count {
  winner: number;
  /** The positions that agree with it, itself included. */
  agreeing: number[];
}

/**
 * The reading that most others agree with; of several, the one most often given in just that form, then
 * the one nearest the rest, then the earliest.
 */
export function plurality<T extends { key: string }>(readings: T[], likeness: Likeness<T>): Count {
  let best = { winner: 0, agreeing: [] as number[], same: 0, nearness: 0 };
  readings.forEach((reading, winner) => {
    if (best.same * 2 > readings.length || readings.findIndex(({ key }) => key === reading.key) < winner)
      return;
    const next = { winner, agreeing: [] as number[], same: 0, nearness: 0 };
    readings.forEach((other, at) => {
      const isSame = other.key === reading.key;
      const similarity = isSame ? 1 : likeness.similarity(reading, other);
      if (isSame || similarity >= likeness.agreeFrom) next.agreeing.push(at);
      next.same += Number(isSame);
      next.nearness += similarity;
    });
    const isMajority = next.same * 2 > readings.length;
    const lead =
      next.agreeing.length - best.agreeing.length || next.same - best.same || next.nearness - best.nearness;
    if (isMajority || lead > 1e-9) best = next;
  });
  return best;
}
