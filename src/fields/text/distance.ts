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

/** What is left of two strings, the shorter first, and how many units were taken off each. */
function withoutCommonEnds(first: string, second: string): [string, string, number] {
  if (first.length > second.length) return withoutCommonEnds(second, first);
  const [start, end] = commonEnds(first, second);
  return [first.slice(start, first.length - end), second.slice(start, second.length - end), start + end];
}

/** Wide enough for a good reading of `text`. */
function narrowMargin(text: string): number {
  return 16 + (text.length >> 6);
}

/** Levenshtein distance over UTF-16 units. */
export function unitDistance(first: string, second: string): number {
  const [a, b] = withoutCommonEnds(first, second);
  if (a.length <= BLOCK) return distance(a, b);
  // A narrow band gives an upper bound, and no cheaper path can stray further than half of that (Ukkonen 1985).
  const narrow = narrowMargin(a);
  const { edits } = lastRowSteps(a, b, narrow);
  const needed = (edits - (b.length - a.length)) >> 1;
  return needed <= narrow ? edits : lastRowSteps(a, b, needed).edits;
}

/** Levenshtein distance over code points. */
export function editDistance(a: string, b: string): number {
  return a === b ? 0 : unitDistance(...codePointUnits(a, b));
}

/**
 * The length of a common subsequence: bit-parallel, 32 rows at a time (Hyyrö 2004). `a` is no longer than `b`.
 * Matches further than `margin` from the diagonals are passed over, so a longer one may exist.
 */
function commonWithin(a: string, b: string, margin: number): number {
  const carries = new Uint8Array(b.length);
  let length = 0;
  for (let top = 0; top < a.length; top += BLOCK) {
    const bottom = Math.min(top + BLOCK, a.length);
    const end = Math.min(b.length, bottom + b.length - a.length + margin);
    markRows(a, top, bottom);
    let unmatched = -1;
    for (let column = Math.max(0, top - margin); column < end; column++) {
      const matches = unmatched & (positions[b.charCodeAt(column)] ?? 0);
      const total = (unmatched + matches + (carries[column] ?? 0)) | 0;
      carries[column] = (matches | (unmatched & ~total)) >>> 31;
      unmatched = total | (unmatched & ~matches);
    }
    for (let matched = ~unmatched; matched !== 0; matched &= matched - 1) length++;
    clearRows(a, top, bottom);
  }
  return length;
}

/** Length of the longest common subsequence, over code points. */
export function commonSubsequenceLength(first: string, second: string): number {
  const [a, b, shared] = withoutCommonEnds(...codePointUnits(first, second));
  const narrow = narrowMargin(a);
  const found = commonWithin(a, b, narrow);
  // No longer one can stray further than the number of rows that this one leaves out.
  const needed = a.length - found;
  return shared + (needed <= narrow ? found : commonWithin(a, b, needed));
}
