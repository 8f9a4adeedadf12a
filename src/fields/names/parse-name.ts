import {
  FEMALE_TITLES,
  GENERATIONS,
  INSTITUTION,
  LEGAL_FORMS,
  MALE_TITLES,
  PARTICLES,
  RANKS,
  TITLES,
} from "./name-words.ts";

export interface Word {
  /** Müller as "muller". */
  bare: string;
  /** Müller as "mueller". */
  spelt: string;
  abbreviated: boolean;
  /** A hyphen ties it to the word before. */
  tied: boolean;
}

/** One way to divide a name. It is `usual` if a comma says so or the surname is where one expects it. */
export interface Division {
  surname: Word[];
  given: Word[];
  usual: boolean;
  /** Only the first half of a double surname. */
  halved?: boolean;
}

export interface Name {
  words: Word[];
  divisions: Division[];
  firm: boolean;
  sex: "male" | "female" | undefined;
  generation: string | undefined;
}

/** Anything longer is a sentence, and is compared word for word. */
const MAX_WORDS = 12;
const LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };
const unaccented = (text: string): string => text.replace(/[\u0300-\u036f]/g, "");

function wordsOf(text: string): Word[] {
  const words = Array.from(
    text.matchAll(/(- ?)?([\p{L}\p{M}\p{N}]+)(\.)?/gu),
    ([, hyphen, word = "", dot]) => {
      const bare = unaccented(word);
      return {
        bare,
        spelt: unaccented(word.replace(/([aou])[\u0308\u0364]/g, "$1e")),
        abbreviated: dot !== undefined || /^[a-zа-я]$/.test(bare),
        tied: hyphen !== undefined,
      };
    },
  );
  // In "Vischer-von Planta" the hyphen reaches across the particle.
  for (const [at, word] of words.entries()) {
    const previous = words[at - 1];
    if (previous?.tied && PARTICLES.has(previous.bare)) word.tied = true;
  }
  return words;
}

function tidied(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[ßæœøłđı]/g, (letter) => LETTERS[letter] ?? letter)
    .replace(/[‐‑–—]/g, "-")
    .replace(/[(,] ?\d{4} ?- ?(?:\d{4})?\)?/g, "")
    .replace(/\b(?:h\. ?c\.|ph\. ?d\.|d['’])/g, " ")
    .replace(/[<>[\]'’]/g, "")
    .replace(/&/g, " and ")
    .replace(/(?<=\p{L}{3}[ ,-]{1,3})(?:a\. ?-?g|g\. ?m\. ?b\. ?h)\b\.?(?= ?$)/u, "ag")
    .replace(/(?<=\p{L}{3} )(?:s\. ?a|n\. ?v)\b\.?(?= ?$)/u, "sa");
}

const isTitle = ({ bare }: Word): boolean =>
  TITLES.has(bare) || MALE_TITLES.has(bare) || FEMALE_TITLES.has(bare);

/** `words` less those that `drop` picks, unless nothing would be left: Herr and Le are surnames too. */
function without(words: Word[], drop: (word: Word, at: number) => boolean): Word[] {
  const kept = words.filter((word, at) => !drop(word, at));
  return kept.length > 0 ? kept : words;
}

function withoutRank(words: Word[]): Word[] {
  const first = words.findIndex(({ bare }) => !RANKS.has(bare));
  return first > 0 ? words.slice(first) : words;
}

function divide(words: Word[]): Division[] {
  const divisions: Division[] = [];
  const lastGroup = words.findLastIndex(({ tied }, at) => at === 0 || !tied);
  for (let at = 0; at < words.length; at++) {
    if (at > 0 && words[at]?.tied) continue;
    const [head, tail] = [words.slice(0, at), words.slice(at)];
    const initialsLast = tail.every(({ abbreviated }) => abbreviated);
    divisions.push({ given: head, surname: tail, usual: at === lastGroup && !initialsLast });
    if (at > 0) divisions.push({ surname: head, given: tail, usual: initialsLast });
  }
  return divisions;
}

/** The name before the comma in "Dr. Max Vischer, Advokat, Basel", if that is plainly a whole name. */
export function beforeAddress(name: string): string | undefined {
  const [head = "", next] = name.split(",", 2);
  if (next === undefined) return undefined;
  const words = wordsOf(tidied(head));
  const own = words.filter((word) => !isTitle(word) && !PARTICLES.has(word.bare) && !word.tied);
  const office = wordsOf(tidied(next)).some((word) => isTitle(word) || INSTITUTION.test(word.bare));
  return own.length > 1 && (office || words.some((word) => word.abbreviated || isTitle(word)))
    ? head
    : undefined;
}

export function parseName(name: string): Name {
  const parts = tidied(name).split(",").map(wordsOf);
  const all = parts.flat();
  const firm =
    all.length > MAX_WORDS ||
    all.some(({ bare }, at) => INSTITUTION.test(bare) || (at > 0 && LEGAL_FORMS.has(bare)));
  if (firm) {
    const words = without(
      all,
      (word) => LEGAL_FORMS.has(word.bare) || PARTICLES.has(word.bare) || isTitle(word),
    );
    return { words, divisions: [], firm, sex: undefined, generation: undefined };
  }
  const suffix = all.find(({ bare }, at) => at > 0 && GENERATIONS.has(bare));
  const isParticle = (word: Word): boolean => PARTICLES.has(word.bare);
  const named = without(all, (word) => word === suffix || isTitle(word));
  const kept = without(named, isParticle);
  const [surname = [], given] = parts
    .map((part) => part.filter((word) => kept.includes(word)))
    .filter((part) => part.length > 0);
  const words = given ? [...withoutRank(surname), ...withoutRank(given)] : withoutRank(surname);
  const divisions = given
    ? [{ surname: withoutRank(surname), given: withoutRank(given), usual: true }]
    : divide(words);
  // "Graf Hans" may be Hans Graf; "M." may be Monsieur, and "v." von.
  if (!given && words !== surname) divisions.push(...divide(surname));
  if (!given && words.length > 1 && words[0]?.bare === "m") divisions.push(...divide(words.slice(1)));
  if (!given && words.at(-2)?.bare === "v") divisions.push(...divide(words.toSpliced(-2, 1)));
  // "Vonder Mühll" and "La Roche" are also written as one word.
  const particles = named.filter((word) => !kept.includes(word));
  for (const { surname: family, ...rest } of particles.length > 0 ? [...divisions] : []) {
    divisions.push({ ...rest, surname: [...particles, ...family] });
  }
  // Paul Christ-Wackernagel, who added his wife's name to his own, is also Paul Christ.
  for (const { surname: family, given: first, usual } of [...divisions]) {
    if (usual && first.length > 0 && family[1]?.tied) {
      divisions.push({ surname: family.slice(0, 1), given: first, usual, halved: true });
    }
  }
  const titled = (titles: Set<string>): boolean =>
    all.some((word) => titles.has(word.bare) && !kept.includes(word));
  const sex = titled(FEMALE_TITLES) ? "female" : titled(MALE_TITLES) ? "male" : undefined;
  return { words, divisions, firm, sex, generation: GENERATIONS.get(suffix?.bare ?? "") };
}
