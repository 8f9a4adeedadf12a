import { z } from "zod";
import type { Field, Ignorable } from "./field.ts";

const IGNORABLE = [
  "case",
  "punctuation",
  "diacritics",
  "line breaks",
  "hyphenation",
  "spacing",
  "brackets",
] as const;
const IGNORABLE_SYNONYMS = new Map([
  ["accents", "diacritics"],
  ["whitespace", "spacing"],
  ["spaces", "spacing"],
  ["parentheses", "brackets"],
  ["newlines", "linebreaks"],
]);

/** `line breaks`, `lineBreaks` and `line-breaks` are one word. */
export function squash(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, "");
}

function toIgnorable(word: unknown): Ignorable | unknown {
  if (typeof word !== "string") return word;
  const wanted = IGNORABLE_SYNONYMS.get(squash(word)) ?? squash(word);
  return IGNORABLE.find((known) => squash(known) === wanted) ?? word;
}

function isPattern(source: string): boolean {
  try {
    new RegExp(source, "u");
    return true;
  } catch {
    return false;
  }
}

// YAML reads 1871, true and null as other things than text.
const word = z.union([z.string(), z.number(), z.boolean(), z.null()]).transform(String);
const oneOrMore = <T>(one: z.ZodType<T>): z.ZodType<T[]> =>
  z.union([z.array(one), one.transform((value) => [value])]);
const pattern = z.string().min(1).refine(isPattern);
const ignorable = z.preprocess(toIgnorable, z.enum(IGNORABLE));

interface Option {
  schema: z.ZodType;
  /** Shown by editors. */
  help: string;
  /** Completes "NAME must be ...". */
  mustBe: string;
}

export type OptionName = Exclude<keyof Field, "type" | "of" | "fields">;

export const OPTIONS: Record<OptionName, Option> = {
  description: {
    schema: z.union([z.string(), z.number()]).transform(String),
    help: "Tells the model what the field is. Changing it asks the models again.",
    mustBe: "a text. Put it in quotation marks if it has a colon or brackets",
  },
  weight: {
    schema: z.number().min(0).max(1e6),
    help: "How much the field counts beside the others. 1 unless given.",
    mustBe: "a number from 0 to a million, such as 2 or 0.5",
  },
  score: {
    schema: z.boolean(),
    help: "false asks for the field but does not score it.",
    mustBe: "true or false",
  },
  ignore: {
    schema: z.preprocess(
      (value) => (typeof value === "string" ? value.split(",") : value),
      oneOrMore(ignorable),
    ),
    help: "Differences that do not count as errors.",
    mustBe: `one or more of ${IGNORABLE.join(", ")}, as in [case, punctuation]`,
  },
  equate: {
    schema: z.record(
      z.string().min(1),
      z.union([z.string(), z.number(), z.boolean(), z.null()]).transform((to) => String(to ?? "")),
    ),
    help: "Spellings that count as the same, such as { ſ: s }.",
    mustBe: "pairs of spellings, as in { ſ: s, ꝛ: r }",
  },
  empty: {
    schema: oneOrMore(word),
    help: "Further spellings of nothing, such as [n/a, none].",
    mustBe: 'a list of spellings, as in [n/a, "-"]',
  },
  optional: {
    schema: oneOrMore(z.union([z.string(), z.number()]).transform(String)),
    help: 'Truth values that are neither required nor penalised. "<*>" covers all in angle brackets.',
    mustBe: 'a list of truth values that an answer may give or leave out, as in [Basel, "<*>"]',
  },
  separator: {
    schema: z.string().min(1),
    help: "What stands between the members of a list that is written in one cell.",
    mustBe: 'a text in quotation marks, such as ";"',
  },
  dateOrder: {
    schema: z.preprocess(
      (value) => (typeof value === "string" ? squash(value) : value),
      z.enum(["dmy", "mdy", "ymd"]),
    ),
    help: "How to read a date such as 03/04/1926.",
    mustBe: "dmy (day first), mdy (month first) or ymd (year first)",
  },
  pattern: {
    schema: pattern,
    help: "A regular expression with which an OCR-only contender finds the value.",
    mustBe: "a valid regular expression in single quotation marks, such as 'No\\. (\\d+)'",
  },
  from: {
    schema: z.union([
      z.string().min(1),
      z.number().transform(String),
      z
        .strictObject({ path: z.string().min(1).optional(), pattern: pattern.optional() })
        .refine((origin) => origin.path !== undefined || origin.pattern !== undefined),
    ]),
    help: "Where the truth is, if not under the field's name: a column, a path, or a pattern on the file name.",
    mustBe:
      "a column, a path such as author.name, or { pattern: '(\\d{4})' } with a valid regular expression",
  },
  threshold: {
    schema: z.number().gt(0).max(1),
    help: "The similarity from which a value scores 1. Below it, it scores 0.",
    mustBe: "a number above 0 and up to 1, such as 0.9 for 90%",
  },
  values: {
    schema: z
      .array(z.union([z.string().min(1), z.number(), z.boolean()]).transform(String))
      .min(1)
      .transform((values) => [...new Set(values)]),
    help: "The permitted values of an enum.",
    mustBe: "a list without blanks, as in [letter, postcard]",
  },
  aliases: {
    schema: z.record(z.string(), oneOrMore(z.string())),
    help: "For each person, the other names that they go by.",
    mustBe: 'names, each with a list of other names, as in { "Clemens, Samuel": [Mark Twain] }',
  },
  ordered: {
    schema: z.boolean(),
    help: "true if members earn nothing out of order.",
    mustBe: "true or false",
  },
};
