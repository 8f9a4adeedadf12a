import { obtain } from "../support/collections.ts";
import { isObject, type Json } from "../support/json.ts";
import { listed } from "../support/words.ts";
import type { Field } from "./field.ts";
import {
  alternativesIn,
  asList,
  asObject,
  asScalar,
  DEEPEST,
  isUnlabelled,
  memberNamed,
  parseIfJson,
} from "./loose-values.ts";
import type { Settled, Spelling } from "./scalar-type.ts";
import { type ObjectShape, type ScalarShape, type Shape, shapeOf } from "./shape.ts";

/** Truth is gone through twice: to collect each member's values over all items, then to settle them. */
interface Pass {
  scalar(shape: ScalarShape, spelling: Spelling): Settled;
  problems: string[];
}

function note(pass: Pass, place: string[], { value, problem }: Settled): Json {
  if (problem) pass.problems.push(place.length > 0 ? `${place.join(", ")}: ${problem}` : problem);
  return value;
}

function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

function settleScalar(shape: ScalarShape, value: Json, pass: Pass): Settled {
  const scalar = asScalar(shape, value);
  if (scalar === undefined) return { value: null };
  if (!scalar.fits || (Array.isArray(scalar.value) && ["text", "fuzzy"].includes(shape.field.type))) {
    const remedy = 'Make the field a list, or write {"anyOf": [...]} if any one of them is right.';
    return { value, problem: `${quoted(scalar.text)} is several values where one is expected. ${remedy}` };
  }
  if (shape.optionalValue(scalar.text) !== undefined) return { value: scalar.text };
  if (shape.comparer.read(scalar.text, scalar.value)) return pass.scalar(shape, scalar);
  const expected = shape.definition.expected?.(shape.field) ?? `of type ${shape.field.type}`;
  return { value, problem: `${quoted(scalar.text)} is not ${expected}.` };
}

function settleObject(shape: ObjectShape, value: Json, pass: Pass, place: string[], depth: number): Json {
  const object = asObject(shape, value);
  if (object === undefined) {
    const what = typeof value === "string" ? quoted(value) : "the value";
    const problem = `${what} has none of the members ${listed(shape.names)}. Name each member, as in {"${shape.names[0]}": ...}.`;
    return note(pass, place, { value, problem });
  }
  const members = shape.names.flatMap((name) => {
    const member = memberNamed(object, name, shape.names);
    if (member === undefined) return [];
    const scored = shape.members.find((candidate) => candidate.name === name);
    return [[name, scored ? settle(scored.shape, member, pass, [...place, name], depth) : member] as const];
  });
  return members.length === 0 ? null : Object.fromEntries(members);
}

function settle(shape: Shape, given: Json, pass: Pass, place: string[], depth: number): Json {
  if (given === null || isUnlabelled(given)) return given;
  const parsed = parseIfJson(given);
  const alternatives = depth < DEEPEST ? alternativesIn(parsed) : undefined;
  if (alternatives) return { anyOf: alternatives.map((one) => settle(shape, one, pass, place, depth + 1)) };
  if (typeof parsed === "string" && /^\s*(?:\{\s*\S?anyOf|\[\s*[{"]\s*["\p{L}].*["}]\s*,)/u.test(parsed)) {
    const problem = `${quoted(parsed)} looks like JSON but is not valid. Check its brackets and quotation marks.`;
    if (shape.kind !== "scalar" || parsed.includes("anyOf"))
      return note(pass, place, { value: given, problem });
  }
  if (shape.kind === "object") return settleObject(shape, parsed, pass, place, depth);
  if (shape.kind === "scalar") {
    // In a text, "[12]" is an editor's bracket and not a list.
    const value = shape.field.type === "box" && isObject(parsed) ? parsed : given;
    return note(pass, place, settleScalar(shape, value, pass));
  }
  const label = shape.member.kind === "object" ? "row" : "entry";
  const members = asList(shape, parsed)
    .map((member, at) => settle(shape.member, member, pass, [...place, `${label} ${at + 1}`], depth))
    .filter((member) => member !== null);
  return members.length === 0 && !Array.isArray(parsed) ? null : members;
}

/**
 * Cleans one top-level field's truth over all items, given as table cells or as JSON. The rest of the
 * column settles what one value leaves open: the decimal mark, and the order of day and month.
 * A value with a `problem` is returned as it was written, and is matched by an answer that spells it so.
 */
export function settleTruth(field: Field, values: Json[]): Settled[] {
  const run = (scalar: Pass["scalar"]): Settled[] =>
    values.map((given) => {
      const problems: string[] = [];
      const value = settle(shapeOf(field), given, { scalar, problems }, [], 0);
      if (problems.length === 0) return { value };
      return {
        value,
        problem: problems[0] + (problems.length > 1 ? ` (And ${problems.length - 1} more.)` : ""),
      };
    });

  const columns = new Map<ScalarShape, Spelling[]>();
  run((shape, spelling) => {
    obtain(columns, shape, () => []).push(spelling);
    return spelling;
  });
  const settlers = new Map(
    [...columns].map(([shape, column]) => [shape, shape.definition.settler?.(shape.field, column)]),
  );
  return run(
    (shape, spelling) =>
      settlers.get(shape)?.(spelling) ?? {
        value: typeof spelling.value === "number" ? spelling.value : spelling.text,
      },
  );
}
