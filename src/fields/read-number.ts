import { romanValue } from "./roman.ts";
export type DecimalMark = "." | ",";

export interface NumberReading {
  value: number;
  /** The decimal mark of the convention in which the spelling has this value, if it shows one. */
  mark?: DecimalMark;
}

const LONGEST = 200;
const DIGITS = /(?:(?<![\p{L}.])[.,])?\d(?:\d|[.,' ](?=\d))*(?:e[-+]?\d+)?/iu;
const MINUS = /(?:(?<!\p{L})-(?:\p{Sc}|CHF|Fr\.)?|minus) ?$/iu;
const FRACTION = /(?:(\d+) )?(\d+)[/⁄](\d+)/;
// A lone C, D, L or M is more likely an abbreviation.
const ROMAN = /^(?=..|[IVX])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})$/;
/** Words and signs beside which a number is not the value itself, as in a spreadsheet's #DIV/0!. */
const QUALIFIED =
  /[\d<>≤≥]|#DIV\/|Err:|(?<!\p{L})(?:not|nicht|over|under|more|less|before|after|über|unter|mehr|weniger|vor|nach)(?!\p{L})/iu;
const MAGNITUDES: [RegExp, number][] = [
  [/^(?:k| ?(?:thousand|tausend|tsd|mille))(?!\p{L})/iu, 1e3],
  [/^ ?(?:mio|mill|millions?|millionen)(?!\p{L})/iu, 1e6],
  [/^ ?(?:mrd|mia|bn|milliarden?|milliards?|billion)(?!\p{L})/iu, 1e9],
];
/** #DIV/0! in any language, and LibreOffice's Err:502. */
const SPREADSHEET_ERROR = /^(?:#[¡¿]?\p{L}[\p{L}.]* ?\/ ?0!?|(?:Err|Fehler) ?: ?\d{3})$/iu;
/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

function standardise(text: string): string {
  return text
    .replace(/[\uff01-\uff5e]/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKC")}`)
    .replace(/\s+/g, " ")
    .replace(/[’‘ʼ´`]/g, "'")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/(?!\d)\p{Nd}/gu, (digit) => {
      const code = digit.charCodeAt(0);
      const zero = ZEROS.find((start) => code >= start && code < start + 10);
      return zero === undefined ? digit : String(code - zero);
    })
    .replace(/(?<![\d\p{L}.])-{1,2}(?=\.\d\d(?!\d))/u, "0"); // Fr. -.50
}

function readDigits(digits: string): NumberReading[] {
  if (/^\d+(?:\.\d+)?e[-+]?\d+$/i.test(digits)) return [{ value: Number(digits) }];
  const readings = ([".", ","] as const).flatMap((mark) => {
    const [whole = "", fraction = "0", ...more] = digits.split(mark);
    // Thousands are in threes; in India, all but the last group are in twos.
    const isGrouped = /^(?:\d*|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/.test(whole);
    if (more.length > 0 || !isGrouped || /\D/.test(fraction)) return [];
    return [{ value: Number(`${whole.replace(/\D/g, "")}.${fraction}`), mark }];
  });
  return /[.,]/.test(digits) ? readings : readings.slice(0, 1).map(({ value }) => ({ value }));
}

/**
 * The one number in a text such as `1'234.50`, `Fr. 12.–`, `(42).`, `1½` or `XIV`. There are two readings
 * of `1,234` and of `1.234`, the English one first, and none of a text with no number or with several.
 */
export function readNumber(spelling: string): NumberReading[] {
  if (/^-?\d{1,15}$/.test(spelling)) return [{ value: Number(spelling) }];
  if (spelling.length > LONGEST) return [];
  const text = standardise(spelling);
  if (SPREADSHEET_ERROR.test(text)) return [];
  const numeral = text.replace(/\.$/, "");
  if (ROMAN.test(numeral)) return [{ value: romanValue(numeral) }];

  const fraction = FRACTION.exec(text);
  const found = fraction ?? DIGITS.exec(text);
  if (!found) return [];
  const before = text.slice(0, found.index);
  const after = text.slice(found.index + found[0].length);
  // House number 12a is not 12, and 1871/72 is no fraction.
  if (QUALIFIED.test(`${before} ${after}`) || /^[a-e](?!\p{L})/u.test(after)) return [];
  if (fraction && !(Number(fraction[2]) < Number(fraction[3]) && Number(fraction[3]) <= 100)) return [];

  const readings = fraction
    ? [{ value: Number(fraction[1] ?? 0) + Number(fraction[2]) / Number(fraction[3]) }]
    : readDigits(found[0]);
  // Dashes on both sides frame a page number.
  const sign = MINUS.test(before) && !/^ ?-/.test(after) ? -1 : 1;
  const magnitude = MAGNITUDES.find(([word]) => word.test(after))?.[1] ?? 1;
  return readings
    .map((reading) => ({ ...reading, value: sign * magnitude * reading.value }))
    .filter(({ value }) => Number.isFinite(value));
}
