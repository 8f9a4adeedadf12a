import { LAST, ORDINALS, VOCABULARY } from "./vocabulary.ts";

/** Letters of the scripts that put spaces between words. */
export const LETTER = "a-zA-ZÀ-ÖØ-öø-ÿЁёА-я\\u0621-\\u064a";
const EDGE = `(?:(?<![${LETTER}])|(?![${LETTER}]))`;

function anyOf(words: string): string {
  // Arabic joins "and" and "so" to the next word.
  return `(?:${EDGE}[وف]?(?:${words.replaceAll("*", `[a-zà-ÿа-яё\\u0621-\\u064a]*`)})${EDGE})`;
}

const any = (...kinds: (keyof typeof VOCABULARY)[]): string =>
  anyOf(kinds.flatMap((kind) => VOCABULARY[kind]).join("|"));

/** For each letter, the phrases that name its option by position. */
export const BY_POSITION = Object.entries({ ...ORDINALS, last: LAST }).map(([letter, words]) => ({
  letter,
  pattern: new RegExp(
    `${anyOf(words)}(?: ?${any("option", "answer")}| one\\b|(?=[.。]?$))|${any("option", "answer")} ${anyOf(words)}`,
    "gi",
  ),
}));

/** A test of what stands just before or after a position. */
export type Cue = (text: string, at: number) => boolean;

function after(source: string): Cue {
  const pattern = new RegExp(source, "iy");
  return (text, at) => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
}
const before = (source: string): Cue => after(`(?<=${source})`);

/** A long cue is slow to fail, so it is tried only where a word that it needs stands within reach. */
function needing(word: string, reach: number, cue: Cue): Cue {
  const pattern = new RegExp(word, "i");
  return (text, at) => pattern.test(text.slice(Math.max(0, at - reach), at)) && cue(text, at);
}

const OPEN = `[ *_"'«“「(\\[【{$\`]{0,6}`;
const CLOSE = `[ *_"'»”」)\\]】}$\`]{0,6}`;
const GAP = `[\\s*_"'«»“”「()\\[\\]【】{}$\`#>\\\\]{0,10}`;
const MARK = "[:=—–→-]";
const SENTENCE = "[^.!?。؟\\n]";
const CLAUSE = "[^.!?。؟\\n,;،]";
const upTo = (most: number, word: string): string => `(?:${word} ?){0,${most}}`;
const LEAD = `${GAP}(?:${any("filler", "option")}${GAP}){0,4}`;
const LINK = `(?:${any("is")}(?:${CLOSE}${MARK})?|${MARK})`;
/** Once "the answer is C" has been said, the rest of the sentence explains it. */
const UNANSWERED = `(?:(?!\\b[A-E]\\b(?<=${LINK}[ *(]{0,3}.)(?<!a(?= [a-z])))${SENTENCE})`;
const TRAIL = `(?:${CLOSE}\\([^()\\n]{1,80}\\))?${CLOSE}(?:(?:${MARK}|,) ?)?${upTo(6, `${any("filler", "is", "option", "answer")},?`)}[*]{0,2}`;
const NEGATED = `${upTo(2, any("not"))}${upTo(3, any("filler", "is", "choose"))}`;

export const BEFORE = {
  bracket: needing(
    "[[{>]",
    40,
    before(`(?:\\[\\[|\\\\boxed\\{(?:\\\\[a-z]{1,8}\\{)?|<answer>|begin_of_box\\|>)${LEAD}`),
  ),
  stated: before(
    `(?:${any("answer")}(?:${UNANSWERED}{0,70}${LINK}| ?${any("right")})?|${any("right")}(?:${CLAUSE}{0,50}${LINK}| ?${any("option")})|${any("fits")} ?(?:${any("option")}|(?:${any("right", "filler")} ?){0,3}${LINK})|${any("choose")}${MARK}?|(?:^|[\\n{"*])${any("option")}${CLOSE}:)${LEAD}`,
  ),
  concluded: before(`(?:${any("so")}[,،]?|${LINK}|${any("right", "fits")})${LEAD}`),
  rejected: needing(
    any("not", "discard", "wrong"),
    45,
    before(
      `(?:${any("not")} ?${NEGATED}(?:${any("right", "answer", "option")} ?${upTo(2, any("is"))})?|${any("discard")}|${any("wrong")} ?${any("answer", "option")} ?${LINK}?)[ *(]{0,3}${upTo(3, any("filler", "option"))}${OPEN}`,
    ),
  ),
  /** "Answer B", with no verb or colon between, may merely name an option. */
  apposed: before(`${any("answer")} `),
  supposed: needing(
    any("supposing"),
    110,
    before(`${any("supposing")}${CLAUSE}{0,60}(?:[,،]${CLAUSE}{0,20}${any("would")}${CLAUSE}{0,20})?`),
  ),
  conditional: needing(any("condition"), 130, before(`${any("condition")}[^.!?。؟;\\n]{0,120}`)),
  /** In a clause that concedes something or gives a reason. */
  aside: before(`${any("supposing", "continues")}${CLAUSE}{0,60}`),
  named: before(`(?:${any("option", "answer")} ?${OPEN}|\\(|\\*\\*)`),
  label: before(`${any("label")} ?\\(?`),
  sentenceStart: before(`(?:^|[.!?:\\n"«“—])[ *_>#-]{0,6}`),
  lineStart: before(
    `(?:^|\\n)[ \\t*_>#•-]{0,8}(?:\\d\\. )?(?:${any("option")} ?)?${OPEN}|[.。] ?${any("option")} ?|。(?=[A-E]\\.)`,
  ),
};

export const AFTER = {
  affirmed: after(
    `${TRAIL}(?:${any("right", "fits")}|[✓✔✅])|${CLOSE}${any("is")} ?${upTo(2, any("filler"))}${any("answer")}| it is[.!]`,
  ),
  rejected: after(
    `${TRAIL}(?:${any("wrong", "not")}|[✗✘❌])|项?${CLAUSE}{0,12}(?:错误|不符|不正确|不一致|不成立)`,
  ),
  conditional: after(
    `${CLAUSE}{0,30}(?:\\?|${any("supposing")})|${CLAUSE}{0,30}, ?(?:but|pero|mais|但|لكن|но) `,
  ),
  /** Chinese puts a subject's verdict after a short phrase. */
  agrees: after(`项?,?[与和跟]${CLAUSE}{0,8}${any("right")}`),
  also: after(`${CLAUSE}{0,25}${any("also")}`),
  named: after(`${CLOSE}${any("option")}`),
  subject: after(`${CLOSE}${any("is")} `),
  ends: after(`${CLOSE}(?:$|[\\n.,;:!。،)\\]—–-]|${any("continues")})`),
  heading: after(`[*]{0,2}(?:[.):、\\]\\n]|$| ?[—–(-]|选?项)`),
  word: after(
    ` (?!${any("is", "and", "or", "continues", "fits", "right", "wrong", "not")}|(?:seems|appears|would|does|can|looks) )[${LETTER}\\d]`,
  ),
};

/** What joins the letters of a list. Group 1 is "or"; group 2 is "and". */
export const JOINER = new RegExp(
  `^(?!.*\\bi (?:think|believe))${CLOSE}项?(?:[,،]? ?(?:(${any("or")}|/)|(${any("and")}|[&+、])) ?|[,،] ?)${upTo(2, any("filler", "option"))}${OPEN}$`,
  "i",
);

export const ANYWHERE = {
  correction: new RegExp(any("correction"), "i"),
  condition: new RegExp(any("condition"), "i"),
  contrast: new RegExp(any("contrast"), "i"),
  concludes: new RegExp(any("so", "answer"), "i"),
  declines: new RegExp(any("declines"), "i"),
  against: new RegExp(
    `${any("wrong")}|${any("not")} ?${NEGATED}${any("right", "fits")}|[✗✘❌]|[:—–-] ${any("not")}[.,]`,
    "i",
  ),
  inFavour: new RegExp(`${any("right", "fits")}|[✓✔✅]`, "i"),
};
