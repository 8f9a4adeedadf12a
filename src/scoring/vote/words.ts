import { asUnits, editDistance } from "../../fields/text/distance.ts";
import type { Fold } from "../../fields/text/fold.ts";
import { UNSPACED } from "../../fields/text/segments.ts";
import { alignUnits } from "../align-characters.ts";
import { type Likeness, plurality } from "./plurality.ts";

interface Word {
  /** The spacing before it. */
  space: string;
  text: string;
  key: string;
}

/** In scripts written without spaces, each character is a word. */
const WORD = new RegExp(`(\\s*)(${UNSPACED.source}\\p{M}*|(?:(?!${UNSPACED.source})\\S){1,5000})`, "gu");

const BY_EDITS: Likeness<{ key: string }> = {
  similarity: (a, b) => 1 - editDistance(a.key, b.key) / Math.max(a.key.length, b.key.length),
  agreeFrom: 1,
};
const BY_IDENTITY: Likeness<{ key: string }> = { similarity: () => 0, agreeFrom: 1 };

const spell = (words: Word[]): string => words.map(({ space, text }) => space + text).join("");

export function wordsIn(text: string, fold: Fold): Word[] {
  return Array.from(text.matchAll(WORD), ({ 1: space = "", 2: word = "", index }) => ({
    space: index === 0 && !UNSPACED.test(word) ? " " : space,
    text: word,
    key: fold(word),
  }));
}

/** For each word of `guide`, where the words of `other` that stand for it start and end: one word or none. */
export function counterparts(guide: Word[], other: Word[]): [start: number, end: number][] {
  const found: [number, number][] = [];
  const keys = (words: Word[]): string[] => words.map(({ key }) => key);
  let at = 0;
  alignUnits(...asUnits(keys(guide), keys(other)), (kind, length) => {
    if (kind === "invented") at += length;
    else for (let left = length; left > 0; left--) found.push([at, kind === "missed" ? at : ++at]);
  });
  return found;
}

/**
 * Votes on texts word by word. The most central text guides: its words that a majority shares stand, and
 * each stretch between them is voted on in the same way. So a word that one member splits in two is
 * never half replaced. `support` is the mean number of members behind a word.
 */
export function voteOnWords(texts: string[], fold: Fold): { text: string; support: number } {
  const voted: Word[] = [];
  let [backing, places] = [0, 0];

  function settle(stretches: Word[][]): void {
    if (stretches.every((words) => words.length === 0)) return;
    const readings = stretches.map((words) => ({ key: fold(spell(words).trim()) }));
    const { winner, agreeing } = plurality(readings, BY_EDITS);
    const guide = stretches[winner] ?? [];
    const isOpen = agreeing.length < stretches.length && guide.length > 0;
    if (isOpen && settleAround(guide, stretches)) return;
    for (const word of guide) voted.push(word);
    // Words that were voted out are a disagreement too.
    const length = guide.length || Math.max(...stretches.map((words) => words.length));
    backing += agreeing.length * length;
    places += length;
  }

  /** False if a majority shares no word of the guide. */
  function settleAround(guide: Word[], stretches: Word[][]): boolean {
    const members = stretches.map((words) => ({ words, spans: counterparts(guide, words), done: 0 }));
    const before = voted.length;
    guide.forEach((word, at) => {
      const sharing = members
        .flatMap(({ words, spans }) => words.slice(...(spans[at] ?? [0, 0])))
        .filter(({ key }) => key === word.key);
      if (sharing.length * 2 <= members.length) return;
      settle(members.map(({ words, spans, done }) => words.slice(done, spans[at]?.[0])));
      for (const member of members) member.done = member.spans[at]?.[1] ?? 0;
      const spaces = sharing.map(({ space }) => ({ key: space }));
      voted.push(sharing[plurality(spaces, BY_IDENTITY).winner] ?? word);
      backing += sharing.length;
      places++;
    });
    if (voted.length === before) return false;
    settle(members.map(({ words, done }) => words.slice(done)));
    return true;
  }

  settle(texts.map((text) => wordsIn(text, fold)));
  return { text: spell(voted).trim(), support: places === 0 ? texts.length : backing / places };
}
