import { plainWords } from "./date-words.ts";

interface Clock {
  hour: number;
  /** ":MM" or ":MM:SS". */
  rest: string;
  half: "am" | "pm" | "night" | undefined;
  /** A number with nothing to show that it is a time. */
  bare: boolean;
}

const MAX_LENGTH = 100;
const NOON =
  /^(?:12(?:[:.]00)? ?(?:uhr )?)?(?:noon|midday|mittags?|midi|mezzogiorno|mediodia|middag|meridies)$/;
const MIDNIGHT =
  /^(?:12(?:[:.]00)? ?(?:uhr )?)?(?:midnight|mitternacht|minuit|mezzanotte|medianoche|middernacht|media nox)$/;
const LEAD = /^(?:(?:at|from|um|von|ab|a|de|alle|dalle|ore|las?|desde|om|van|hora) )+/;
const RANGE = / ?[-–/] ?| (?:to|till|until|bis|a|alle|hasta|tot) /;
const AM =
  "a\\.? ?m?|in the morning|morgens|vormittags|vorm|fruh|du matin|di mattina|del mattino|de la manana|de la madrugada|'s ochtends|'s morgens";
const PM =
  "p\\.? ?m?|in the afternoon|in the evening|mittags|nachmittags|nachm|abends|du soir|de l'apres midi|di sera|del pomeriggio|de la tarde|'s middags|'s avonds";
const NIGHT = "at night|nachts|di notte|de la noche|'s nachts";
const UNIT = "uhr|h|hrs?|hours|heures?|horas?|uur|u|o'clock";
const CLOCK = new RegExp(
  `^(\\d\\d?)(?:(?: ?(?:[:.,hu]|uhr|heures?|uur) ?)?(\\d\\d)(?:[:.](\\d\\d)(?:\\.0+)?)?)?z? ?(${UNIT})?\\.? ?(?:(${AM})|(${PM})|(${NIGHT}))?$`,
);

function clock(phrase: string): Clock | undefined {
  const text = phrase.replace(LEAD, "").replace(/\.$/, "");
  if (NOON.test(text)) return { hour: 12, rest: ":00", half: undefined, bare: false };
  if (MIDNIGHT.test(text)) return { hour: 0, rest: ":00", half: undefined, bare: false };
  const [, hour, minutes = "00", seconds = "00", , am, pm, night] = CLOCK.exec(text) ?? [];
  if (hour === undefined || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const rest = seconds === "00" ? `:${minutes}` : `:${minutes}:${seconds}`;
  if (Number(hour) > (rest === ":00" ? 24 : 23) || (am && Number(hour) > 12)) return undefined;
  const half = am ? "am" : pm ? "pm" : night ? "night" : undefined;
  return { hour: Number(hour), rest, half, bare: /^\d+$/.test(text) && !/^0\d{3}$/.test(text) };
}

function hourOfDay({ hour, half }: Clock): number {
  if (half === undefined || hour > 12) return hour % 24;
  const late = half === "pm" || (half === "night" && hour >= 6 && hour < 12);
  return (hour % 12) + (late ? 12 : 0);
}

const written = (time: Clock): string => String(hourOfDay(time)).padStart(2, "0") + time.rest;

/**
 * The time that a text means, as `HH:MM`, with `:SS` unless the seconds are zero, or a range as `A/B`.
 * None if it is no time. "6:00" is 06:00; a number alone, such as "6" or "1830", is not a time.
 */
export function readTime(text: string): string[] {
  if (text.length > MAX_LENGTH) return [];
  const plain = plainWords(text)
    .replace(/\s+/g, " ")
    .replace(/apres-midi/g, "apres midi")
    .replace(/^(?:\d{4}-\d\d-\d\d[t ]|t)(\d\d:[\d:.]+)(?:[+-]\d\d:?\d\d)?/, "$1")
    .replace(LEAD, "");
  const whole = clock(plain);
  if (whole) return whole.bare ? [] : [written(whole)];
  const ends = plain.split(RANGE).map(clock);
  const [start, end] = ends;
  if (ends.length !== 2 || !start || !end || (start.bare && end.bare)) return [];
  if (start.half === undefined && end.half !== undefined && start.hour >= 1 && start.hour <= 12) {
    // "6-8 pm" starts in the evening, "11-1 pm" in the morning.
    start.half = end.half;
    if (written(start) > written(end)) start.half = hourOfDay(start) >= 12 ? "am" : "pm";
  }
  return [`${written(start)}/${written(end)}`];
}
