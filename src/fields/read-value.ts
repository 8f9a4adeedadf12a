import type { Json } from "../support/json.ts";
import type { Field } from "./field.ts";
import {
  alternativesIn,
  asList,
  asObject,
  asScalar,
  DEEPEST,
  filledParts,
  isUnlabelled,
  memberNamed,
} from "./loose-values.ts";
import type { ItemContext, Meaning } from "./scalar-type.ts";
import { type ScalarShape, type Shape, shapeOf } from "./shape.ts";
import { textKey } from "./text/fold.ts";

/** One side of a comparison, read once. All kinds have all members, which keeps the pairing loops fast. */
export interface Reading {
  /** `anyOf` and `unlabelled` occur only in truth. */
  kind: "empty" | "cell" | "list" | "object" | "anyOf" | "unlabelled";
  value: Json;
  /** Equal for readings that mean the same. */
  key: string;
  /** The summed weight of the filled cells; in truth, of the fewest that an answer must give. */
  size: number;
  /** A list's filled members, an object's scored members, or the alternatives. */
  parts: Reading[];
  /** A list's members: where each stood, counting blank ones. */
  places: number[];
  /** A cell's meaning, unless it is not of its type. */
  meaning: Meaning | undefined;
  /** Whether it holds alternatives or values that are not required. For a cell: whether it is optional. */
  flexible: boolean;
}

export interface Side {
  isTruth: boolean;
  context?: ItemContext;
}

const NONE: never[] = [];

function reading(kind: Reading["kind"], value: Json, key: string, size: number): Reading {
  return { kind, value, key, size, parts: NONE, places: NONE, meaning: undefined, flexible: false };
}

function loosen(truth: Reading, required: number): Reading {
  return Object.assign(truth, { size: required, flexible: true });
}

export const EMPTY = reading("empty", null, "", 0);
const UNLABELLED = loosen(reading("unlabelled", "?", "?", 0), 0);

function group(kind: "list" | "object" | "anyOf", value: Json, parts: Reading[], sorted: boolean): Reading {
  if (parts.every((part) => part === EMPTY)) return EMPTY;
  const keys = parts.map(({ key }) => `${key.length}:${key}`);
  const whole = reading(kind, value, (sorted ? keys.sort() : keys).join(""), 0);
  whole.parts = parts;
  for (const part of parts) {
    whole.size += part.size;
    whole.flexible ||= part.flexible;
  }
  return whole;
}

/** Something filled that is not of its type: one cell, which only the same spelling matches. */
function misfit(shape: Shape, value: Json): Reading {
  if (shape.kind === "list") {
    const list = group("list", value, [misfit(shape.member, value)], false);
    return list === EMPTY ? list : Object.assign(list, { places: [0] });
  }
  if (shape.kind === "object") {
    const parts = shape.members.map((member, at) => (at === 0 ? misfit(member.shape, value) : EMPTY));
    return group("object", value, parts, false);
  }
  const texts = filledParts(shape, value).map(({ text }) => text);
  return reading("cell", value, `?${textKey(texts.join(", "))}`, shape.weight);
}

function readCell(shape: ScalarShape, given: Json, { isTruth, context }: Side): Reading {
  const scalar = asScalar(shape, given);
  if (scalar === undefined) return EMPTY;
  const optional = isTruth ? shape.optionalValue(scalar.text) : undefined;
  const meaning = scalar.fits
    ? shape.comparer.read(optional ?? scalar.text, scalar.value, context)
    : undefined;
  if (meaning?.key === "") return EMPTY;
  const cell = meaning ? reading("cell", given, meaning.key, shape.weight) : misfit(shape, given);
  cell.meaning = meaning;
  return optional === undefined ? cell : loosen(cell, 0);
}

const REMEMBERED = { cells: 4000, length: 200 };
const remembered = new WeakMap<Shape, Map<string, Reading>>();

/** Contenders mostly give the same short answers, so each is parsed once. */
function recallCell(shape: ScalarShape, value: Json, side: Side): Reading {
  if (side.isTruth || side.context || typeof value !== "string" || value.length > REMEMBERED.length)
    return readCell(shape, value, side);
  let cells = remembered.get(shape);
  if (cells === undefined || cells.size >= REMEMBERED.cells) {
    cells = new Map();
    remembered.set(shape, cells);
  }
  let cell = cells.get(value);
  if (cell === undefined) {
    cell = readCell(shape, value, side);
    cells.set(value, cell);
  }
  return cell;
}

/** Reads any JSON as a value of `shape`. Only truth can hold alternatives: an answer may not hedge. */
export function readValue(shape: Shape, value: Json | undefined, side: Side, depth = 0): Reading {
  if (value === undefined || value === null) return EMPTY;
  if (side.isTruth && isUnlabelled(value)) return UNLABELLED;
  const alternatives = side.isTruth && depth < DEEPEST ? alternativesIn(value) : undefined;
  if (alternatives) {
    const parts = alternatives.map((alternative) => readValue(shape, alternative, side, depth + 1));
    const any = group("anyOf", value, parts, true);
    const size = parts.reduce((least, part) => Math.min(least, part.size), any.size);
    return any === EMPTY ? any : loosen(any, size);
  }
  if (shape.kind === "scalar") return recallCell(shape, value, side);
  if (shape.kind === "list") {
    const all = asList(shape, value).map((member) => readValue(shape.member, member, side, depth));
    const filled = all.filter((member) => member !== EMPTY);
    const list = group("list", value, filled, !shape.field.ordered);
    if (list !== EMPTY) list.places = [...all.keys()].filter((at) => all[at] !== EMPTY);
    return list;
  }
  const object = asObject(shape, value);
  if (object === undefined) return misfit(shape, value);
  const parts = shape.members.map((member) =>
    readValue(member.shape, memberNamed(object, member.name, shape.names), side, depth),
  );
  return group("object", value, parts, false);
}

/** Equal for values of a field that mean the same, and "" for nothing. */
export function normalKey(field: Field, value: Json | undefined, context?: ItemContext): string {
  return readValue(shapeOf(field), value, { isTruth: false, context }).key;
}
