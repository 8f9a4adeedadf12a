import { FILLERS, MONTHS, ordinalDay, QUALIFIERS, RANGE_WORDS, romanNumber } from "./date-words.ts";

export interface Token {
  /** A Number of one or two digits, a Year, a year without its Century, a Month's name, a Roman number. */
  kind: "N" | "Y" | "C" | "M" | "R";
  value: number;
  digits: number;
  /** The punctuation that follows, with "~" for a word such as "to". */
  after: string;
}

const CLOCK =
  /(?:(?<=\d)t|[\s,]+(?:(?:at|um|a|alle|om|a las) )?)\d\d?(?::\d\d|h\d\d|\.\d\d(?= uhr))(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?|uhr)? ?(?:z|utc|gmt)?(?:[+-]\d\d(?::?\d\d)?)?$/;
/** September to December were the seventh to tenth months: 7bre, 8ber, 9bris, Xbre. */
const COUNTED_MONTH = /(?<![\p{L}\d])(7|8|9|10|vii|viii|ix|x)\.?(?:bre|ber|bris|br)\b/gu;
const PIECES =
  /(?:xx|(?<!\p{L})')(\d\d)(?!\d)|(\d+)(?:(?:st|nd|rd|th|s?te[nrm]?|er|re|eme|de|e|o|mo|t)(?!\p{L})|°)?|(\p{L}+)|([-–/.,?:+=%])/gu;

function monthCounted(_: string, count: string): string {
  return ["sep", "oct", "nov", "dec"][(romanNumber(count) ?? Number(count)) - 7] ?? "";
}

function compoundDay(phrase: string, tens: string, unit: string): string {
  const day = ordinalDay(unit);
  return day === undefined ? phrase : String((tens === "twenty" ? 20 : 30) + day);
}

const token = (kind: Token["kind"], value: number, digits = 0): Token => ({ kind, value, digits, after: "" });

function wordToken(word: string): Token | undefined {
  const month = MONTHS.get(word);
  if (month) return token("M", month);
  const day = ordinalDay(word);
  if (day) return token("N", day);
  const roman = romanNumber(word) ?? 0;
  if (roman > 1200) return token("Y", roman);
  return roman >= 1 && roman <= 31 ? token("R", roman) : undefined;
}

/** The parts of a date in plain words, less a place before it and a time after it. Nothing if other text remains. */
export function dateTokens(plain: string): Token[] {
  const text = plain
    .replace(CLOCK, "")
    .replace(/\b(twenty|thirty)[- ]([a-z]+)/g, compoundDay)
    .replace(COUNTED_MONTH, monthCounted)
    .replace(/\ba\. ?d\b\.?/, " ")
    .replace(/\bt\/m\b/, "tot")
    .replace(/(?<!\d)(1\d{3}|20\d\d)(\d\d)(\d\d)(?!\d)/g, "$1-$2-$3");
  let tokens: Token[] = [];
  let place: "none" | "open" | "closed" = "none";
  for (const [, shortYear, digits, word, mark] of text.matchAll(PIECES)) {
    const last = tokens.at(-1);
    const known = word === undefined ? undefined : wordToken(word);
    if (shortYear) tokens.push(token("C", Number(shortYear), 2));
    else if (digits) {
      if (digits.length > 4) return [];
      tokens.push(token(digits.length > 2 ? "Y" : "N", Number(digits), digits.length));
    } else if (known) tokens.push(known);
    else if (word === undefined) {
      if (last && /[?:+=%]/.test(mark ?? "")) return [];
      if (last) last.after += mark;
      else if (mark === "," && place === "open") place = "closed";
    } else if (last && RANGE_WORDS.has(word)) last.after += "~";
    else if (FILLERS.has(word) || word === "a") continue;
    else if (QUALIFIERS.has(word) || RANGE_WORDS.has(word)) return [];
    else if (tokens.some(({ kind }) => kind !== "R" && kind !== "M")) return [];
    // What looked like a number or a month was part of the place, as in "Freiburg i. Br."
    else [tokens, place] = [[], "open"];
  }
  // Unknown words with no comma after them may be a day in words, unless the day follows.
  const hasDay = tokens.length > 2 || tokens[1]?.kind === "M";
  if (place === "open" && !hasDay) return [];
  // "mar." is Tuesday as well as March.
  const [first, second, third] = tokens;
  const tuesday = /^mar\b/.test(text) && second?.kind === "N" && third?.kind === "M";
  return tuesday && !/[-–~]/.test(`${first?.after}${second.after}`) ? tokens.slice(1) : tokens;
}
