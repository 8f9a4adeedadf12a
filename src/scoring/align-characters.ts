import { commonEnds } from "../fields/text/distance.ts";
import { clean } from "../fields/text/fold.ts";
import { Passage } from "../fields/text/passage.ts";

/** A stretch of two aligned texts. `truth` is "" where text was invented, and `answer` where it was missed. */
export interface AlignedSpan {
  kind: "same" | "changed" | "missed" | "invented";
  truth: string;
  answer: string;
}

type Step = (kind: AlignedSpan["kind"], length: number) => void;

const positions = new Int32Array(0x10000);

/** The edit distance from `a` to each prefix of `b`, 32 rows at a time (Myers 1999). */
function distancesToPrefixes(a: Uint16Array, b: Uint16Array): Int32Array {
  const steps = new Int8Array(b.length).fill(1);
  for (let top = 0; top < a.length; top += 32) {
    const block = a.subarray(top, top + 32);
    const last = block.length - 1;
    block.forEach((unit, row) => {
      positions[unit] = (positions[unit] ?? 0) | (1 << row);
    });
    let up = -1;
    let down = 0;
    for (let column = 0; column < b.length; column++) {
      const step = steps[column] ?? 0;
      const fell = step >>> 31;
      const equal = positions[b[column] ?? 0] ?? 0;
      const vertical = equal | down;
      const horizontal = ((((equal | fell) & up) + up) ^ up) | equal | fell;
      const rises = down | ~(horizontal | up);
      const falls = up & horizontal;
      steps[column] = ((rises >>> last) & 1) - ((falls >>> last) & 1);
      const risen = (rises << 1) | (-step >>> 31);
      up = (falls << 1) | fell | ~(vertical | risen);
      down = risen & vertical;
    }
    for (const unit of block) positions[unit] = 0;
  }
  const distances = new Int32Array(b.length + 1).fill(a.length);
  for (let at = 0; at < b.length; at++) distances[at + 1] = (distances[at] ?? 0) + (steps[at] ?? 0);
  return distances;
}

function unitsOf(text: string): Uint16Array {
  const units = new Uint16Array(text.length);
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return units;
}

/** Where in `b` a cheapest alignment passes from `head` to `tail`. */
function crossing(head: string, tail: string, b: string): number {
  const forward = distancesToPrefixes(unitsOf(head), unitsOf(b));
  const backward = distancesToPrefixes(unitsOf(tail).reverse(), unitsOf(b).reverse());
  const cost = (at: number): number => (forward[at] ?? 0) + (backward[b.length - at] ?? 0);
  let best = 0;
  for (let at = 1; at <= b.length; at++) if (cost(at) < cost(best)) best = at;
  return best;
}

/** Hirschberg's halving, whose memory grows only with the length. */
function align(first: string, second: string, step: Step): void {
  const [start, end] = commonEnds(first, second);
  const [a, b] = [first.slice(start, first.length - end), second.slice(start, second.length - end)];
  step("same", start);
  if (a === "" || b === "") step(a === "" ? "invented" : "missed", a.length + b.length);
  else if (a.length === 1) {
    const at = b.indexOf(a);
    step("invented", Math.max(0, at));
    step(at < 0 ? "changed" : "same", 1);
    step("invented", b.length - Math.max(0, at) - 1);
  } else {
    const [head, tail] = [a.slice(0, a.length >> 1), a.slice(a.length >> 1)];
    const at = crossing(head, tail, b);
    align(head, b.slice(0, at), step);
    align(tail, b.slice(at), step);
  }
  step("same", end);
}

/** An alignment of two texts with the fewest edits, over the characters that the CER counts. */
export function alignCharacters(truth: string, answer: string): AlignedSpan[] {
  const [wanted, given] = [new Passage(clean(truth)), new Passage(clean(answer))];
  const reader = ({ characters }: Passage): ((length: number) => string) => {
    let at = 0;
    return (length) => {
      at += length;
      const taken = characters.slice(at - length, at);
      return typeof taken === "string" ? taken : taken.join("");
    };
  };
  const [fromTruth, fromAnswer] = [reader(wanted), reader(given)];
  const spans: AlignedSpan[] = [];
  align(...wanted.unitsWith(given), (kind, length) => {
    if (length === 0) return;
    let span = spans.at(-1);
    if (span?.kind !== kind) {
      span = { kind, truth: "", answer: "" };
      spans.push(span);
    }
    if (kind !== "invented") span.truth += fromTruth(length);
    if (kind !== "missed") span.answer += fromAnswer(length);
  });
  return spans;
}
