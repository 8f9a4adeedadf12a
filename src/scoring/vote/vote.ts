import type { Field, Fields, Values } from "../../fields/field.ts";
import { asScalar, memberNamed } from "../../fields/loose-values.ts";
import { EMPTY, type Reading, readValue } from "../../fields/read-value.ts";
import type { ItemContext } from "../../fields/scalar-type.ts";
import { type ListShape, type ScalarShape, type Shape, shapeOf } from "../../fields/shape.ts";
import { foldFor } from "../../fields/text/fold.ts";
import { obtain } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import { similarityOf } from "../pairing.ts";
import { plurality } from "./plurality.ts";
import { alignRows, type Ballot, keptRows } from "./rows.ts";
import { voteOnWords } from "./words.ts";

type Path = (string | number)[];

export interface VotedCell {
  /** The top-level field. */
  field: string;
  /** Names and positions in `values`, from the top-level field down. */
  path: Path;
  /** As the earliest member who gave it spelt it. Null for nothing. */
  value: Json;
  /** The positions of the members who agree with it. One who lacks the cell's row does not. */
  agreeing: number[];
  /** What each member who has the cell's row gave. */
  ballots: Ballot[];
  /** How many members voted on the item. */
  voters: number;
  /** In 0..1: `agreeing` over `voters`, and in a transcription the mean of that over its words. */
  agreement: number;
}

/** A row or list member that too few gave, and that is not in `values`. */
export interface OutvotedRow {
  field: string;
  /** Of its list. */
  path: Path;
  value: Json;
  /** The positions of the members who gave it. */
  members: number[];
}

export interface Voted {
  /** Has every field, scored or not. */
  values: Values;
  /** One for each leaf, empty ones included. A list without members is one cell. */
  cells: VotedCell[];
  outvoted: OutvotedRow[];
  /** The members who did not abstain. With none, `values` is no answer. */
  voters: number;
}

export interface VoteOptions {
  context?: ItemContext;
  /** The position of a member who counts as the earliest. */
  first?: number;
}

interface Poll extends Omit<Voted, "values"> {
  context: ItemContext | undefined;
}

function allScored({ score: _, ...field }: Field): Field {
  const members = field.fields && Object.entries(field.fields).map(([name, one]) => [name, allScored(one)]);
  return { ...field, of: field.of && allScored(field.of), fields: members && Object.fromEntries(members) };
}

const wholeShapes = new WeakMap<Field, Shape>();

/** Scoring leaves out the members that are not scored, but they are part of the answer. */
function wholeShape(field: Field): Shape {
  return obtain(wholeShapes, field, () => shapeOf(allScored(field)));
}

function record(
  poll: Poll,
  path: Path,
  ballots: Ballot[],
  value: Json,
  agreeing: number[],
  support = agreeing.length,
): Json {
  const { voters } = poll;
  const agreement = voters === 0 ? 0 : support / voters;
  poll.cells.push({ field: String(path[0]), path, value, agreeing, ballots, voters, agreement });
  return value;
}

function membersWith(ballots: Ballot[], test: (reading: Reading, at: number) => boolean): number[] {
  return ballots
    .filter(({ reading }, at) => test(reading, at))
    .map(({ member }) => member)
    .sort((a, b) => a - b);
}

function voteOnTranscription(shape: ScalarShape, ballots: Ballot[], path: Path, poll: Poll): Json {
  const texts = ballots.map(({ reading }) => asScalar(shape, reading.value)?.text ?? "");
  const { text, support } = voteOnWords(texts, foldFor(shape.field));
  const { key } = readValue(shape, text, { isTruth: false });
  const agreeing = membersWith(ballots, (reading) => reading.key === key);
  return record(poll, path, ballots, text || null, agreeing, support);
}

/** Such as malformed XML. It loses to any other reading, and agrees with none. */
export function isBroken(shape: Shape, { meaning }: Reading): boolean {
  return shape.kind === "scalar" && meaning !== undefined && Boolean(shape.comparer.isBroken?.(meaning));
}

function voteOnCell(shape: ScalarShape, ballots: Ballot[], path: Path, poll: Poll): Json {
  const sound = ballots.filter(({ reading }) => !isBroken(shape, reading));
  if (sound.every(({ reading }) => reading === EMPTY) && sound.length * 2 < ballots.length) {
    const given = ballots.find(({ reading }) => reading !== EMPTY);
    return record(poll, path, ballots, given?.reading.value ?? null, []);
  }
  const readings = sound.map(({ reading }) => reading);
  if (shape.field.type === "transcription" && readings.some(({ key }) => key !== readings[0]?.key))
    return voteOnTranscription(shape, ballots, path, poll);
  const { winner, agreeing } = plurality(readings, {
    similarity: (a, b) => similarityOf(shape, a, b, poll.context),
    agreeFrom: shape.comparer.rightFrom ?? 1,
  });
  const members = membersWith(sound, (_, at) => agreeing.includes(at));
  return record(poll, path, ballots, readings[winner]?.value ?? null, members);
}

function voteOnList(shape: ListShape, ballots: Ballot[], path: Path, poll: Poll): Json {
  const rows = alignRows(shape, ballots, { price: 1, context: poll.context });
  const kept = keptRows(rows, ballots);
  const values: Json[] = [];
  for (const row of rows) {
    if (kept.has(row)) values.push(voteOn(shape.member, row, [...path, values.length], poll));
    else {
      const members = row.map(({ member }) => member);
      poll.outvoted.push({ field: String(path[0]), path, value: row[0].reading.value, members });
    }
  }
  if (values.length > 0) return values;
  const agreeing = membersWith(ballots, (reading) => reading === EMPTY);
  return record(poll, path, ballots, values, agreeing);
}

function voteOn(shape: Shape, ballots: Ballot[], path: Path, poll: Poll): Json {
  if (shape.kind === "scalar") return voteOnCell(shape, ballots, path, poll);
  if (shape.kind === "list") return voteOnList(shape, ballots, path, poll);
  const members = shape.members.map(({ name, shape: inner }, at) => {
    const parts = ballots.map(({ member, reading }) => ({ member, reading: reading.parts[at] ?? EMPTY }));
    return [name, voteOn(inner, parts, [...path, name], poll)];
  });
  return Object.fromEntries(members);
}

/**
 * Votes on the members' answers to one item, cell by cell, comparing as each field's type does. Ties go
 * to the earlier member. `undefined` stands for a refusal or an unparseable reply, and abstains.
 */
export function vote(
  fields: Fields,
  members: (Values | undefined)[],
  { context, first }: VoteOptions = {},
): Voted {
  const names = Object.keys(fields);
  const voting = members.flatMap((values, member) => (values ? [{ values, member }] : []));
  voting.sort((a, b) => Number(b.member === first) - Number(a.member === first));
  const poll: Poll = { cells: [], outvoted: [], voters: voting.length, context };
  const voted = Object.entries(fields).map(([name, field]) => {
    const shape = wholeShape(field);
    const ballots = voting.map(({ values, member }) => ({
      member,
      reading: readValue(shape, memberNamed(values, name, names), { isTruth: false, context }),
    }));
    return [name, voteOn(shape, ballots, [name], poll)];
  });
  return {
    values: Object.fromEntries(voted),
    cells: poll.cells,
    outvoted: poll.outvoted,
    voters: poll.voters,
  };
}
