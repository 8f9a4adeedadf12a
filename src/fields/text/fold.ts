import type { Field, Ignorable } from "../field.ts";

/** Byte-order and direction marks, which nobody reading the text can see. */
const INVISIBLE = /[\ufeff\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]/g;
const NEEDS_CLEANING = /[^\t\n -\u02ff]/;
const HYPHEN_AT_LINE_END = /(?<=[\p{L}\p{M}]) ?[-\u2010\u2011\u00ad⸗¬=][ \t]*\n\s*(?=\p{L})|\u00ad/gu;
const COMPOUND_AT_LINE_END = /(?<=\p{Ll}[-\u2010\u2011⸗=])[ \t]*\n\s*(?=\p{Lu})/gu;
// Latin, Greek and Cyrillic accents, Hebrew points and Arabic vowel signs. Indic vowel marks are letters.
const ACCENTS = /(?=\p{M})[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u0591-\u05c7\u064b-\u065f]/gu;
const BRACKETS = /([([（])|([)\]）])|[^()[\]（）]+/g;
const STROKED: Record<string, string> = { ø: "o", Ø: "O", ł: "l", Ł: "L", đ: "d", Đ: "D" };

export type Fold = (text: string) => string;

/** What every comparison starts from. NFKC would turn long s into s, which editors care about. */
export function clean(text: string): string {
  if (!NEEDS_CLEANING.test(text)) return text.trim();
  return text.replace(INVISIBLE, "").replace(/\r\n?/g, "\n").normalize("NFC").trim();
}

export function collapseSpaces(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** Drops spaces, except one between digits: shelfmark `1 23` is not `12 3`. */
export function dropSpaces(text: string): string {
  return collapseSpaces(text).replace(/(?<!\d) | (?!\d)/g, "");
}

/** Replaces the one or more spaces and line breaks around each line break. */
function joinLines(text: string): string {
  return text.replace(/\s{2,}|\n/g, (gap) => (gap.includes("\n") ? " " : gap));
}

/** Before a capital the hyphen belongs to the word, as in Basel-Stadt, and stays. */
function joinHyphenated(text: string): string {
  return text.replace(COMPOUND_AT_LINE_END, "").replace(HYPHEN_AT_LINE_END, "");
}

function dropAccents(text: string): string {
  const bare = text.normalize("NFD").replace(ACCENTS, "").normalize("NFC");
  return bare.replace(/[øØłŁđĐ]/g, (letter) => STROKED[letter] ?? letter);
}

function dropPunctuation(text: string): string {
  return text.replace(/\p{P}+/gu, "").replace(/ {2,}/g, " ");
}

/** Takes out what stands in round or square brackets, as deep as they go. A bracket with no partner stays. */
function dropBracketed(text: string): string {
  const kept: string[] = [];
  const starts: number[] = [];
  for (const { 0: piece, 1: opens, 2: closes, index } of text.matchAll(BRACKETS)) {
    const start = closes ? starts.pop() : undefined;
    if (opens) starts.push(kept.length);
    if (start === undefined) kept.push(piece);
    else {
      kept.length = start;
      // A note takes the space before it along, unless a word goes on after it, as in "a [w]ord".
      const isInWord = /^[\p{L}\p{N}([]/u.test(text.slice(index + 1, index + 3));
      if (!isInWord && kept.at(-1)?.endsWith(" ")) kept.push(kept.pop()?.slice(0, -1) ?? "");
    }
  }
  return kept.join("");
}

/** Lower-case text with one form of each quotation mark and dash, and single spaces. */
export function plainText(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]|['`]/.test(lower)) return collapseSpaces(lower);
  return collapseSpaces(
    lower
      .replace(/[\u00ad\u200b]/g, "")
      .replace(/['‘’‚‛‹›`´ʼ′“”„‟«»″]/g, '"')
      .replace(/[\u2010-\u2015\u2212⸗]/g, "-")
      .replaceAll("…", "...")
      .replaceAll("ß", "ss")
      .replaceAll("ς", "σ"),
  );
}

/** Equal for texts that differ only in case, spacing and the style of quotes and dashes. */
export function textKey(text: string): string {
  return dropSpaces(plainText(clean(text)));
}

function equating(field: Field, ignoreCase: boolean): Fold | undefined {
  const spell = (text: string): string => (ignoreCase ? text.toLowerCase() : text).normalize("NFC");
  const pairs = Object.entries(field.equate ?? {}).map(([from, to]) => [spell(from), spell(to)] as const);
  if (pairs.length === 0) return undefined;
  // What is already written out stays: with `m: male`, neither "male" nor "female" grows.
  const kept = [...pairs.map(([, to]) => to), ...(field.values ?? []).map(spell)];
  const table = new Map([...kept.map((text) => [text, text] as const), ...pairs]);
  const longestFirst = [...table.keys()].filter((text) => text !== "").sort((a, b) => b.length - a.length);
  const any = new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
  return (text) => text.replace(any, (found) => table.get(found) ?? found);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Applies a field's `ignore` and `equate`, and what its type `always` ignores, to cleaned text. */
export function foldFor(field: Field, always: Ignorable[] = []): Fold {
  const ignored = new Set([...always, ...(field.ignore ?? [])]);
  const when = (what: Ignorable, fold: Fold): Fold | undefined => (ignored.has(what) ? fold : undefined);
  const steps = [
    when("brackets", dropBracketed),
    when("hyphenation", joinHyphenated),
    when("line breaks", joinLines),
    when("case", (text) => text.toLowerCase()),
    equating(field, ignored.has("case")),
    when("diacritics", dropAccents),
    when("punctuation", dropPunctuation),
    when("spacing", (text) => text.replace(/\s+/g, "")),
  ].filter((step) => step !== undefined);
  return (text) => steps.reduce((folded, step) => step(folded), text).trim();
}
