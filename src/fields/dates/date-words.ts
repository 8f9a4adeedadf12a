import { romanValue } from "../roman.ts";

// English, German, French, Italian, Spanish, Dutch and Latin, in the form that `plainWords` gives.

/** Lower case without accents; dashes other than the hyphen become an en dash. */
export function plainWords(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[‐‑−]/g, "-")
    .replace(/[‒—―]/g, "–")
    .replace(/[‘’]/g, "'")
    .trim();
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const MONTH_NAMES = [
  "january januar janner jaenner jenner hartung eismond janvier gennaio enero januari januarius januarii januario ianuarius ianuarii jany",
  "february februar feber hornung fevrier febbraio febrero februari februarius februarii februario feby",
  "march marz maerz merz mertz lenzing lenzmonat mars marzo maart mrt mrz martius martii martio",
  "april ostermond ostermonat avril aprile abril aprilis aprili",
  "may mai wonnemond wonnemonat maggio mayo mei maius maii maji maio majus",
  "june juni juny brachet brachmonat juin giugno junio junius junii iunius iunii",
  "july juli heuet heumonat juillet luglio julio julius julii iulius iulii",
  "august ernting erntemonat augstmonat aout agosto augustus augusti augusto",
  "september scheiding herbstmonat septembre settembre septiembre setiembre septembris sepbr",
  "october oktober gilbhart weinmonat octobre ottobre octubre octobris octbr oktbr",
  "november nebelung wintermonat novembre noviembre novembris novbr",
  "december dezember julmond christmonat decembre dicembre diciembre decembris decbr dezbr",
];

/** Month numbers by name and by every abbreviation of three letters or more that names one month only. */
export const MONTHS = new Map<string, number>();
const shared = new Set<string>();
MONTH_NAMES.forEach((names, index) => {
  for (const name of words(names)) {
    // The old German names are never cut short, and their beginnings are everyday words.
    const poetic = /mond|monat|ung$|ing$|et$|hart/.test(name) && !/^(?:juillet|hornung)$/.test(name);
    for (let length = poetic ? name.length : 3; length <= name.length; length++) {
      const short = name.slice(0, length);
      if ((MONTHS.get(short) ?? index + 1) !== index + 1) shared.add(short);
      MONTHS.set(short, index + 1);
    }
  }
});
for (const short of shared) MONTHS.delete(short);

/** Weekdays, articles and the like, which say nothing that the numbers do not. */
export const FILLERS =
  words(`monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
  montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag mo di mi do fr sa so
  lundi mardi mercredi jeudi vendredi samedi dimanche lun mer jeu ven sam dim
  lunedi martedi mercoledi giovedi venerdi sabato domenica gio sab dom
  lunes martes miercoles jueves viernes sabado domingo mie jue vie
  maandag dinsdag woensdag donderdag vrijdag zaterdag zondag ma wo vr za zo
  the of on in day year this dated from between den der dem des d am im vom von zwischen jahr jahre jahres
  le ce en du entre an l il li lo dal del dell nel el de desde dia ano op van het
  die anno domini mensis mense ao ad`);

export const RANGE_WORDS = words("to till until through thru bis zum au a al hasta tot and und et y");

/** These change the meaning of a date, so they are never passed over as if they named a place. */
export const QUALIFIERS =
  words(`before after about around circa ca c approx not since by early mid late end or probably
  spring summer autumn fall winter vor nach um etwa gegen seit ab nicht anfang mitte ende oder
  fruhjahr fruhling sommer herbst avant apres vers depuis debut fin prima dopo verso antes despues hacia
  voor na rond omstreeks ante post kal kalendas kalendis id idus idibus non nonas nonis pridie no nr vol page`);

const ORDINAL_NAMES = [
  "first erste premier primo primero eerste",
  "second zweite",
  "third dritte",
  "fourth vierte",
  "fifth funfte",
  "sixth sechste",
  "seventh siebte siebente",
  "eighth achte",
  "ninth neunte",
  "tenth zehnte",
  "eleventh elfte",
  "twelfth zwolfte",
  "thirteenth dreizehnte",
  "fourteenth vierzehnte",
  "fifteenth funfzehnte",
  "sixteenth sechzehnte",
  "seventeenth siebzehnte",
  "eighteenth achtzehnte",
  "nineteenth neunzehnte",
  "twentieth zwanzigste",
];
const ORDINALS = new Map(
  ORDINAL_NAMES.flatMap((names, index) => [...words(names)].map((name) => [name, index + 1] as const)),
);

/** The day that a word such as "third" or "dritten" names. */
export function ordinalDay(word: string): number | undefined {
  return ORDINALS.get(word.replace(/te[nrm]$/, "te"));
}

const ROMAN = /^m{0,2}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})$/;

export function romanNumber(word: string): number | undefined {
  return ROMAN.test(word) ? romanValue(word) : undefined;
}
