/** Excel's built-in formats that show a percentage, a date or a time, by what they show. */
const BUILT_IN: [first: number, last: number, code: string][] = [
  [9, 10, "0%"],
  [14, 16, "yyyy-mm-dd"],
  [17, 17, "mmm-yy"],
  [18, 21, "h:mm"],
  [22, 22, "yyyy-mm-dd h:mm"],
  [27, 31, "yyyy-mm-dd"],
  [32, 33, "h:mm"],
  [34, 36, "yyyy-mm-dd"],
  [45, 47, "h:mm"],
  [50, 58, "yyyy-mm-dd"],
];

export function builtInFormat(id: number): string {
  return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? "General";
}

const DAY = 86_400;

function moment(serial: number, from1904: boolean): string {
  // Excel counts a 29 February 1900, which never was.
  const daysTo1970 = from1904 ? 24_107 : serial > 0 && serial < 60 ? 25_568 : 25_569;
  return new Date(Math.round((serial - daysTo1970) * DAY) * 1000).toISOString();
}

/** Fills the zeros of a format such as `"U "00-000` from the right; the first takes all that is left. */
function masked(format: string, value: number): string {
  const parts: string[] = format.match(/"[^"]*"|[\\_*].|\[[^[\]]*\]|./g) ?? [];
  const [digits, first] = [[...String(value)], parts.indexOf("0")];
  const shown = (part: string, at: number): string => {
    if (part === "0") return digits.splice(at === first ? 0 : -1).join("") || "0";
    return /^[_*[]/.test(part) ? "" : part.replace(/^["\\]|"$/g, "");
  };
  return parts.reduceRight((text, part, at) => shown(part, at) + text, "").trim();
}

/** Gives a number as its cell's format means it: as a date, a time, a code such as U 0042, a percentage, or itself. */
export function numberReader(format: string, from1904: boolean): (value: number) => string | number {
  const code = (format.split(";")[0] ?? "")
    .replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]/gi, "")
    .toLowerCase();
  const hasTime = /[hs]/.test(code) && code !== "standard";
  const hasDate = (/[dy]/.test(code) && code !== "standard") || (!hasTime && code.includes("m"));
  const mask = /^[0 /-]*0[ /-]*0$/.test(code) ? (format.split(";")[0] ?? "") : undefined;
  return (value) => {
    if ((hasDate || hasTime) && Math.abs(value) < 690_000) {
      const iso = moment(value, from1904);
      const time = iso.slice(11, iso.slice(17, 19) === "00" ? 16 : 19);
      if (!hasDate) return time;
      const date = iso.slice(0, code.includes("d") ? 10 : code.includes("m") ? 7 : 4);
      return hasTime && time !== "00:00" ? `${date} ${time}` : date;
    }
    if (mask && Number.isInteger(value) && value >= 0) return masked(mask, value);
    if (code.includes("%")) return Number((value * 100).toPrecision(15));
    // Excel shows 15 digits; beyond them is the noise of binary fractions.
    return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  };
}
