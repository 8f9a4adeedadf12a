import type { JsonObject } from "../support/json.ts";

export type ScalarType =
  | "exact"
  | "text"
  | "fuzzy"
  | "transcription"
  | "number"
  | "date"
  | "time"
  | "boolean"
  | "enum"
  | "name"
  | "xml"
  | "box"
  | "choice"
  | "judged";

export type FieldType = ScalarType | "list" | "rows" | "object";

export type Ignorable =
  "case" | "punctuation" | "diacritics" | "line breaks" | "hyphenation" | "spacing" | "brackets";

/** Where a field's truth is, when it is not under the field's own name. */
export type TruthOrigin =
  /** Another column, or a dotted path (`a.b`, `a[0].b`) into the item's truth. */
  | string
  | {
      /** As above. With `pattern` and no `path`, the text searched is the document's file name. */
      path?: string;
      /** A regular expression; its first group, or else the whole match, is the value. */
      pattern?: string;
    };

/** One thing to extract, as declared under `fields:`, with shorthands written out. */
export interface Field {
  type: FieldType;
  description?: string;
  weight?: number;
  score?: boolean;
  ignore?: Ignorable[];
  equate?: Record<string, string>;
  empty?: string[];
  optional?: string[];
  separator?: string;
  dateOrder?: "dmy" | "mdy" | "ymd";
  pattern?: string;
  from?: TruthOrigin;
  threshold?: number;
  /** `enum`: the permitted values. `choice`: the options, in the order A, B, C. */
  values?: string[];
  /** `name`: for each person, the other names they go by. */
  aliases?: Record<string, string[]>;
  of?: Field;
  fields?: Fields;
  ordered?: boolean;
}

export type Fields = Record<string, Field>;

/**
 * The values of one item by top-level field. In truth, an absent key is unlabelled, null means that
 * the right answer is "nothing", and `{ anyOf: [...] }` may stand wherever a value does.
 */
export type Values = JsonObject;

/** Whether a field has any part in a score. */
export function isWeighed({ score, weight }: Field): boolean {
  return score !== false && weight !== 0;
}

/** Whether a field is a question that is marked against a key, with a judge's help if need be. */
export function isMarked({ type }: Field): boolean {
  return type === "choice" || type === "judged";
}
