import { commonEnds, lastRowSteps } from "../fields/text/distance.ts";
import { clean } from "../fields/text/fold.ts";
import { Passage } from "../fields/text/passage.ts";

/** A stretch of two aligned texts. `truth` is "" where text was invented, and `answer` where it was missed. */
export interface AlignedSpan {
  kind: "same" | "changed" | "missed" | "invented";
  truth: string;
  answer: string;
}

type Step = (kind: AlignedSpan["kind"], length: number) => void;

function reversed(units: string): string {
  return units.split("").reverse().join("");
}

/** Where in `b` a cheapest alignment passes from `head` to `tail`. */
function crossing(head: string, tail: string, b: string): number {
  const forward = lastRowSteps(head, b).steps;
  const backward = lastRowSteps(reversed(tail), reversed(b)).steps;
  let [cost, least, best] = [0, 0, 0];
  for (let at = 0; at < b.length; at++) {
    cost += (forward[at] ?? 0) - (backward[b.length - 1 - at] ?? 0);
    if (cost < least) [least, best] = [cost, at + 1];
  }
  return best;
}

/** Hirschberg's halving, whose memory grows only with the length. */
export function alignUnits(first: string, second: string, step: Step): void {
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
    alignUnits(head, b.slice(0, at), step);
    alignUnits(tail, b.slice(at), step);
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
  alignUnits(...wanted.unitsWith(given), (kind, length) => {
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
