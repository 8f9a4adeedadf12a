import type { Fields } from "../../../fields/field.ts";
import { readValue } from "../../../fields/read-value.ts";
import { shapeOf } from "../../../fields/shape.ts";
import { editDistance } from "../../../fields/text/distance.ts";
import { clean, foldFor } from "../../../fields/text/fold.ts";
import type { ExplainedCell } from "../../../scoring/scorer.ts";
import { isBroken } from "../../../scoring/vote/vote.ts";
import { counterparts, wordsIn } from "../../../scoring/vote/words.ts";
import { obtain } from "../../../support/collections.ts";

/**
 * Real votes are too slow to try by the thousand. So each contender's answer is lined up with the truth
 * once, and a team's score is foreseen by counting. This only chooses members: no figure shown comes from it.
 */
export interface ItemBallots {
  fields: FieldBallots[];
  /** By contender. One that refused has replied, and does not vote. */
  hasReplied: boolean[];
  votes: boolean[];
}

interface FieldBallots {
  weight: number;
  /** As in a field's score: from the truth, and from the cells on which all contenders agree. */
  earned: number;
  possible: number;
  disputed: Cell[];
}

/** By contender: a number for what it read, 0 being nothing, and what that adds to the field's score. */
interface Cell {
  readings: Uint16Array;
  earned: Float32Array;
  possible: Float32Array;
}

interface Ballot {
  /** Of the cell within its field. */
  name: string;
  /** What the truth of the cell counts for, and the answer. */
  wanted: number;
  given: number;
  reading: string;
  similarity: number;
}

const RIGHT = "\0";
/** Such as malformed XML, which loses to any other reading and agrees with none. */
const BROKEN = { reading: "\0\0", number: 1 };

/** A transcription is voted on word by word, so each word of its truth is a cell. */
function wordBallots({ declared, truth, answer, weight }: ExplainedCell, name: string): Ballot[] {
  const fold = foldFor(declared);
  const [words, read] = [wordsIn(clean(String(truth)), fold), wordsIn(clean(String(answer ?? "")), fold)];
  const length = words.reduce((total, { key }) => total + key.length + 1, 0);
  const ends = counterparts(words, read).map(([, end], at) => (at === words.length - 1 ? read.length : end));
  return words.map(({ key }, at) => {
    const stretch = read.slice(ends[at - 1] ?? 0, ends[at]);
    const reading = stretch.map((word) => word.key).join(" ");
    const wanted = (weight * (key.length + 1)) / length;
    const similarity = 1 - editDistance(key, reading) / (key.length + 1);
    return { name: `${name} ${at}`, wanted, given: answer === null ? 0 : wanted, reading, similarity };
  });
}

function readingIn(cell: ExplainedCell): string {
  if (cell.class === "right") return RIGHT;
  const shape = shapeOf(cell.declared);
  const reading = readValue(shape, cell.answer, { isTruth: false });
  return isBroken(shape, reading) ? BROKEN.reading : reading.key;
}

function ballotsIn(cell: ExplainedCell): Ballot[] {
  const { declared, weight, similarity, rows } = cell;
  if (cell.class === "optional" || cell.class === "rightlyEmpty") return [];
  const reading = readingIn(cell);
  // Invented rows have no place in the truth, and agree where they say the same.
  const isStray = rows.some(({ truth }) => truth === undefined);
  const name = isStray
    ? `${cell.path.filter((step) => typeof step === "string")} ${reading}`
    : `${cell.path}`;
  if (declared.type === "transcription" && cell.class !== "invented") return wordBallots(cell, name);
  const [wanted, given] = [cell.class === "invented" ? 0 : weight, cell.class === "missed" ? 0 : weight];
  return [{ name, wanted, given, reading, similarity }];
}

/** `answers` has each contender's scored cells: null for a refusal, and undefined if it has not replied. */
export function ballotsOf(fields: Fields, answers: (ExplainedCell[] | null | undefined)[]): ItemBallots {
  const size = answers.length;
  const byField = new Map<string, Map<string, Cell & { wanted: number; known: string[] }>>();
  answers.forEach((cells, contender) => {
    for (const explained of cells ?? []) {
      const own = obtain(byField, explained.field, () => new Map());
      for (const { name, wanted, given, reading, similarity } of ballotsIn(explained)) {
        const cell = obtain(own, name, () => ({
          wanted,
          known: ["", BROKEN.reading],
          readings: new Uint16Array(size),
          earned: new Float32Array(size),
          possible: new Float32Array(size),
        }));
        if (!cell.known.includes(reading)) cell.known.push(reading);
        cell.readings[contender] = cell.known.indexOf(reading);
        cell.earned[contender] = 2 * wanted * similarity;
        cell.possible[contender] = given;
      }
    }
  });
  const votes = answers.map(Boolean);
  const first = votes.indexOf(true);
  const counted = [...byField].map(([name, cells]) => {
    const field: FieldBallots = { weight: fields[name]?.weight ?? 1, earned: 0, possible: 0, disputed: [] };
    for (const { wanted, readings, earned, possible } of cells.values()) {
      const isDisputed = readings.some(
        (reading, at) => votes[at] && (reading !== readings[first] || reading === BROKEN.number),
      );
      if (isDisputed) field.disputed.push({ readings, earned, possible });
      field.earned += isDisputed ? 0 : (earned[first] ?? 0);
      field.possible += wanted + (isDisputed ? 0 : (possible[first] ?? 0));
    }
    return field;
  });
  return { fields: counted, hasReplied: answers.map((cells) => cells !== undefined), votes };
}

function winnerOf(readings: Uint16Array, voters: number[]): number {
  let winner = voters[0] as number;
  let most = 0;
  for (let at = 0; at + most < voters.length; at++) {
    const voter = voters[at] as number;
    if (readings[voter] === BROKEN.number) continue;
    let same = 1;
    for (let other = at + 1; other < voters.length; other++)
      if (readings[voters[other] as number] === readings[voter]) same++;
    if (same <= most) continue;
    winner = voter;
    most = same;
  }
  return winner;
}

/** About what a vote of `team` would score; NaN unless all of them have replied. */
export function foreseenScore({ fields, hasReplied, votes }: ItemBallots, team: number[]): number {
  let voters = team;
  for (const member of team) {
    if (!hasReplied[member]) return Number.NaN;
    if (!votes[member]) voters = voters.filter((voter) => voter !== member);
  }
  if (voters.length === 0) return 0;
  let total = 0;
  let weights = 0;
  for (const field of fields) {
    let { earned, possible } = field;
    for (const cell of field.disputed) {
      const winner = winnerOf(cell.readings, voters);
      earned += cell.earned[winner] as number;
      possible += cell.possible[winner] as number;
    }
    if (possible === 0) continue;
    total += (field.weight * Math.max(0, earned)) / possible;
    weights += field.weight;
  }
  return weights === 0 ? 1 : total / weights;
}

/** Whether a cascade that begins with these two would go on. */
export function differ({ fields, votes }: ItemBallots, a: number, b: number): boolean {
  if (!votes[a] || !votes[b]) return true;
  return fields.some(({ disputed }) =>
    disputed.some(({ readings }) => readings[a] !== readings[b] || readings[a] === BROKEN.number),
  );
}
