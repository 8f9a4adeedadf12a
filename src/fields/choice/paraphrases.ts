import type { Mention, Options } from "./mentions.ts";

interface Word {
  stem: string;
  start: number;
  end: number;
}

/** Chinese has no spaces, so each character stands for a word. */
const WORD = /\p{sc=Han}|\d+(?:[.,/]\d+)*|(?:(?!\p{sc=Han})\p{L})+/gu;
const CLAUSE = /(?:[^.!?;:,。؟،؛\n]|(?<=\d)[.,](?=\d))+/g;
const SLIGHT =
  /^(?:\P{sc=Han}(?<!\d)|[的了是在和与]|an|the|of|in|on|to|by|is|are|will|and|for|its?|el|l[aoe]s?|una?|une|de[ls]?|du|aux?|en|et|se|на|из|по|في|من|على|إلى)$/u;
/** The share of an option's telling words that a paraphrase has. */
const LEAST_SHARE = 0.75;

/** Without accents, Arabic's joined particles, and endings: Buddhist is Buddhism. */
function stemOf(word: string): string {
  return word
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/^(?:[وف]?[بك]?ال|[وف]?لل|[وب](?=...))(?=..)/, "")
    .replace(
      /(?<=\p{L}{3})(?:(?:ing|ed|e?s|[aeo]s?)|(?:[оеая]м[иу]?|[ыи][мх]и?|[ое]го|[ая]х|ов|[аеиоуыьэюя]{1,2})|(?:ات|[ةا]))$/u,
      "",
    )
    .replace(/(?<=^\p{L}{6}).+/u, "");
}

function wordsOf(text: string, offset = 0): Word[] {
  return Array.from(text.matchAll(WORD))
    .filter(([word]) => !SLIGHT.test(word.toLowerCase()))
    .map(({ 0: word, index }) => ({
      stem: stemOf(word.toLowerCase()),
      start: offset + index,
      end: offset + index + word.length,
    }));
}

/** For each option, the sets of stems that name it: its words but for those that all options have, or a proper name in it. */
function namesOf(options: Options): [letter: string, stems: Set<string>][] {
  const all = Object.entries(options).map(([letter, option]) => {
    const text = option.normalize("NFKC").trim();
    return { letter, text, stems: wordsOf(text).map(({ stem }) => stem) };
  });
  const users = (stem: string): number => all.filter(({ stems }) => stems.includes(stem)).length;
  return all.flatMap(({ letter, text, stems }): [string, Set<string>][] => {
    const telling = new Set(stems.filter((stem) => users(stem) < all.length));
    // One Chinese character turns up anywhere.
    if (telling.size === 0 || (telling.size === 1 && /\p{sc=Han}/u.test([...telling].join()))) return [];
    const proper = wordsOf(text).filter(
      ({ stem, start }) => start > 0 && /\p{Lu}/u.test(text.charAt(start)) && users(stem) === 1,
    );
    const names = [telling, ...proper.map(({ stem }) => new Set([stem]))];
    return names.map((name) => [letter, name]);
  });
}

/** The stretches of `words` in which most of `name` stands close together. */
function stretchesOf(words: Word[], name: Set<string>): (Omit<Word, "stem"> & { fit: number })[] {
  const stretches = [];
  for (let first = 0; first < words.length; first++) {
    if (!name.has(words[first]?.stem ?? "")) continue;
    const near = words.slice(first, first + Math.ceil(name.size * 1.5));
    const last = near.findLastIndex(({ stem }) => name.has(stem));
    const found = new Set(near.map(({ stem }) => stem).filter((stem) => name.has(stem))).size;
    if (found < name.size * LEAST_SHARE) continue;
    stretches.push({ start: near[0]?.start ?? 0, end: near[last]?.end ?? 0, fit: found + found / name.size });
    first += last;
  }
  return stretches;
}

/** `exact`, and the places where a text gives an option in another form or order, or by part of its name. */
export function withParaphrases(text: string, options: Options, exact: Mention[]): Mention[] {
  const names = namesOf(options);
  if (names.length === 0) return exact;
  const taken = new Uint8Array(text.length);
  for (const { start, end } of exact) taken.fill(1, start, end);
  const mentions = [...exact];
  for (const { 0: clause, index } of text.matchAll(CLAUSE)) {
    const words = wordsOf(clause, index);
    const found = names.flatMap(([letter, name]) =>
      stretchesOf(words, name).map((one) => ({ ...one, letter })),
    );
    for (const { letter, start, end } of found.sort((a, b) => b.fit - a.fit)) {
      if (taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      mentions.push({ letters: [letter], start, end, quoted: true, faint: false, hedged: false });
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}
