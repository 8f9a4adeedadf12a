import { EMPTY, type Reading } from "../fields/read-value.ts";
import type { ItemContext } from "../fields/scalar-type.ts";
import type { ListShape, ScalarShape, Shape } from "../fields/shape.ts";
import { compareTexts, groupBy } from "../support/collections.ts";
import { bestPairs, bestPairsInOrder, type Pair } from "./assignment.ts";

/**
 * A field scores 2 x similarity / cells, and alternatives and optional values change the number of cells.
 * So each choice maximises 2 x similarity - `price` x cells, where the price is the score to be beaten.
 */
export interface Terms {
  price: number;
  context: ItemContext | undefined;
}

/** The similarity from which an answer is taken to give an optional value. */
export const GIVES_OPTIONAL = 0.8;
/** Beyond this many possible pairs, identical members are paired first. */
const LARGE = 1_000_000;

export function similarityOf(
  shape: ScalarShape,
  truth: Reading,
  answer: Reading,
  context?: ItemContext,
): number {
  if (truth.meaning && answer.meaning && shape.comparer.similarity)
    return shape.comparer.similarity(truth.meaning, answer.meaning, context);
  return truth.key === answer.key ? 1 : 0;
}

/** What pairing two readings gains over leaving both unpaired; if `roughly`, a quick upper bound on it. */
function benefit(shape: Shape, truth: Reading, answer: Reading, terms: Terms, roughly: boolean): number {
  if (truth === EMPTY || answer === EMPTY) return 0;
  if (truth.kind === "unlabelled") return terms.price * answer.size;
  if (truth.kind === "anyOf") return bestAlternative(shape, truth, answer, terms, roughly).gain;
  if (shape.kind === "scalar") {
    const similarity =
      roughly && shape.comparer.atMost && truth.meaning && answer.meaning
        ? shape.comparer.atMost(truth.meaning, answer.meaning)
        : similarityOf(shape, truth, answer, terms.context);
    if (truth.flexible) return similarity >= GIVES_OPTIONAL ? terms.price * shape.weight : 0;
    return 2 * shape.weight * similarity;
  }
  let total = 0;
  if (shape.kind === "object") {
    for (let at = 0; at < shape.members.length; at++) {
      const member = shape.members[at]?.shape ?? shape;
      total += benefit(member, truth.parts[at] ?? EMPTY, answer.parts[at] ?? EMPTY, terms, roughly);
    }
    return total;
  }
  if (roughly) return 2 * (truth.flexible ? answer.size : Math.min(truth.size, answer.size));
  for (const [row, column] of pairParts(shape, truth.parts, answer.parts, terms))
    total += benefit(shape.member, truth.parts[row] ?? EMPTY, answer.parts[column] ?? EMPTY, terms, false);
  return total;
}

export function bestAlternative(
  shape: Shape,
  truth: Reading,
  answer: Reading,
  terms: Terms,
  roughly = false,
): { reading: Reading; gain: number } {
  let best = { reading: EMPTY, gain: Number.NEGATIVE_INFINITY };
  for (const reading of truth.parts) {
    const gain = benefit(shape, reading, answer, terms, roughly) - terms.price * (reading.size - truth.size);
    if (gain > best.gain) best = { reading, gain };
  }
  return best;
}

/** Positions in the order of their keys, so that ties fall the same way however the members were listed. */
function byKey(parts: Reading[]): number[] {
  return [...parts.keys()].sort((a, b) => compareTexts(parts[a]?.key ?? "", parts[b]?.key ?? ""));
}

function pairIdentical(truth: Reading[], answer: Reading[]): Pair[] {
  const waiting = groupBy(answer.keys(), (column) => answer[column]?.key);
  return truth.flatMap(({ key }, row): Pair[] => {
    const column = waiting.get(key)?.pop();
    return column === undefined ? [] : [[row, column]];
  });
}

/** Which members of two lists belong together, as positions in `truth` and `answer`. */
export function pairParts(shape: ListShape, truth: Reading[], answer: Reading[], terms: Terms): Pair[] {
  if (truth.length === 0 || answer.length === 0) return [];
  const between = (left: Reading[], right: Reading[], roughly: boolean) => (row: number, column: number) =>
    benefit(shape.member, left[row] ?? EMPTY, right[column] ?? EMPTY, terms, roughly);
  if (truth.length * answer.length === 1) return between(truth, answer, false)(0, 0) > 0 ? [[0, 0]] : [];
  if (shape.field.ordered)
    return bestPairsInOrder(
      truth.length,
      answer.length,
      between(truth, answer, false),
      between(truth, answer, true),
    );

  const pairs = truth.length * answer.length > LARGE ? pairIdentical(truth, answer) : [];
  const unpaired = (parts: Reading[], side: 0 | 1): number[] => {
    const taken = new Set(pairs.map((pair) => pair[side]));
    return byKey(parts).filter((at) => !taken.has(at));
  };
  const [rows, columns] = [unpaired(truth, 0), unpaired(answer, 1)];
  const [left, right] = [rows.map((at) => truth[at] ?? EMPTY), columns.map((at) => answer[at] ?? EMPTY)];
  const best = bestPairs(left.length, right.length, between(left, right, false), between(left, right, true));
  return pairs.concat(best.map(([row, column]): Pair => [rows[row] ?? 0, columns[column] ?? 0]));
}

/** Each filled member of two lists once, with its partner if it has one: the first list's, then the rest. */
export function alignParts(
  shape: ListShape,
  truth: Reading,
  answer: Reading,
  terms: Terms,
): [number | undefined, number | undefined][] {
  const partners = new Map(pairParts(shape, truth.parts, answer.parts, terms));
  const taken = new Set(partners.values());
  const aligned = truth.parts.map((_, row): [number | undefined, number | undefined] => [
    row,
    partners.get(row),
  ]);
  for (const column of answer.parts.keys()) if (!taken.has(column)) aligned.push([undefined, column]);
  return aligned;
}
