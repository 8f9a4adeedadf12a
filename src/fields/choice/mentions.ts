import { AFTER, BEFORE, BY_POSITION, JOINER, LETTER } from "./cues.ts";
import { CYRILLIC_ORDER, LETTER_NAMES } from "./vocabulary.ts";

export type Options = Record<string, string>;

/** A place where a reply names an option, or a list of them. */
export interface Mention {
  letters: string[];
  start: number;
  /** After the letter, and after the option's text if that is quoted with it. */
  end: number;
  /** The letter and its text stand together. */
  quoted: boolean;
  /** Lower case, or a run such as "AC": a choice only where the reply says so. */
  faint: boolean;
  /** "A or C". */
  hedged: boolean;
}

/** In the middle of a reply, "the first option" is seldom an answer and often a step in the reasoning. */
const OPENING_LENGTH = 200;
const CLOSING_LENGTH = 60;

const FOREIGN = new Map(
  Object.entries(LETTER_NAMES).flatMap(([letter, names]) => names.map((name) => [name, letter] as const)),
);
const LATIN = "\\b(?:[A-Z]{1,5}|[b-z]|a(?! [a-z]{3}))\\b";
const LATIN_ONLY = new RegExp(LATIN, "g");
// Arabic joins "and" to the letter that follows.
const ANY_SCRIPT = new RegExp(
  `${LATIN}|(?<=(?<![${LETTER}])و?)(?:${[...FOREIGN.keys()].join("|")}|[абвгд](?=[).»]|$))(?![${LETTER}])`,
  "g",
);
/** The letter is part of something else: "C'est", "B.C.", "A-level", "20°C", "Aún". */
const ATTACHED =
  /(?<=[À-ÖØ-öø-ÿ°\\]|\w['’]|\b[A-Za-z]\.).|.(?:[À-ÖØ-öø-ÿ]|['’][A-Za-zÀ-ÿ]|\.[A-Z]\.|-[a-z]{2}| ?= ?\d)/y;

function lettersOf(written: string, options: Options, alphabetical: boolean): string[] {
  const upper = written.toUpperCase();
  const counted = alphabetical ? "ABCDE"[CYRILLIC_ORDER.indexOf(upper)] : undefined;
  const letters = [...(counted ?? FOREIGN.get(upper) ?? upper)];
  const ordered = letters.every(
    (letter, at) => Object.hasOwn(options, letter) && letter > (letters[at - 1] ?? ""),
  );
  return ordered ? letters : [];
}

/** Where the option's own text ends, if it follows its letter. */
function endOfQuotation(text: string, at: number, option: string): number | undefined {
  const wanted = option
    .trim()
    .replace(/[.。]$/, "")
    .toLowerCase();
  const from = at + (/^[ *.):,、\]—–-]{1,5}["“«(]?/.exec(text.slice(at, at + 6))?.[0].length ?? 0);
  const end = from + wanted.length;
  // In "A price ceiling is..." the letter is an article.
  const isArticle = /^A [a-z]$/.test(text.slice(at - 1, from + 1)) && BEFORE.sentenceStart(text, at - 1);
  const quoted = from > at && wanted !== "" && !isArticle && text.slice(from, end).toLowerCase() === wanted;
  return quoted && !/\w/.test(text.charAt(end)) ? end : undefined;
}

function singleMentions(text: string, options: Options): Mention[] {
  const foreign = /[\u0400-\u06ff]/.test(text);
  const alphabetical = foreign && /(?<![А-я])[БГ](?![А-я])/.test(text);
  const mentions: Mention[] = [];
  for (const { 0: written, index: start } of text.matchAll(foreign ? ANY_SCRIPT : LATIN_ONLY)) {
    const bare = start + written.length;
    const isThird = written === "В" && endOfQuotation(text, bare, options.C ?? "") !== undefined;
    const letters = lettersOf(written, options, alphabetical || isThird);
    if (!letters[0] || start < (mentions.at(-1)?.end ?? 0)) continue;
    const quotation = endOfQuotation(text, bare, options[letters[0]] ?? "");
    ATTACHED.lastIndex = start;
    if (quotation === undefined && ATTACHED.test(text)) continue;
    const lower = written !== written.toUpperCase();
    // "A decrease in price", "A partir de", "В центре": words, and not letters.
    const maybeWord = /^[AIАВС]$/.test(written) && BEFORE.sentenceStart(text, start);
    if ((lower || maybeWord) && quotation === undefined && AFTER.word(text, bare)) continue;
    // Capitals such as ACD may be an option's text: the name of an area, say.
    if (letters.length > 1 && Object.values(options).some((option) => option.includes(written))) continue;
    const faint = lower || letters.length > 1;
    mentions.push({
      letters,
      start,
      end: quotation ?? bare,
      quoted: quotation !== undefined,
      faint,
      hedged: false,
    });
  }
  return mentions;
}

/** The options that a text names by letter, with "A, B and D" as one mention. */
export function letterMentions(text: string, options: Options): Mention[] {
  const mentions: Mention[] = [];
  let listStart = 0;
  const singles = singleMentions(text, options);
  for (const [at, next] of singles.entries()) {
    const last = mentions.at(-1);
    const joiner = last && next.start - last.end < 24 ? JOINER.exec(text.slice(last.end, next.start)) : null;
    if (last && joiner) {
      // In "The answer is A, B is wrong" a new clause begins.
      const listGoesOn = JOINER.test(text.slice(next.end, singles[at + 1]?.start ?? next.end));
      const plainComma = !joiner[1] && !joiner[2] && !listGoesOn && !AFTER.ends(text, next.end);
      const newClause = (plainComma || AFTER.rejected(text, next.end)) && BEFORE.stated(text, listStart);
      // In "Between B and D, D is better" the list is over.
      const repeats = last.letters.includes(next.letters[0] ?? "");
      if (!newClause && !repeats) {
        last.letters = [...new Set([...last.letters, ...next.letters])].sort();
        last.end = next.end;
        last.hedged ||= Boolean(joiner[1]);
        continue;
      }
    }
    mentions.push({ ...next });
    listStart = next.start;
  }
  // A list of all the options, with more to follow, only repeats the question.
  const all = Math.max(3, Object.keys(options).length);
  return mentions.filter(({ letters, end }) => letters.length < all || end >= text.length - 3);
}

/** The options that a text quotes, or names by position, without their letters. Of "red" and "dark red", the longer counts. */
export function textMentions(text: string, options: Options): Mention[] {
  const lower = text.replaceAll("İ", "I").toLowerCase();
  const inWord = new RegExp(`[${LETTER}\\d]{2}|\\d[.,/]\\d|-\\d`);
  const mentions: Mention[] = [];
  for (const [letter, option] of Object.entries(options)) {
    const wanted = option
      .normalize("NFKC")
      .trim()
      .replace(/[.。]$/, "")
      .toLowerCase();
    if (wanted.length < 2 && !/[\d\u2460-\u9fff]/.test(wanted)) continue;
    for (
      let start = lower.indexOf(wanted);
      start !== -1;
      start = lower.indexOf(wanted, start + wanted.length)
    ) {
      const end = start + wanted.length;
      const [head, tail] = [lower.slice(Math.max(0, start - 2), start + 1), lower.slice(end - 1, end + 2)];
      const cutsIn = start > 0 && (inWord.test(head.slice(-2)) || /\d[.,/]\d/.test(head));
      if (cutsIn || inWord.test(tail.slice(0, 2)) || /\d[.,/]\d/.test(tail)) continue;
      mentions.push({ letters: [letter], start, end, quoted: true, faint: false, hedged: false });
    }
  }
  for (const { letter: position, pattern } of BY_POSITION) {
    const letter = position === "last" ? (Object.keys(options).at(-1) ?? "") : position;
    for (const { 0: phrase, index: start } of Object.hasOwn(options, letter) ? text.matchAll(pattern) : []) {
      if (start > OPENING_LENGTH && start < text.length - CLOSING_LENGTH) continue;
      mentions.push({
        letters: [letter],
        start,
        end: start + phrase.length,
        quoted: true,
        faint: false,
        hedged: false,
      });
    }
  }
  let covered = 0;
  return mentions
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ end }) => {
      const inside = end <= covered;
      covered = Math.max(covered, end);
      return !inside;
    });
}
