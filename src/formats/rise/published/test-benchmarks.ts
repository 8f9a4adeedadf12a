import { arrayIn, isDict, member, stringIn, type Value } from "../python-json.ts";
import { meanOfFuzzy } from "./leaf-mean.ts";
import { mayReach, share } from "./primitives.ts";
import type { Scorer } from "./scorer.ts";

const KEY = "persons_mentioned";
const THRESHOLD = 0.8;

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
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      let size = 0;
      while (i + size < a.length && a[i + size] === b[j + size]) size++;
      if (size > best.size) best = { size, endA: i + size, endB: j + size };
    }
  }
  const { size, endA, endB } = best;
  if (size === 0) return 0;
  const before = matchingCharacters(a.slice(0, endA - size), b.slice(0, endB - size));
  return before + size + matchingCharacters(a.slice(endA), b.slice(endB));
}

function isAlike(a: string[], b: string[]): boolean {
  const total = a.length + b.length;
  return (
    total === 0 ||
    (mayReach(a.length, b.length, THRESHOLD) && (2 * matchingCharacters(a, b)) / total >= THRESHOLD)
  );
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
