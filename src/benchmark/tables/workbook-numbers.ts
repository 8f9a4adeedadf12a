/** Excel's built-in formats that show a date or a time, by what they show. */
const BUILT_IN: [first: number, last: number, code: string][] = [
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

/** Gives a number as its cell's format means it: as a date, a time, a code with leading zeros, or itself. */
export function numberReader(format: string, from1904: boolean): (value: number) => string | number {
  const code = (format.split(";")[0] ?? "")
    .replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]/gi, "")
    .toLowerCase();
  const hasTime = /[hs]/.test(code) && code !== "standard";
  const hasDate = (/[dy]/.test(code) && code !== "standard") || (!hasTime && code.includes("m"));
  return (value) => {
    if ((hasDate || hasTime) && Math.abs(value) < 690_000) {
      const iso = moment(value, from1904);
      const time = iso.slice(11, iso.slice(17, 19) === "00" ? 16 : 19);
      if (!hasDate) return time;
      const date = iso.slice(0, code.includes("d") ? 10 : code.includes("m") ? 7 : 4);
      return hasTime && time !== "00:00" ? `${date} ${time}` : date;
    }
    if (/^00+$/.test(code) && Number.isInteger(value) && value >= 0)
      return String(value).padStart(code.length, "0");
    // Excel shows 15 digits; beyond them is the noise of binary fractions.
    return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  };
}
