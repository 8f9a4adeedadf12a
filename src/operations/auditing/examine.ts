import { asObject, asScalar } from "../../fields/loose-values.ts";
import { EMPTY, type Reading } from "../../fields/read-value.ts";
import type { ItemContext } from "../../fields/scalar-type.ts";
import type { ListShape, ScalarShape, Shape } from "../../fields/shape.ts";
import { editDistance } from "../../fields/text/distance.ts";
import { statedAnswer } from "../../fields/types/judged.ts";
import { pairParts, similarityOf } from "../../scoring/pairing.ts";
import { alignRows, type Ballot } from "../../scoring/vote/rows.ts";
import type { Json } from "../../support/json.ts";
import { type Claim, type Dispute, nearerThan, type Path } from "./dispute.ts";
import { disputedWords } from "./passages.ts";
import type { TrackRecord } from "./track-record.ts";

/** Compared by spelling: a slip in one is a slip, even where a threshold forgives it. */
const SPELT = new Set(["exact", "text", "fuzzy", "transcription", "xml"]);
/** A text of this many characters is gone through word by word. */
const LONG = 40;
/** Turns the share of right characters into the chance of a right word. */
const WORD_LENGTH = 5;

export interface Hearing {
  record: TrackRecord;
  disputes: Dispute[];
  context: ItemContext | undefined;
  /** Whether a judge has accepted this reader's answer. */
  isAccepted?(answer: Reading): boolean;
}

interface Place {
  path: Path;
  column: string;
  /** The readers who lack the row that this is in. */
  absent: number[];
}

const aside = (reader: number): Claim => ({ reader, stance: "aside", key: "", value: null, isFilled: true });

/** An answer as truth would hold it: without wrappers, and without members that no field declares. */
function plainValue(shape: Shape, reading: Reading): Json {
  if (reading === EMPTY) return null;
  if (shape.kind === "list") return reading.parts.map((part) => plainValue(shape.member, part));
  if (shape.kind === "object") {
    const given = asObject(shape, reading.value) ?? {};
    const own = Object.entries(given).filter(([name]) => shape.names.includes(name));
    const scored = shape.members.map((one, at) => [
      one.name,
      plainValue(one.shape, reading.parts[at] ?? EMPTY),
    ]);
    return Object.fromEntries([...own, ...scored]);
  }
  if (shape.field.type === "choice") return reading.key;
  const { text = "", value = null } = asScalar(shape, reading.value) ?? {};
  if (shape.field.type === "judged") return statedAnswer(text);
  return typeof value === "number" || typeof value === "boolean" || shape.field.type === "box" ? value : text;
}

function raise(
  hearing: Hearing,
  { path, column, absent }: Place,
  dispute: Omit<Dispute, "path" | "column">,
): void {
  if (dispute.claims.filter(({ stance }) => stance === "rival").length < 2) return;
  hearing.disputes.push({ ...dispute, path, column, claims: [...dispute.claims, ...absent.map(aside)] });
}

function examineCell(
  shape: ScalarShape,
  truth: Reading,
  ballots: Ballot[],
  place: Place,
  hearing: Hearing,
): void {
  const { field: declared, comparer } = shape;
  const isSpelt = SPELT.has(declared.type);
  const likeness = (a: Reading, b: Reading): number =>
    a.key === b.key ? 1 : a === EMPTY || b === EMPTY ? 0 : similarityOf(shape, a, b, hearing.context);
  const agree = (a: Reading, b: Reading): boolean =>
    a.key === b.key || (!isSpelt && likeness(a, b) >= (comparer.rightFrom ?? 1));
  const rights = truth.kind === "anyOf" ? truth.parts : [truth];
  hearing.record.countCell(place.column);
  const readings = new Map<Claim, Reading>();
  for (const { member, reading } of ballots) {
    const isRight = rights.some((right) => agree(right, reading)) || hearing.isAccepted?.(reading);
    const isFilled = reading !== EMPTY;
    const credit = isRight ? 1 : isSpelt && rights.length === 1 ? likeness(truth, reading) ** WORD_LENGTH : 0;
    hearing.record.add(place.column, member, isFilled, credit);
    // What is not of the field's type could not be written into the truth.
    const stance = isRight ? "truth" : isFilled && !reading.meaning ? "aside" : "rival";
    const value = isRight ? null : plainValue(shape, reading);
    readings.set({ reader: member, stance, key: reading.key, value, isFilled }, reading);
  }
  const claims = [...readings.keys()];
  if (claims.filter(({ stance }) => stance === "rival").length < 2) return;
  const isNear = ({ key }: Claim): boolean => 2 * editDistance(key, truth.key) < truth.key.length;
  const isPassage =
    isSpelt &&
    truth.kind === "cell" &&
    truth.key.length >= LONG &&
    2 * claims.filter(isNear).length >= claims.length;
  if (isPassage) {
    for (const words of disputedWords(shape, truth, ballots))
      raise(hearing, place, { ...words, declared, kind: "cell", areAlike: nearerThan(words.truthKey) });
    return;
  }
  const areAlike: Dispute["areAlike"] = isSpelt
    ? nearerThan(truth.key)
    : (a, b) => agree(readings.get(a) ?? EMPTY, readings.get(b) ?? EMPTY);
  raise(hearing, place, {
    declared,
    kind: "cell",
    truth: truth.value,
    truthKey: truth.key,
    claims,
    areAlike,
  });
}

function examineList(
  shape: ListShape,
  truth: Reading,
  ballots: Ballot[],
  place: Place,
  hearing: Hearing,
): void {
  const { record } = hearing;
  const terms = { price: 1, context: hearing.context };
  const column = `${place.column}[]`;
  const row = { declared: shape.member.field, kind: "row", areAlike: nearerThan("") } as const;
  const partners = truth.parts.map(() => new Map<number, Reading>());
  const positions = new Map<Reading, number>();
  const extras = ballots.map(({ member, reading }): Ballot => {
    const paired = new Map(pairParts(shape, truth.parts, reading.parts, terms).map(([at, own]) => [own, at]));
    let position = 0;
    const parts = reading.parts.filter((part, own) => {
      const at = paired.get(own);
      record.add(column, member, true, Number(at !== undefined));
      if (at === undefined) return positions.set(part, position);
      partners[at]?.set(member, part);
      position = (truth.places[at] ?? at) + 1;
      return false;
    });
    // That a model lacks a row says as much as it usually finds them.
    for (const found of partners) record.add(column, member, false, Number(found.has(member)));
    if (truth === EMPTY && reading === EMPTY) record.add(column, member, false, 1);
    return { member, reading: { ...reading, parts } };
  });

  truth.parts.forEach((part, at) => {
    record.countCell(column);
    const found = partners[at] ?? new Map<number, Reading>();
    const path = [...place.path, truth.places[at] ?? at];
    const lacking = ballots.map(({ member }) => member).filter((member) => !found.has(member));
    const claims = ballots.map(({ member }): Claim => {
      const isFilled = found.has(member);
      return { ...aside(member), stance: isFilled ? "truth" : "rival", isFilled };
    });
    if (part.size > 0)
      raise(hearing, { ...place, path, column }, { ...row, truth: part.value, truthKey: part.key, claims });
    const inner = { path, column: place.column, absent: [...place.absent, ...lacking] };
    examine(
      shape.member,
      part,
      [...found].map(([member, reading]) => ({ member, reading })),
      inner,
      hearing,
    );
  });

  for (const added of alignRows(shape, extras, terms)) {
    if (added.length < 2) continue;
    const claims = ballots.map(({ member }): Claim => {
      const given = added.find((ballot) => ballot.member === member)?.reading;
      return given
        ? { ...aside(member), stance: "rival", key: given.key, value: plainValue(shape.member, given) }
        : { ...aside(member), stance: "truth", isFilled: false };
    });
    const path = [...place.path, positions.get(added[0].reading) ?? 0];
    raise(hearing, { ...place, path, column }, { ...row, truth: null, truthKey: "", claims });
  }
}

/** Holds the answers against one value of the truth: notes how each reader did, and what is in dispute. */
export function examine(
  shape: Shape,
  truth: Reading,
  ballots: Ballot[],
  place: Place,
  hearing: Hearing,
): void {
  if (truth.kind === "unlabelled") return;
  if (shape.kind === "scalar") {
    // An optional value is neither required nor penalised.
    if (truth.kind === "anyOf" || !truth.flexible) examineCell(shape, truth, ballots, place, hearing);
  } else if (truth.kind === "anyOf") return;
  else if (shape.kind === "list") examineList(shape, truth, ballots, place, hearing);
  else {
    shape.members.forEach(({ name, shape: inner }, at) => {
      const parts = ballots.map(({ member, reading }) => ({ member, reading: reading.parts[at] ?? EMPTY }));
      const within = { ...place, path: [...place.path, name], column: `${place.column}.${name}` };
      examine(inner, truth.parts[at] ?? EMPTY, parts, within, hearing);
    });
  }
}
