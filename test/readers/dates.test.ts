import fc from "fast-check";
import { expect, test } from "vitest";
import { readDate } from "../../src/fields/dates/read-date.ts";
import { readTime } from "../../src/fields/dates/read-time.ts";

const cases = (table) =>
  Object.entries(table).flatMap(([meaning, texts]) => texts.split("|").map((text) => [text, meaning]));

test.each(
  cases({
    "1926-02-16":
      "16. II. 1926|16.2.1926|2/16/1926|19260216|1926/2/16|1926-02-16T10:00:00+01:00|Tuesday, February 16th, 1926|the 16th of Feb. 1926|Basel, den 16ten Hornung 1926|Freiburg i. Br., 16. Febr. 1926|Paris, le 16 février 1926|mar. 16 févr. 1926|Roma, li 16 febbraio 1926|16 de febrero de 1926|Den Haag, 16 februari 1926|die XVI Februarii anno MCMXXVI|16-Feb-1926|[16.02.1926]|Frankfurt a. M., 16.2.1926",
    "1780-09-01": "1er 7bre 1780|ersten September 1780|1º settembre 1780",
    "1850-01": "Jänner 1850|1850-01|01/1850|I. 1850|1850-01-00",
    "1900-05-21": "twenty-first of May 1900",
    1926: "1926|Basel, 1926|im Jahre 1926",
    "--02-16": "16 February|Feb 16|16.2.|--02-16",
    "XX26-02-16": "16.2.26|16 Feb '26|2/16/26|XX26-02-16|16-Feb-26",
    "1920-04-03": "03.04.1920",
    "1920-04-03 1920-03-04": "03/04/1920",
    "1997-06-30/1997-07-04": "June 30-4 1997|30 June – 4 July 1997|30.6.-4.7.1997|1997-06-30/1997-07-04",
    "2005-04-04/2005-04-08":
      "April 4-8 2005|4.-8. April 2005|du 4 au 8 avril 2005|April 4 to 8, 2005|4.-8.4.2005",
    "1996-12-29/1997-01-04": "Dec 29 - Jan 4, 1997",
    "--04-04/--04-08": "April 4-8|4-8 April",
    "1926-03/1926-05": "March-May 1926",
    "1914/1918": "1914-18|1914–1918|von 1914 bis 1918",
    "1910/1911 1910-11": "1910/11",
    "": "31 February 1926|31/02/1926|29.2.1900|1926-02-31|1926-13-01|before 1926|ca. 1926|Box 1926|seize février 1926|12|3.5|12-14|May|123456|unknown|",
  }),
)("the date %j is %j", (text, meaning) => expect(readDate(text).join(" ")).toBe(meaning));

test("a stated order settles an ambiguous date", () => {
  expect(readDate("03/04/1920", "mdy")).toEqual(["1920-03-04"]);
  expect(readDate("20/04/03", "ymd")).toEqual(["XX20-04-03"]);
});

test("dates as Intl writes them in six languages are read", () => {
  const formats = ["en-US", "en-GB", "de", "fr", "it", "es", "nl"].flatMap((locale) =>
    ["full", "long", "medium"].map(
      (dateStyle) => new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" }),
    ),
  );
  const days = fc.date({ min: new Date("1600-01-01"), max: new Date("2030-01-01"), noInvalidDate: true });
  const reads = (day, format) => {
    expect(readDate(format.format(day)), format.format(day)).toEqual([day.toISOString().slice(0, 10)]);
  };
  fc.assert(fc.property(days, fc.constantFrom(...formats), reads), { seed: 1, numRuns: 2000 });
});

test("every reading of a date reads as itself", () => {
  const piece = fc.constantFrom(
    "3",
    "12",
    "30",
    "97",
    "1926",
    "1931",
    "May",
    "II",
    "-",
    "/",
    ".",
    " ",
    " to ",
  );
  const stable = (pieces) => {
    for (const date of readDate(pieces.join(""))) expect(readDate(date), pieces.join("")).toEqual([date]);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 7, size: "max" }), stable), { seed: 1, numRuns: 5000 });
});

test.each(
  cases({
    "18:00": "6 pm|6PM|6 p.m.|18 Uhr|18h|6 Uhr abends|a las 6 de la tarde|6 heures de l'après-midi",
    "18:30": "18.30 Uhr|18h30|18 h 30|6.30pm|ore 18:30|18 Uhr 30|1830 hrs|1997-06-30T18:30:00Z",
    "06:00": "6:00|6:00 AM|06:00:00|0600",
    "06:00:15": "6:00:15",
    "12:00": "noon|12 noon|12 pm|Mittag|à midi|mezzogiorno|mediodía",
    "00:00": "midnight|12:00 a.m.|24:00|Mitternacht|minuit|middernacht",
    "18:00/20:00": "6-8 pm|18:00–20:00|von 18 bis 20 Uhr|de 18h à 20h|18:00/20:00",
    "11:00/13:00": "11-1 pm",
    "": "25:00|6:61|6|1926|13 am|soon|6-8",
  }),
)("the time %j is %j", (text, meaning) => expect(readTime(text).join(" ")).toBe(meaning));
