import type { Field } from "../fields/field.ts";
import { EMPTY, type Reading } from "../fields/read-value.ts";
import type { ItemContext } from "../fields/scalar-type.ts";
import type { ScalarShape, Shape } from "../fields/shape.ts";
import type { Json } from "../support/json.ts";
import { noCells, noTextErrors } from "./cell-rates.ts";
import type { CellCounts, FieldScore } from "./item-score.ts";
import { alignParts, bestAlternative, GIVES_OPTIONAL, similarityOf, type Terms } from "./pairing.ts";

/** `optional` cells enter no count and no score. */
export type CellClass = keyof CellCounts | "optional";

/** A member of a list: its position on each side, from 0. No `answer`: missed. No `truth`: invented. */
export interface RowPairing {
  truth?: number;
  answer?: number;
}

export interface ExplainedCell {
  /** The top-level field. */
  field: string;
  /** Names and positions from the top-level field down: positions in the truth, or an invented row's own. */
  path: (string | number)[];
  /** The declaration of this cell. */
  declared: Field;
  /** Of alternatives, the one that was used. Null for nothing. */
  truth: Json;
  answer: Json;
  class: CellClass;
  similarity: number;
  /** What the cell counts for within its field. */
  weight: number;
  /** One for each list that the cell is in, from the outside in. */
  rows: RowPairing[];
}

type Place = Pick<ExplainedCell, "field" | "path" | "rows">;

export interface Comparison {
  result: FieldScore;
  /** Empty unless a place was given. */
  explained: ExplainedCell[];
}

interface Tally extends Comparison, Terms {
  earned: number;
  possible: number;
}

function classOf(shape: ScalarShape, truth: Reading, answer: Reading, similarity: number): CellClass {
  if (truth.flexible) return answer === EMPTY || similarity >= GIVES_OPTIONAL ? "optional" : "invented";
  if (truth === EMPTY) return answer === EMPTY ? "rightlyEmpty" : "invented";
  if (answer === EMPTY) return "missed";
  return similarity >= (shape.comparer.rightFrom ?? 1) ? "right" : "wrong";
}

function countTextErrors(
  { comparer }: ScalarShape,
  truth: Reading,
  answer: Reading,
  result: FieldScore,
): void {
  if (!comparer.passage) return;
  result.text ??= noTextErrors();
  const wanted = truth.meaning && comparer.passage(truth.meaning);
  const given = answer.meaning && comparer.passage(answer.meaning);
  const alone = wanted ?? given;
  result.text.characters += wanted?.length ?? 0;
  result.text.words += wanted?.words.length ?? 0;
  result.text.characterEdits += wanted && given ? wanted.characterEdits(given) : (alone?.length ?? 0);
  result.text.wordEdits += wanted && given ? wanted.wordEdits(given) : (alone?.words.length ?? 0);
}

function countCell(shape: ScalarShape, truth: Reading, answer: Reading, tally: Tally, place?: Place): void {
  const found = truth === EMPTY || answer === EMPTY ? 0 : similarityOf(shape, truth, answer, tally.context);
  const cellClass = classOf(shape, truth, answer, found);
  const similarity = truth.flexible ? 0 : found;
  if (cellClass !== "optional") {
    tally.result.cells[cellClass]++;
    tally.earned += 2 * shape.weight * similarity;
    tally.possible += truth.size + answer.size;
    countTextErrors(shape, truth.flexible ? EMPTY : truth, answer, tally.result);
  }
  if (!place) return;
  const { field: declared, weight } = shape;
  // Spreading `place` would take longer than all the comparing.
  tally.explained.push({
    field: place.field,
    path: place.path,
    rows: place.rows,
    declared,
    truth: truth.value,
    answer: answer.value,
    class: cellClass,
    similarity,
    weight,
  });
}

function count(shape: Shape, truth: Reading, answer: Reading, tally: Tally, place?: Place): void {
  if (truth.kind === "unlabelled") return;
  if (truth.kind === "anyOf")
    count(shape, bestAlternative(shape, truth, answer, tally).reading, answer, tally, place);
  else if (shape.kind === "scalar") countCell(shape, truth, answer, tally, place);
  else if (shape.kind === "object") {
    shape.members.forEach(({ name, shape: member }, at) => {
      const inner = place && { ...place, path: [...place.path, name] };
      count(member, truth.parts[at] ?? EMPTY, answer.parts[at] ?? EMPTY, tally, inner);
    });
  } else if (truth === EMPTY && answer === EMPTY) {
    // No rows where there are none is one thing done right.
    tally.result.cells.rightlyEmpty++;
    const cell = { declared: shape.field, truth: null, answer: null, similarity: 0, weight: shape.weight };
    if (place) tally.explained.push({ ...place, ...cell, class: "rightlyEmpty" });
  } else {
    for (const [row = -1, column = -1] of alignParts(shape, truth, answer, tally)) {
      const inner = place && within(place, { truth: truth.places[row], answer: answer.places[column] });
      const wanted = row < 0 ? EMPTY : (truth.parts[row] ?? EMPTY);
      const given = column < 0 ? EMPTY : (answer.parts[column] ?? EMPTY);
      // The blanks of a row that was missed or invented were not rightly left blank.
      const blanks = tally.result.cells.rightlyEmpty;
      const explained = tally.explained.length;
      count(shape.member, wanted, given, tally, inner);
      if (row >= 0 && column >= 0) continue;
      tally.result.cells.rightlyEmpty = blanks;
      if (place)
        tally.explained.push(
          ...tally.explained.splice(explained).filter((cell) => cell.class !== "rightlyEmpty"),
        );
    }
  }
}

function within(place: Place, row: RowPairing): Place {
  return { ...place, path: [...place.path, row.truth ?? row.answer ?? 0], rows: [...place.rows, row] };
}

/** Scores one top-level field; given its `name`, also lists the cells that the score is made of. */
export function compareField(
  shape: Shape,
  truth: Reading,
  answer: Reading,
  context?: ItemContext,
  name?: string,
): Comparison {
  const at = (price: number): Tally => {
    const result: FieldScore = { score: null, cells: noCells() };
    const tally: Tally = { result, explained: [], earned: 0, possible: 0, price, context };
    count(
      shape,
      truth,
      answer,
      tally,
      name === undefined ? undefined : { field: name, path: [name], rows: [] },
    );
    if (tally.possible > 0) result.score = Math.min(1, tally.earned / tally.possible);
    return tally;
  };
  let best = at(1);
  // Dinkelbach's method: choosing again at the score just reached finds the best ratio in a few rounds.
  while (truth.flexible && best.result.score !== null && best.result.score < 1) {
    const next = at(best.result.score);
    if ((next.result.score ?? 0) <= best.result.score + 1e-12) break;
    best = next;
  }
  return best;
}
