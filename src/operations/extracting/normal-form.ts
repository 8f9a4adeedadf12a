import type { FieldType } from "../../fields/field.ts";
import { asList, asScalar } from "../../fields/loose-values.ts";
import type { Readings } from "../../fields/scalar-type.ts";
import type { Shape } from "../../fields/shape.ts";
import type { Json } from "../../support/json.ts";

export interface Normalised {
  value: Json;
  /** Such a value stays as it was written. */
  doubt?: "invalid" | "ambiguous";
}

/** From what a value means to how it is written out. Undefined where that would lose digits. */
const NORMAL_FORMS: Partial<Record<FieldType, (key: string) => Json | undefined>> = {
  number: (key) => (Math.abs(Number(key)) > Number.MAX_SAFE_INTEGER ? undefined : Number(key)),
  date: (key) => key,
  time: (key) => key,
  boolean: (key) => key === "true",
  enum: (key) => key,
  box: (key) => key.split(",").map(Number),
};

/** Whether the value that is written out may differ from what the model wrote. */
export function hasNormalForm(shape: Shape): boolean {
  if (shape.kind === "list") return hasNormalForm(shape.member);
  return shape.field.type in NORMAL_FORMS || (shape.field.empty ?? []).length > 0;
}

/** Options that only loosen the comparison of texts, such as `ignore`, change no text. */
export function normalised(shape: Shape, written: Json): Normalised {
  if (shape.kind === "object") return { value: written };
  if (shape.kind === "list") {
    const members = asList(shape, written)
      .map((member) => normalised(shape.member, member))
      .filter(({ value }) => value !== null);
    const value = members.length > 0 ? members.map((member) => member.value) : null;
    return { value, doubt: members.find(({ doubt }) => doubt)?.doubt };
  }
  const scalar = asScalar(shape, written);
  if (!scalar) return { value: null };
  if (!scalar.fits) return { value: written, doubt: "invalid" };
  const form = NORMAL_FORMS[shape.field.type];
  if (!form) return { value: typeof scalar.value === "object" ? scalar.text : String(scalar.value).trim() };
  const meaning: Partial<Readings> | undefined = shape.comparer.read(scalar.text, scalar.value);
  if (meaning?.key === undefined) return { value: written, doubt: "invalid" };
  if (new Set(meaning.readings).size > 1) return { value: written, doubt: "ambiguous" };
  return { value: form(meaning.key) ?? written };
}
