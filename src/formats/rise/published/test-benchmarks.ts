import { arrayIn, isDict, member, stringIn, type Value } from "../python-json.ts";
import { meanOfFuzzy } from "./leaf-mean.ts";
import { share } from "./primitives.ts";
import type { Scorer } from "./scorer.ts";

const KEY = "persons_mentioned";

function namesIn(value: Value): string[][] {
  return arrayIn(member(value, KEY))
    .flatMap((name) => stringIn(name) ?? [])
    .map((name) => [
      ...name
        .toLowerCase()
        .normalize("NFKD")
        .replace(/\p{Mn}/gu, ""),
    ]);
}

/** Ratcliff and Obershelp: the earliest longest common stretch, and then those on either side of it. */
function matchingCharacters(a: string[], b: string[]): number {
  let best = { size: 0, endA: 0, endB: 0 };
  let above: number[] = [];
  for (const [i, character] of a.entries()) {
    above = b.map((other, j) => (other === character ? (above[j - 1] ?? 0) + 1 : 0));
    for (const [j, size] of above.entries()) if (size > best.size) best = { size, endA: i + 1, endB: j + 1 };
  }
  const { size, endA, endB } = best;
  if (size === 0) return 0;
  const before = matchingCharacters(a.slice(0, endA - size), b.slice(0, endB - size));
  return before + size + matchingCharacters(a.slice(endA), b.slice(endB));
}

function isAlike(a: string[], b: string[]): boolean {
  const total = a.length + b.length;
  return total === 0 || (2 * matchingCharacters(a, b)) / total >= 0.8;
}

export const testBenchmark: Scorer = {
  ...meanOfFuzzy,
  forItem(truth) {
    const expected = namesIn(truth);
    return (answer) => {
      if (!isDict(answer) || !Object.hasOwn(answer, KEY)) return null;
      const given = namesIn(answer);
      const found = expected.filter((name) => given.some((other) => isAlike(name, other)));
      return { fuzzy: share(found.length, expected.length) };
    };
  },
};

/** RISE's scorer for this one is a placeholder that gives every answer the same figures. */
export const testBenchmark2: Scorer = {
  forItem: () => () => ({ score: 66, scoresdfsdf_2: 77, score_3: 88 }),
  run: () => ({ score: "niy" }),
};
