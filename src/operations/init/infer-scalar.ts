import { readDate } from "../../fields/dates/read-date.ts";
import { readTime } from "../../fields/dates/read-time.ts";
import type { Field } from "../../fields/field.ts";
import { readNumber } from "../../fields/read-number.ts";
import { normalKey } from "../../fields/read-value.ts";
import { clean, textKey } from "../../fields/text/fold.ts";
import { groupBy, sum } from "../../support/collections.ts";
import { suggests } from "./headings.ts";

export type Scalar = string | number | boolean;

const NOTHING = /^(?:[-–—]+|[nN]\/[aA]|n\.a\.|k\. ?[aA]\.|None|NaN|NULL)$/;
/** Words that could be values of a text, but not of a date or a number. */
const NO_FIGURE = /^(?:na|none|unknown|unbekannt|undated|undatiert|[ns]\. ?[ad]\.|o\. ?[dj]\.)$/i;
const ILLEGIBLE =
  /^[[(<]?(?:illegible|unreadable|unleserlich|unlesbar|illisible|illeggibile|ilegible)[\])>]?$/i;
const CURRENCY = /^(?:[$€£¥]|s?fr\.?|chf|eur|usd) ?| ?(?:[$€£¥%]|fr\.?|chf|eur|usd)$|[.,][-–—]$/gi;
/** A type is kept if no more than this share of a column is something else. */
const MOST_MISFITS = 0.25;
const BOOLEAN: Field = { type: "boolean" };

const shareOf = (texts: string[], test: (text: string) => boolean): number =>
  texts.filter(test).length / texts.length;
const meanWords = (texts: string[]): number =>
  sum(texts.map((text) => text.split(/\s+/).length)) / texts.length;
const distinct = (texts: string[]): string[] => [...new Set(texts)].sort();

const isYear = (text: string): boolean => /^(?:1\d|20)\d\d$/.test(text);
const isNumber = (text: string): boolean =>
  /^[-+−]?[\p{Nd}.,'’\s]+(?:[¼-¾]|[eE][-+]\d+)?$/u.test(text.replace(CURRENCY, "")) &&
  readNumber(text).length > 0;
const isDate = (text: string): boolean => readDate(text).length > 0;
const isWholeDate = (text: string): boolean => /\d{4}|\d[./-] ?\d+[./-] ?\d/.test(text) && isDate(text);
const isTime = (text: string): boolean => readTime(text).length > 0;
const isYesOrNo = (text: string): boolean => !normalKey(BOOLEAN, text).startsWith("?");

/** The type, if nearly all values pass `test`. The others become optional, so that they load and cost nothing. */
function fitting(type: Field["type"], texts: string[], test: (text: string) => boolean): Field | undefined {
  const others = texts.filter((text) => !test(text));
  const empty = others.filter((text) => NO_FIGURE.test(text));
  const misfits = others.filter((text) => !NO_FIGURE.test(text));
  const optional = distinct(misfits);
  if (others.length === texts.length || misfits.length > texts.length * MOST_MISFITS) return undefined;
  // Under `optional`, a star would stand for any value.
  if (optional.length > 30 || optional.some((text) => text.includes("*"))) return undefined;
  return {
    type,
    ...(empty.length > 0 && { empty: distinct(empty) }),
    ...(misfits.length > 0 && { optional }),
  };
}

function asBoolean(heading: string, texts: string[]): Field | undefined {
  const isWorded = texts.some((text) => !/^(?:[01]|[fnt])$/i.test(text) && isYesOrNo(text));
  if (!isWorded && !suggests(heading, "question") && !heading.endsWith("?")) return undefined;
  const field = fitting("boolean", texts, isYesOrNo);
  // In a column of ticks, or with nothing but yes, a blank is a no, and a model that says so has invented nothing.
  const isTicks = field && texts.every((text) => normalKey(BOOLEAN, text) === "true");
  return isTicks ? { ...field, empty: ["false"] } : field;
}

function asFigure(heading: string, texts: string[]): Field | undefined {
  const dated = suggests(heading, "date") && fitting("date", texts, isDate);
  const timed = fitting(
    "time",
    texts,
    (text) => (suggests(heading, "time") || /:|[ap]\.?m|uhr/i.test(text)) && isTime(text),
  );
  if (dated || timed) return dated || timed;
  if (texts.some((text) => /^'?0\d+$|^\d{16,}$/.test(text.normalize("NFKC"))))
    return { type: texts.every((text) => /^\d+$/.test(text)) ? "exact" : "text" };
  const isYears = shareOf(texts, isYear) > 0.5 && !suggests(heading, "amount");
  const date = fitting("date", texts, (text) =>
    isNumber(text) ? isYears && isYear(text) : isWholeDate(text),
  );
  // Among years, 950 is a year too.
  if (date && !date.optional?.some(isNumber)) return date;
  const number = fitting("number", texts, isNumber);
  // House number 12a and pages 12-14 are right answers, which a model that must give a number cannot give.
  const isLabels =
    number?.optional?.some((text) => /\d/.test(text)) && !texts.some((text) => /\d[.,]\d/.test(text));
  return isLabels ? { type: "text" } : number;
}

function asList(heading: string, texts: string[]): Field | undefined {
  const separator = ["|", ";"].find((mark) => shareOf(texts, (text) => text.includes(mark)) >= 0.15);
  if (separator === undefined) return undefined;
  const members = texts.flatMap((text) => text.split(separator));
  const of = inferScalar(heading, members);
  return of && meanWords(members.map((member) => member.trim())) <= 4
    ? { type: "list", of, separator }
    : undefined;
}

/** The model is shown an enum's values, so they must be a closed vocabulary, none of them one item's answer. */
function asEnum(heading: string, texts: string[]): Field | undefined {
  if (!suggests(heading, "category") || texts.length < 20) return undefined;
  const kinds = [...groupBy(texts, textKey).values()];
  if (kinds.length < 2 || kinds.length > 8 || kinds.some(({ length }) => length < 3)) return undefined;
  return { type: "enum", values: distinct(kinds.flatMap((same) => distinct(same).slice(0, 1))) };
}

function isPeople(heading: string, texts: string[]): boolean {
  if (suggests(heading, "notPerson")) return false;
  const isName = (text: string): boolean => /^[\p{L}\p{M}.,'’ -]{3,60}$/u.test(text) && /[ ,]/.test(text);
  const isInverted = (text: string): boolean => isName(text) && /^\p{Lu}\S+, \p{Lu}/u.test(text);
  return suggests(heading, "person")
    ? shareOf(texts, isName) >= 0.6
    : /^(?:names?|nom|nome|nombre)$/i.test(heading) && shareOf(texts, isInverted) >= 0.6;
}

function typeOf(heading: string, texts: string[], hasLines: boolean): Field {
  const words = meanWords(texts);
  if (shareOf(texts, (text) => /^<\w.*>$/s.test(text) && text.includes("</")) > 0.5) return { type: "xml" };
  if (words >= 150 || (words >= 12 && hasLines) || (words >= 5 && suggests(heading, "transcription")))
    return { type: "transcription" };
  const list = asList(heading, texts);
  if (list) return list;
  // pandas writes 4711.0 in a column that has blanks.
  if (texts.every((text) => /^[1-9]\d*\.0$/.test(text))) return { type: "number" };
  if (suggests(heading, "identifier") && !suggests(heading, "amount") && !suggests(heading, "date"))
    return { type: texts.every((text) => /^\d+$/.test(text)) ? "exact" : "text" };
  const typed = asBoolean(heading, texts) ?? asFigure(heading, texts) ?? asEnum(heading, texts);
  if (typed) return typed;
  if (isPeople(heading, texts)) return { type: "name" };
  // A shelfmark with one wrong digit is wrong, however long it is.
  const isProse = meanWords(texts.map((text) => text.match(/\p{L}{3,}/gu)?.join(" ") ?? "")) >= 4;
  // People leave off a title's full stop, and a model that copies it would never be right.
  return isProse ? { type: "fuzzy", ignore: ["punctuation"] } : { type: "text" };
}

/** The type of a column of single values; undefined if none is filled. */
export function inferScalar(heading: string, values: Scalar[]): Field | undefined {
  const written = values.map((value) => clean(String(value))).filter((text) => !/^(?:\?*|null)$/.test(text));
  const texts = written.filter((text) => !NOTHING.test(text));
  if (texts.length === 0) return undefined;
  const hasLines = values.filter((value) => String(value).includes("\n")).length * 2 > texts.length;
  const field = typeOf(heading, texts, hasLines);
  const empty = distinct([...written.filter((text) => NOTHING.test(text)), ...(field.empty ?? [])]);
  const optional = distinct([...texts.filter((text) => ILLEGIBLE.test(text)), ...(field.optional ?? [])]);
  return { ...field, ...(empty.length > 0 && { empty }), ...(optional.length > 0 && { optional }) };
}
