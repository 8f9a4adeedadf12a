import { distance } from "fastest-levenshtein";

const SURROGATE = /[\ud800-\udfff]/;
const UNITS = 0x10000;

/**
 * Two sequences as strings of one UTF-16 unit a member, which is what the fast algorithms compare.
 * Members that occur on one side only can match nothing, so each side's share one unit.
 */
export function asUnits(a: Iterable<string>, b: Iterable<string>): [string, string] {
  const [left, right] = [[...a], [...b]];
  const inRight = new Set(right);
  const shared = new Map<string, string>();
  for (const member of left) {
    if (inRight.has(member) && !shared.has(member))
      shared.set(member, String.fromCharCode(2 + (shared.size % (UNITS - 2))));
  }
  const spell = (members: string[], other: string): string =>
    members.map((member) => shared.get(member) ?? other).join("");
  return [spell(left, "\0"), spell(right, "\x01")];
}

function codePointUnits(a: string, b: string): [string, string] {
  return SURROGATE.test(a) || SURROGATE.test(b) ? asUnits(a, b) : [a, b];
}

/** How many units two strings share at their start, and how many more at their end. */
export function commonEnds(a: string, b: string): [start: number, end: number] {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  let end = 0;
  while (end < shorter - start && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end))
    end++;
  return [start, end];
}

/** Levenshtein distance over UTF-16 units. */
export function unitDistance(a: string, b: string): number {
  const [start, end] = commonEnds(a, b);
  return distance(a.slice(start, a.length - end), b.slice(start, b.length - end));
}

/** Levenshtein distance over code points. */
export function editDistance(a: string, b: string): number {
  return a === b ? 0 : unitDistance(...codePointUnits(a, b));
}

const positions = new Int32Array(UNITS);

/** Length of the longest common subsequence, over code points: bit-parallel, 32 rows at a time (Hyyrö 2004). */
export function commonSubsequenceLength(first: string, second: string): number {
  const [a, b] = codePointUnits(first, second);
  const [start, end] = commonEnds(a, b);
  const columns = b.length - end - start;
  const carries = new Uint8Array(columns);
  let length = start + end;
  for (let top = start; top < a.length - end; top += 32) {
    const bottom = Math.min(top + 32, a.length - end);
    for (let row = top; row < bottom; row++) {
      const unit = a.charCodeAt(row);
      positions[unit] = (positions[unit] ?? 0) | (1 << (row - top));
    }
    let unmatched = -1;
    for (let column = 0; column < columns; column++) {
      const matches = unmatched & (positions[b.charCodeAt(start + column)] ?? 0);
      const total = (unmatched + matches + (carries[column] ?? 0)) | 0;
      carries[column] = (matches | (unmatched & ~total)) >>> 31;
      unmatched = total | (unmatched & ~matches);
    }
    for (let matched = ~unmatched; matched !== 0; matched &= matched - 1) length++;
    for (let row = top; row < bottom; row++) positions[a.charCodeAt(row)] = 0;
  }
  return length;
}
