import { alternativesIn, DEEPEST } from "../fields/loose-values.ts";
import { editDistance } from "../fields/text/distance.ts";
import { collapseSpaces } from "../fields/text/fold.ts";
import { sum } from "../support/collections.ts";
import { isObject, type Json, type JsonObject } from "../support/json.ts";
import { bestPairs } from "./assignment.ts";

interface Leaves {
  earned: number;
  count: number;
}

const share = ({ earned, count }: Leaves): number => (count === 0 ? 1 : earned / count);

function total(all: Leaves[]): Leaves {
  return { earned: sum(all.map(({ earned }) => earned)), count: sum(all.map(({ count }) => count)) };
}

function leafCount(value: Json, depth: number): number {
  if (value === null || typeof value !== "object" || depth > DEEPEST) return 1;
  const alternatives = alternativesIn(value);
  const counts = (alternatives ?? Object.values(value)).map((member) => leafCount(member, depth + 1));
  return alternatives ? counts.reduce((most, count) => Math.max(most, count), 0) : sum(counts);
}

function isBlank(value: Json): boolean {
  return value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

function leafSimilarity(truth: string, answer: string): number {
  const [a, b] = [collapseSpaces(truth.toLowerCase()), collapseSpaces(answer.toLowerCase())];
  if (a === b) return 1;
  const similarity = 1 - editDistance(a, b) / Math.max([...a].length, [...b].length);
  return similarity < 0.5 ? 0 : similarity;
}

function compareLists(truth: Json[], answer: Json[], depth: number): Leaves {
  const pair = (row: number, column: number): Leaves =>
    compare(truth[row] ?? null, answer[column] ?? null, depth);
  // ANLS* pairs as many members as it can, even those with nothing in common: hence the added 1.
  const pairs = bestPairs(truth.length, answer.length, (row, column) => 1 + share(pair(row, column)));
  const unpaired = (members: Json[], side: 0 | 1): Leaves[] => {
    const taken = new Set(pairs.map((both) => both[side]));
    return members.flatMap((member, at) =>
      taken.has(at) ? [] : { earned: 0, count: leafCount(member, depth) },
    );
  };
  return total([...pairs.map((both) => pair(...both)), ...unpaired(truth, 0), ...unpaired(answer, 1)]);
}

function compareObjects(truth: JsonObject, answer: JsonObject, depth: number): Leaves {
  const given = new Map(Object.entries(answer));
  const asked = Object.entries(truth).map(([key, value]) => compare(value, given.get(key) ?? null, depth));
  const extra = [...given]
    .filter(([key]) => !Object.hasOwn(truth, key))
    .map(([, value]) => ({ earned: 0, count: Math.max(1, leafCount(value, depth)) }));
  return total([...asked, ...extra]);
}

function compare(truth: Json, answer: Json, depth: number): Leaves {
  if (depth > DEEPEST) return { earned: 0, count: 1 };
  const [first, ...others] = alternativesIn(truth)?.map((one) => compare(one, answer, depth + 1)) ?? [];
  if (first) return others.reduce((best, next) => (share(next) > share(best) ? next : best), first);
  if (truth === null && isBlank(answer)) return { earned: 1, count: 1 };
  if (Array.isArray(truth) && Array.isArray(answer)) return compareLists(truth, answer, depth + 1);
  if (isObject(truth) && isObject(answer)) return compareObjects(truth, answer, depth + 1);
  if (typeof truth !== "object" && typeof answer !== "object")
    return { earned: leafSimilarity(String(truth), String(answer)), count: 1 };
  return { earned: 0, count: Math.max(leafCount(truth, depth), leafCount(answer, depth)) };
}

/** ANLS* (Peer et al., arXiv:2402.03848), which compares all values as text and knows no field types. */
export function anls(truth: Json, answer: Json): number {
  return share(compare(truth, answer, 0));
}
