import { commonSubsequenceLength, editDistance } from "../../../fields/text/distance.ts";
import { sum } from "../../../support/collections.ts";
import { PythonNumber, type Value } from "../python-json.ts";

/** Python's white space, as the inside of a character class. Unlike JavaScript's, it leaves out U+FEFF. */
export const SPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const ONE_SPACE = new RegExp(`[${SPACE}]`);
// A plain space on its own needs no replacing.
const SPACES = new RegExp(`[${SPACE}]{2,}|(?! )[${SPACE}]`, "g");
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && ONE_SPACE.test(text.charAt(start))) start++;
  while (end > start && ONE_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function lengthOf(text: string): number {
  return text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
}

/** Similarity by insertions and deletions, from 0 to 100. */
export function ratio(a: string, b: string): number {
  if (a === b) return 100;
  const total = lengthOf(a) + lengthOf(b);
  return (1 - (total - 2 * commonSubsequenceLength(a, b)) / total) * 100;
}

/** What Python's `str` gives for a scalar; nothing for null, arrays and objects. */
export function textForm(value: Value): string | undefined {
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value !== "object" || value instanceof PythonNumber ? String(value) : undefined;
}

function comparable(value: Value): Value {
  if (value instanceof PythonNumber) return value.value;
  return typeof value === "boolean" ? Number(value) : value;
}

/** From 0 to 1. It goes through 0..100 as RISE's does, because thresholds are compared in doubles. */
export function similarity(a: Value, b: Value): number {
  if (comparable(a) === comparable(b)) return 1;
  const [first, second] = [textForm(a), textForm(b)];
  return first === undefined || second === undefined ? 0 : ratio(first, second) / 100;
}

/** Whether the similarity is at least `threshold`. Lengths alone often rule that out. */
export function reaches(a: Value, b: Value, threshold: number): boolean {
  if (a === b) return true;
  if (typeof a === "string" && typeof b === "string") {
    if (!mayReach(lengthOf(a), lengthOf(b), threshold)) return false;
  }
  return similarity(a, b) >= threshold;
}

/** Two texts share at most the shorter one. The margin leaves ties to the exact measure. */
export function mayReach(first: number, second: number, threshold: number): boolean {
  return 2 * Math.min(first, second) >= (threshold - 1e-9) * (first + second);
}

export function characterErrorRate(truth: string, answer: string): number {
  if (truth === "" || answer === "") return 1;
  const plain = (text: string): string => trim(text.toLowerCase().replace(SPACES, " "));
  const expected = plain(truth);
  return Math.min(1, editDistance(expected, plain(answer)) / Math.max(1, lengthOf(expected)));
}

/** Python's `round`, for values that are not negative: exact ties go to the even digit. */
export function round(value: number, places: number): number {
  // The only doubles that lie exactly halfway are the odd multiples of 2^-(places + 1).
  if ((value * 2 ** (places + 1)) % 2 !== 1) return Number(value.toFixed(places));
  const below = Math.floor(value * 10 ** places);
  return (below + (below % 2)) / 10 ** places;
}

export function mean(values: number[]): number {
  return share(sum(values), values.length);
}

export function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export interface Counts {
  tp: number;
  fp: number;
  fn: number;
}

export function rates({ tp, fp, fn }: Counts): { precision: number; recall: number; f1: number } {
  const [precision, recall] = [share(tp, tp + fp), share(tp, tp + fn)];
  return { precision, recall, f1: share(2 * precision * recall, precision + recall) };
}
