/** pandas reads a date with dateutil, token by token, and gives up at a word that it does not know. */
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun|(?:mon|tues|wednes|thurs|fri|satur|sun)day)$/;
const FILLER = /^(?:[ .,;/'-]|at|on|and|ad|m|t|of|st|nd|rd|th)$/;
const HALF_DAY = /^[ap]m?$/;
const TOKEN = /(?<=:)\d\d\.\d+|\d\d+,\d+|\d+|\p{L}+|./gu;
const LONGEST = 200;
/** dateutil puts a two-digit year within 50 years of the day on which it runs. The findings date from 2026. */
const LATEST_YEAR = 2075;

/** A number or a month's name, before it is known what it stands for. */
interface Part {
  value: number;
  role?: "month" | "year";
}

interface Read {
  parts: Part[];
  clock?: number[];
  hasWeekday?: boolean;
}

const isNumber = (token = ""): boolean => /^\d/.test(token);

function partOf(token = ""): Part | undefined {
  const value = Number.parseInt(token, 10);
  if (isNumber(token)) return { value, role: /^\d{3}/.test(token) ? "year" : undefined };
  const month = MONTHS.findIndex((name) => [name, name.slice(0, 3)].includes(token.replace(/^sept$/, "sep")));
  return month === -1 ? undefined : { value: month + 1, role: "month" };
}

/** Reads what begins at `at`, and gives the place after it; undefined if it is no part of a date. */
function step(tokens: string[], at: number, read: Read): number | undefined {
  const [token = "", next = "", third = "", fourth, fifth] = tokens.slice(at, at + 5);
  const add = (after: number, ...written: (string | undefined)[]): number | undefined => {
    const parts = written.flatMap((one) => partOf(one) ?? []);
    read.parts.push(...parts);
    return parts.length === written.length ? at + after : undefined;
  };
  const time = (after: number, ...clock: (string | undefined)[]): number => {
    read.clock = clock.map(Number);
    return at + after;
  };
  const joined = (): number | undefined =>
    fourth === next ? add(5, token, third, fifth) : add(3, token, third);

  if (!isNumber(token)) {
    if (partOf(token)) return /^[-/]$/.test(next) ? joined() : add(1, token);
    read.hasWeekday ||= WEEKDAY.test(token);
    const [hour, ...rest] = read.clock ?? [];
    if (!HALF_DAY.test(token)) return WEEKDAY.test(token) || FILLER.test(token) ? at + 1 : undefined;
    if (hour === undefined || hour > 12) return undefined;
    read.clock = [(hour % 12) + (token.startsWith("p") ? 12 : 0), ...rest];
    return at + 1;
  }
  // With three parts in hand, a further number is a time: "April 4-8 2005" is five past eight in 2008.
  if (read.parts.length === 3 && /^(?:\d\d){1,2}$/.test(token) && !read.clock && next !== ":")
    return time(1, token.slice(0, 2), token.slice(2));
  if (/^\d{6}$/.test(token)) return add(1, token.slice(0, 2), token.slice(2, 4), token.slice(4));
  if (/^\d{8}$/.test(token)) return add(1, token.slice(0, 4), token.slice(4, 6), token.slice(6));
  if (next === ":") return fourth === ":" ? time(5, token, third, fifth) : time(3, token, third);
  if (/^[-/.]$/.test(next)) return third === "" || FILLER.test(third) ? add(2, token) : joined();
  return HALF_DAY.test(next === " " ? third : next) ? time(1, token) : add(1, token);
}

/** Year, month and day. The month comes first unless the numbers rule that out. */
function arranged(parts: Part[]): (Part | undefined)[] {
  const [a, b, c] = parts;
  const [month, year] = ["month", "year"].map((wanted) => parts.find(({ role }) => role === wanted));
  const rest = parts.filter(({ role }) => role === undefined);
  if (!a || parts.length > 3 || rest.length + Number(!!month) + Number(!!year) < parts.length) return [];
  if (month && year) return [year, month, rest[0]];
  if (!b) return [year];
  if (!c) return a.value > 31 ? [a, b] : b.value > 31 ? [b, a] : [];
  if (month === a) return b.value > 31 ? [b, a, c] : [c, a, b];
  if (month === b) return a.value > 31 ? [a, b, c] : [c, b, a];
  if (month === c) return b.value > 31 ? [b, c, a] : [a, c, b];
  if (a.value > 31 || year === a) return [a, b, c];
  return a.value > 12 ? [c, b, a] : [c, a, b];
}

/**
 * The instant that `pandas.to_datetime` takes a text for, in milliseconds; undefined where it fails.
 * A time with a zone, which equals no date without one, counts as failing.
 */
export function pandasInstant(text: string): number | undefined {
  if (text.length > LONGEST) return undefined;
  const tokens = text.toLowerCase().replace(/\s/g, " ").match(TOKEN) ?? [];
  const read: Read = { parts: [] };
  for (let at: number | undefined = 0; at < tokens.length; ) {
    at = step(tokens, at, read);
    if (at === undefined) return undefined;
  }
  const [written, month, day] = arranged(read.parts);
  if (!written || (read.hasWeekday && !day)) return undefined;
  const year = written.role === "year" ? written.value : LATEST_YEAR - ((LATEST_YEAR - written.value) % 100);
  const [hour = 0, minute = 0, second = 0] = read.clock ?? [];
  const date = new Date(Date.UTC(year, (month?.value ?? 1) - 1, day?.value ?? 1));
  const exists = date.getUTCMonth() + 1 === (month?.value ?? 1) && hour < 24 && minute < 60 && second < 60;
  const isInRange = year > 1677 && year < 2262;
  return exists && isInRange ? date.getTime() + ((hour * 60 + minute) * 60 + second) * 1000 : undefined;
}
