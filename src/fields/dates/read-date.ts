import { dateTokens, type Token } from "./date-tokens.ts";
import { plainWords } from "./date-words.ts";

export type DateOrder = "dmy" | "mdy" | "ymd";

interface Parts {
  year?: number | undefined;
  /** The year has two digits, and its century is unknown. */
  short?: boolean | undefined;
  month?: number | undefined;
  day?: number | undefined;
}

const MAX_LENGTH = 200;
const YEARLESS = /^--(\d\d)-(\d\d)(?:\/--(\d\d)-(\d\d))?$/;

/** For each run of token kinds, what the tokens may stand for. */
const LAYOUTS: [RegExp, string[]][] = [
  [/^[YC]$/, ["y"]],
  [/^[YC][NMR]$/, ["ym"]],
  [/^[YC][NMR]N$/, ["ymd"]],
  [/^YNM$/, ["ydm"]],
  [/^[NMR][YC]$/, ["my"]],
  [/^(?:N[MR]|RM)$/, ["dm"]],
  [/^MN$/, ["md", "my"]],
  [/^NN$/, ["dm", "md"]],
  [/^(?:N[MR]|RM)[YC]$/, ["dmy"]],
  [/^N[MR]N$/, ["dmy", "ymd"]],
  [/^[MR]N[YCN]$/, ["mdy"]],
  [/^NN[YC]$/, ["dmy", "mdy"]],
  [/^NNN$/, ["dmy", "mdy", "ymd"]],
];

function daysIn(month: number, year: number | undefined): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  // Much of Europe still kept the Julian calendar in February 1700.
  const leap = year === undefined || (year % 4 === 0 && (year <= 1700 || year % 100 > 0 || year % 400 === 0));
  return leap ? 29 : 28;
}

function exists({ year, short, month, day }: Parts): boolean {
  if (year !== undefined && !short && (year < 100 || year > 2999)) return false;
  if (month === undefined) return day === undefined && year !== undefined;
  return month >= 1 && month <= 12 && (day === undefined || (day >= 1 && day <= daysIn(month, year)));
}

function written({ year, short, month, day }: Parts): string {
  const head = year === undefined ? "-" : String(year).padStart(short ? 2 : 4, "0");
  const rest = [month, day].flatMap((part) => (part === undefined ? [] : String(part).padStart(2, "0")));
  return [short ? `XX${head}` : head, ...rest].join("-");
}

const kinds = (tokens: Token[]): string => tokens.map(({ kind }) => kind).join("");

function laidOut(tokens: Token[], layout: string): Parts | undefined {
  const year = tokens[layout.indexOf("y")];
  if (year?.digits === 1) return undefined;
  const parts: Parts = {
    year: year?.value,
    short: year && year.kind !== "Y",
    month: tokens[layout.indexOf("m")]?.value,
    day: tokens[layout.indexOf("d")]?.value,
  };
  // Catalogues write an unknown day or month as 00.
  if (year?.kind === "Y" && parts.day === 0) {
    parts.day = undefined;
    parts.month ||= undefined;
  }
  return exists(parts) ? parts : undefined;
}

function single(tokens: Token[], order: DateOrder | undefined): Parts[] {
  const shape = kinds(tokens);
  const [first = "", second = ""] = tokens.map(({ after }) => after);
  if (tokens.slice(0, -1).some(({ after }) => after.includes("~"))) return [];
  // "3.5" and "12-14" are numbers, and "April 4-8" is a range.
  if (shape === "NN" && first !== "/" && !(first === "." && second.startsWith("."))) return [];
  if (shape === "MNN" && /[-–]/.test(second) && first !== second) return [];
  const layouts = LAYOUTS.find(([pattern]) => pattern.test(shape))?.[1] ?? [];
  const possible = layouts.flatMap((layout) => {
    const parts = laidOut(tokens, layout);
    return parts ? [{ layout, parts }] : [];
  });
  const stated = order ?? (first === "." ? "dmy" : undefined);
  const preferred = possible.find(({ layout }) => stated?.includes(layout) && layout !== "my");
  if (preferred) return [preferred.parts];
  // A two-digit number is a year out of its usual place only if it is too large to be a day.
  const usual = possible.filter(({ layout }) => !["ymd", "my"].includes(layout));
  if (usual.length > 0) return usual.map(({ parts }) => parts);
  return possible.map(({ parts }) => parts).filter(({ year = 0 }) => !shape.match(/^[NMR]+$/) || year > 31);
}

/** One end of a range, which may leave out whatever the other end says. */
function rangeEnd(tokens: Token[], other: Token[], order: DateOrder | undefined): Parts[] {
  const [first, second] = tokens;
  if (!first) return [];
  const shape = kinds(tokens);
  if (shape === "M") return [{ month: first.value }];
  if (shape === "N" && kinds(other) === "Y") {
    const year = other[0]?.value ?? 0;
    return [{ year: year - (year % 10 ** first.digits) + first.value }];
  }
  if (shape === "N") return [{ day: first.value }];
  if (shape === "NY" && kinds(other) === "MN") return [{ day: first.value, year: second?.value }];
  return single(tokens, order);
}

const position = ({ month = 0, day = 0 }: Parts): number => month * 32 + day;

function joined(from: Parts, to: Parts): string[] {
  const [start, end] = [{ ...from }, { ...to }];
  if ((start.day === undefined) !== (end.day === undefined) && !(start.year && end.year)) return [];
  if (start.day !== undefined && end.day !== undefined) {
    // "June 30-4" ends in July, and "30-4 July" starts in June.
    const turn = end.day < start.day ? 1 : 0;
    if (start.month !== undefined) end.month ??= ((start.month - 1 + turn) % 12) + 1;
    if (end.month !== undefined) start.month ??= ((end.month + 11 - turn) % 12) + 1;
  }
  const newYear = position(end) < position(start) ? 1 : 0;
  if (start.year === undefined && end.year !== undefined) {
    [start.year, start.short] = [
      end.short ? (end.year + 100 - newYear) % 100 : end.year - newYear,
      end.short,
    ];
  } else if (end.year === undefined && start.year !== undefined) {
    [end.year, end.short] = [start.short ? (start.year + newYear) % 100 : start.year + newYear, start.short];
  }
  if (!exists(start) || !exists(end) || Boolean(start.short) !== Boolean(end.short)) return [];
  if (start.year === undefined && start.day === undefined) return [];
  const [first, last] = [written(start), written(end)];
  if (first === last) return [first];
  return first < last || start.year === undefined || start.short ? [`${first}/${last}`] : [];
}

function ranges(tokens: Token[], order: DateOrder | undefined): string[] {
  // A hyphen or slash may also stand inside a date, so the clearer marks are tried first.
  for (const mark of ["~", "–", "/", "-"]) {
    const found = tokens.slice(0, -1).flatMap(({ after }, at) => {
      if (!after.includes(mark)) return [];
      // In 31/02/1926 the same mark stands throughout: a wrong date, and no range.
      if (tokens.length === 3 && tokens[0]?.after === tokens[1]?.after) return [];
      const [left, right] = [tokens.slice(0, at + 1), tokens.slice(at + 1)];
      const [starts, ends] = [
        rangeEnd(left, kinds(left) === "N" ? [] : right, order),
        rangeEnd(right, left, order),
      ];
      // Both ends are written in the same order.
      const paired = starts.length === 2 && ends.length === 2;
      return starts.flatMap((start, index) =>
        (paired ? ends.slice(index, index + 1) : ends).flatMap((end) => joined(start, end)),
      );
    });
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * The dates that a text may mean: `1926-02-16`, `1926-02`, `1926`, `--02-16` without a year, `XX26-02-16`
 * without a century, and ranges as `A/B`. None if it is no date; two if it is ambiguous, day first before
 * month first. `order` settles such cases, and dotted dates are day first unless it says otherwise.
 */
export function readDate(text: string, order?: DateOrder): string[] {
  if (text.length > MAX_LENGTH) return [];
  const iso = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text);
  if (iso && exists({ year: Number(iso[1]), month: Number(iso[2]), day: Number(iso[3]) })) return [text];
  const plain = plainWords(text).replace(/\s+/g, " ");
  const yearless = YEARLESS.exec(plain);
  if (yearless) {
    const [month, day, lastMonth = month, lastDay = day] = yearless.slice(1);
    return joined(
      { month: Number(month), day: Number(day) },
      { month: Number(lastMonth), day: Number(lastDay) },
    );
  }
  const tokens = dateTokens(plain);
  const dates = single(tokens, order).map(written);
  // 1910-11 is November, as in ISO 8601, but 1910/11 may as well be two years.
  const maybeYears = kinds(tokens) === "YN" && /[/–]/.test(tokens[0]?.after ?? "");
  return [...new Set(dates.length === 0 || maybeYears ? [...ranges(tokens, order), ...dates] : dates)];
}
