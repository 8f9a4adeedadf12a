import { distance } from "fastest-levenshtein";

const SURROGATE = /[\ud800-\udfff]/;
const UNITS = 0x10000;
const BLOCK = 32;
/** For each unit, the rows of the current block that hold it. All zero between calls. */
const positions = new Int32Array(UNITS);

function markRows(text: string, top: number, bottom: number): void {
  for (let row = top; row < bottom; row++) {
    const unit = text.charCodeAt(row);
    positions[unit] = (positions[unit] ?? 0) | (1 << (row - top));
  }
}

function clearRows(text: string, top: number, bottom: number): void {
  for (let row = top; row < bottom; row++) positions[text.charCodeAt(row)] = 0;
}

/**
 * Two sequences as strings of one UTF-16 unit a member, which is what the fast algorithms compare.
 * Members that occur only in `b` can match nothing, so they share one unit.
 */
export function asUnits(a: Iterable<string>, b: Iterable<string>): [string, string] {
  const units = new Map<string, string>();
  let [left, right] = ["", ""];
  for (const member of a) {
    if (!units.has(member)) units.set(member, String.fromCharCode(1 + (units.size % (UNITS - 1))));
    left += units.get(member);
  }
  for (const member of b) right += units.get(member) ?? "\0";
  return [left, right];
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

/**
 * The steps (-1, 0 or 1) along the last row of the edit table, and its last value: bit-parallel, 32 rows at
 * a time (Myers 1999). With a `margin`, for `a` no longer than `b`, only paths that stray no further from
 * the diagonals are tried, so `edits` may be too high.
 */
export function lastRowSteps(
  a: string,
  b: string,
  margin = a.length + b.length,
): { steps: Int8Array; edits: number } {
  const steps = new Int8Array(b.length).fill(1);
  let edits = a.length;
  for (let top = 0; top < a.length; top += BLOCK) {
    const bottom = Math.min(top + BLOCK, a.length);
    const last = bottom - top - 1;
    const end = Math.min(b.length, bottom + b.length - a.length + margin);
    markRows(a, top, bottom);
    let up = -1;
    let down = 0;
    for (let column = Math.max(0, top - margin); column < end; column++) {
      const step = steps[column] ?? 0;
      const fell = step >>> 31;
      const equal = positions[b.charCodeAt(column)] ?? 0;
      const vertical = equal | down;
      const horizontal = ((((equal | fell) & up) + up) ^ up) | equal | fell;
      const rises = down | ~(horizontal | up);
      const falls = up & horizontal;
      steps[column] = ((rises >>> last) & 1) - ((falls >>> last) & 1);
      const risen = (rises << 1) | ((step + 1) >> 1);
      up = (falls << 1) | fell | ~(vertical | risen);
      down = risen & vertical;
    }
    clearRows(a, top, bottom);
  }
  for (let column = 0; column < b.length; column++) edits += steps[column] ?? 0;
  return { steps, edits };
}

/** Levenshtein distance over UTF-16 units. */
export function unitDistance(first: string, second: string): number {
  if (first.length > second.length) return unitDistance(second, first);
  const [start, end] = commonEnds(first, second);
  const a = first.slice(start, first.length - end);
  const b = second.slice(start, second.length - end);
  if (a.length <= BLOCK) return distance(a, b);
  // A narrow band gives an upper bound, and no cheaper path can stray further than half of that (Ukkonen 1985).
  const narrow = 16 + (a.length >> 6);
  const { edits } = lastRowSteps(a, b, narrow);
  const needed = (edits - (b.length - a.length)) >> 1;
  return needed <= narrow ? edits : lastRowSteps(a, b, needed).edits;
}

/** Levenshtein distance over code points. */
export function editDistance(a: string, b: string): number {
  return a === b ? 0 : unitDistance(...codePointUnits(a, b));
}

/** Length of the longest common subsequence, over code points: bit-parallel, 32 rows at a time (Hyyrö 2004). */
export function commonSubsequenceLength(first: string, second: string): number {
  const [a, b] = codePointUnits(first, second);
  const [start, end] = commonEnds(a, b);
  const columns = b.length - end - start;
  const carries = new Uint8Array(columns);
  let length = start + end;
  for (let top = start; top < a.length - end; top += BLOCK) {
    const bottom = Math.min(top + BLOCK, a.length - end);
    markRows(a, top, bottom);
    let unmatched = -1;
    for (let column = 0; column < columns; column++) {
      const matches = unmatched & (positions[b.charCodeAt(start + column)] ?? 0);
      const total = (unmatched + matches + (carries[column] ?? 0)) | 0;
      carries[column] = (matches | (unmatched & ~total)) >>> 31;
      unmatched = total | (unmatched & ~matches);
    }
    for (let matched = ~unmatched; matched !== 0; matched &= matched - 1) length++;
    clearRows(a, top, bottom);
  }
  return length;
}
