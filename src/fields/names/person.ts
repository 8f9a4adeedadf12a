import { LRUCache } from "lru-cache";
import { beforeAddress, type Division, type Name, parseName, type Word } from "./parse-name.ts";

const names = new LRUCache<string, [Name, ...Name[]]>({
  maxSize: 500_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: (text) => {
    const head = beforeAddress(text);
    return head === undefined ? [parseName(text)] : [parseName(text), parseName(head)];
  },
});

const run = (words: Word[], form: "bare" | "spelt"): string => words.map((word) => word[form]).join("");

/** The same letters, however they are spaced or hyphenated. */
function sameLetters(a: Word[], b: Word[]): boolean {
  return run(a, "bare") === run(b, "bare") || run(a, "spelt") === run(b, "spelt");
}

/** "Rud." for Rudolf, and contractions such as "Wm." or "Chas." that keep the first and last letter. */
function abbreviates(short: Word, full: Word): boolean {
  if (!short.abbreviated) return false;
  if (full.bare.startsWith(short.bare) || full.spelt.startsWith(short.spelt)) return true;
  if (full.abbreviated || short.bare[0] !== full.bare[0] || short.bare.at(-1) !== full.bare.at(-1))
    return false;
  let at = 0;
  for (const letter of full.bare) if (letter === short.bare[at]) at += 1;
  return at === short.bare.length;
}

function sameWord(a: Word, b: Word | undefined): boolean {
  return (
    b !== undefined && (a.bare === b.bare || a.spelt === b.spelt || abbreviates(a, b) || abbreviates(b, a))
  );
}

function sameWords(a: Word[], b: Word[]): boolean {
  return sameLetters(a, b) || (a.length === b.length && a.every((word, at) => sameWord(word, b[at])));
}

/** The first given names agree, and one side only leaves out later ones. */
function omitsMiddleNames(fewer: Word[], more: Word[]): boolean {
  if (!fewer[0] || !sameWord(fewer[0], more[0])) return false;
  let at = 0;
  for (const word of more) if (sameWord(word, fewer[at])) at += 1;
  return at === fewer.length;
}

function agree(a: Division, b: Division): boolean {
  if (!(a.usual || b.usual) || (a.halved && b.halved) || !sameLetters(a.surname, b.surname)) return false;
  if (sameWords(a.given, b.given)) return true;
  return a.usual && b.usual && (omitsMiddleNames(a.given, b.given) || omitsMiddleNames(b.given, a.given));
}

const conflict = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && a !== b;

function sameName(one: Name, other: Name): boolean {
  if (one.words.length === 0 || other.words.length === 0) return false;
  if (conflict(one.sex, other.sex) || conflict(one.generation, other.generation)) return false;
  if (one.firm || other.firm) return sameWords(one.words, other.words);
  return one.divisions.some((left) => other.divisions.some((right) => agree(left, right)));
}

/**
 * Do two names mean one person or firm, whatever their order, initials, titles and particles?
 * A surname alone matches only that surname alone: "Herr Meyer" is "Meyer", but may be any of the
 * Meyers, so he is "Meyer, Hans" only where a benchmark's aliases say so.
 */
export function samePerson(a: string, b: string): boolean {
  return a === b || names.memo(a).some((one) => names.memo(b).some((other) => sameName(one, other)));
}

/** A name's words without titles and particles, sorted: the same for "Dr. Hans Müller" and "Mueller, Hans". */
export function personKey(name: string): string {
  const [{ words, generation }] = names.memo(name);
  if (words.length === 0) return name.trim();
  return [...words.map(({ spelt }) => spelt).sort(), ...(generation ? [generation] : [])].join(" ");
}
