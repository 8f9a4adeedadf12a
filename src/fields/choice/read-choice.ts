import { separateReasoning } from "../../support/reasoning.ts";
import { AFTER, ANYWHERE, BEFORE } from "./cues.ts";
import { letterMentions, type Mention, type Options, textMentions } from "./mentions.ts";
import { withParaphrases } from "./paraphrases.ts";
import { isHeading, STANCE, stanceOf } from "./stance.ts";

export interface Choice {
  /** Sorted; empty if the reply makes no choice. */
  letters: string[];
  /** False where a second reader might well disagree. */
  sure: boolean;
}

interface Weighed extends Mention {
  stance: number;
}

/** A reply up to this long is an answer; a longer one also reasons, and names options in passing. */
const SHORT_REPLY = 200;
const END_TOKENS = /<\|(?!begin_of_box)[^<>]{1,30}\|>|<\/s>|<end_of_turn>|<eos>/g;
const FINAL_MARK = /\[\[([A-Z])\]\][\s.。*]*(?:<[^<>]*>\s*)?$/;
const ANY_MARK = /\[\[|boxed|<answer>|_box/;
const FINISHED = /[.!?。؟"”»)\]*]$/;

function plain(reply: string): string {
  const text = /[^\n -~]/.test(reply)
    ? reply.normalize("NFKC").replace(/[\r\u064b-\u0652\u0640\u200b-\u200f]/g, "")
    : reply;
  const { answer, unclosed } = separateReasoning(text.replace(END_TOKENS, ""));
  return answer.trim() || unclosed.trim();
}

const same = (a: Mention, b: Mention): boolean => a.letters.join() === b.letters.join();

/** "If it is dry, B. If it is wet, A" chooses neither, and any conclusion that follows outweighs both. */
function hedgeCases(text: string, cases: Weighed[]): void {
  const [last] = cases;
  if (!last) return;
  const goesOn = !FINISHED.test(text) && ANYWHERE.condition.test(text.slice(last.end));
  if (goesOn || cases.some((other) => !same(last, other)))
    for (const one of cases) Object.assign(one, { stance: STANCE.concluded, hedged: true });
}

/** The mentions with their stances, last first, as far back as can change the result. */
function weigh(text: string, mentions: Mention[]): Weighed[] {
  let several: boolean | undefined;
  const listed = (): boolean => {
    several ??=
      new Set(mentions.filter((one) => isHeading(text, one)).map(({ letters }) => letters[0])).size > 1;
    return several;
  };
  const firmest = ANY_MARK.test(text) ? STANCE.marked : STANCE.stated;
  const weighed: Weighed[] = [];
  const cases: Weighed[] = [];
  for (const mention of mentions.toReversed()) {
    const stance = stanceOf(text, mention, weighed.at(-1)?.start ?? text.length, listed);
    const one = { ...mention, stance };
    weighed.push(one);
    const isCase =
      stance >= STANCE.concluded && stance < STANCE.marked && BEFORE.conditional(text, one.start);
    if (isCase) cases.push(one);
    else if (stance >= firmest) break;
  }
  hedgeCases(text, cases);
  return weighed.filter(({ stance }) => stance !== STANCE.none);
}

/** The firmest commitment, and of equals the last, unless the reply goes on to take it back. */
function committed(text: string, weighed: Weighed[]): Choice | undefined {
  let best: Weighed | undefined;
  let sure = true;
  let previousEnd = 0;
  for (const next of weighed.toReversed()) {
    // In a list of the options, "no" and "actually" are about the entry before.
    const isEntry = next.stance === STANCE.passing && isHeading(text, next);
    const corrects =
      best !== undefined && !isEntry && ANYWHERE.correction.test(text.slice(previousEnd, next.start));
    previousEnd = next.end;
    if (best && next.stance === STANCE.rejected && same(best, next)) {
      if (corrects || best.stance < STANCE.stated) best = undefined;
      else sure = false;
    } else if (best && corrects && next.stance > STANCE.rejected && AFTER.ends(text, next.end)) {
      [best, sure] = [
        { ...next, stance: Math.max(best.stance, next.stance) },
        next.stance >= STANCE.concluded,
      ];
    } else if (best && next.stance === STANCE.affirmed && !same(best, next) && AFTER.also(text, next.end)) {
      [best, sure] = [{ ...best, letters: [...new Set([...best.letters, ...next.letters])].sort() }, false];
    } else if (
      best?.stance === STANCE.affirmed &&
      next.stance === best.stance &&
      BEFORE.aside(text, next.start)
    ) {
      sure &&= same(best, next);
    } else if (
      next.stance >= (best?.stance ?? STANCE.concluded) ||
      (corrects && next.stance >= STANCE.affirmed)
    ) {
      sure =
        !best || corrects || same(best, next) || next.stance > best.stance || next.stance >= STANCE.stated;
      best = next;
    } else if (best && next.stance >= STANCE.affirmed && !same(best, next)) sure = false;
  }
  if (!best) return undefined;
  if (best.hedged) return { letters: [], sure: false };
  if (best.stance > STANCE.concluded) return { letters: best.letters, sure };
  // "It is B" in the middle of the working may be about anything.
  const short = text.length <= SHORT_REPLY;
  if (short && best.letters.length > 1 && ANYWHERE.declines.test(text)) return undefined;
  return { letters: best.letters, sure: sure && short && !ANYWHERE.declines.test(text) };
}

/** The one option that is named and not rejected, or else the one that is left when the others are. */
function remaining(weighed: Weighed[], least: number, options: Options): string[] | undefined {
  const lettersAt = (wanted: (stance: number) => boolean): Set<string> =>
    new Set(weighed.flatMap(({ stance, letters }) => (wanted(stance) ? letters : [])));
  const rejected = lettersAt((stance) => stance === STANCE.rejected);
  const named = [...lettersAt((stance) => stance >= least)].filter((letter) => !rejected.has(letter));
  if (named.length === 1) return named;
  const left = Object.keys(options).filter((letter) => !rejected.has(letter));
  return left.length === 1 && rejected.size > 0 ? left : undefined;
}

/** In a few finished words, or a last sentence, that name several options, the last one not conceded or rejected is usually meant. */
function lastStanding(text: string, weighed: Weighed[]): string[] | undefined {
  if (!FINISHED.test(text) || weighed.some(({ hedged }) => hedged)) return undefined;
  const rejected = weighed.flatMap(({ stance, letters }) => (stance === STANCE.rejected ? letters : []));
  const last = weighed.find(
    ({ letters, start }) =>
      !letters.some((letter) => rejected.includes(letter)) && !BEFORE.aside(text, start),
  );
  const closes =
    last && (text.length <= SHORT_REPLY || (last.end >= text.length - 4 && !isHeading(text, last)));
  return closes && last.letters.length === 1 ? last.letters : undefined;
}

/** Is it in the first sentence or in a finished last one, where conclusions stand? */
function prominent(text: string): (mention: Mention) => boolean {
  const breaks = Array.from(text.matchAll(/[.!?؟]\s|[。\n]/g), ({ index }) => index).filter(
    (at) => at < text.length - 1,
  );
  const lastStart = FINISHED.test(text) ? (breaks.at(-1) ?? 0) : text.length;
  return ({ start, end }) => end > lastStart || (start < (breaks[0] ?? text.length) && end - start > 8);
}

/** Of sentences that each name one option, the last that concludes; else the first that draws no contrast. */
function leadingSentence(text: string, weighed: Weighed[]): string[] | undefined {
  const sentences = Array.from(text.matchAll(/[^.!?。؟;\n]+/g)).flatMap(({ 0: sentence, index }) => {
    const [one, ...others] = weighed.filter(
      ({ start, stance }) => stance > STANCE.none && start >= index && start < index + sentence.length,
    );
    const isPlain = one && others.every((other) => same(one, other)) && !isHeading(text, one);
    return isPlain ? [{ sentence, letters: one.letters }] : [];
  });
  const concluding = sentences.findLast(({ sentence }) => ANYWHERE.concludes.test(sentence));
  return (concluding ?? sentences.find(({ sentence }) => !ANYWHERE.contrast.test(sentence)))?.letters;
}

/** The option that a reply gives by its text, without calling it the answer. */
function inOwnWords(text: string, weighed: Weighed[], options: Options): string[] | undefined {
  const isProminent = text.length <= SHORT_REPLY ? () => true : prominent(text);
  const salient = weighed.filter((one) => one.stance >= STANCE.stated || isProminent(one));
  const plainly = committed(text, salient)?.letters ?? remaining(salient, STANCE.passing, options);
  if (plainly || !FINISHED.test(text)) return plainly;
  const isHeld = ({ start }: Mention): boolean => !BEFORE.supposed(text, start);
  return (
    remaining(weighed, STANCE.passing, options) ??
    remaining(weighed.filter(isHeld), STANCE.passing, options) ??
    leadingSentence(text, salient.filter(isHeld))
  );
}

/** Most long replies end by stating their answer, and then the reasoning need not be read. */
function closingStatement(reply: string, start: number, options: Options): Choice | undefined {
  if (start < SHORT_REPLY || ANY_MARK.test(reply)) return undefined;
  const text = plain(reply.slice(start + 1));
  if (ANYWHERE.condition.test(text)) return undefined;
  const weighed = weigh(text, letterMentions(text, options));
  const stated = weighed.at(-1);
  const choice = stated?.stance === STANCE.stated ? committed(text, weighed) : undefined;
  return choice?.sure ? choice : undefined;
}

/** The option that a careful reader takes from a reply. `options` maps capital letters to texts, which may be empty. */
export function readChoice(reply: string, options: Options): Choice {
  const marked = FINAL_MARK.exec(reply.slice(-40))?.[1];
  const alone = marked && !/\]\][^\n[]{0,8}\[\[/.test(reply.slice(-40));
  if (alone && Object.hasOwn(options, marked)) return { letters: [marked], sure: true };

  const closing =
    closingStatement(reply, reply.trimEnd().lastIndexOf("\n\n"), options) ??
    closingStatement(reply, reply.lastIndexOf(". ", reply.length - SHORT_REPLY), options);
  if (closing) return closing;

  const text = plain(reply);
  const short = text.length <= SHORT_REPLY;
  const byLetter = weigh(text, letterMentions(text, options));
  const choice = committed(text, byLetter);
  if (choice?.sure) return choice;

  const quotations = textMentions(text, options);
  const byText = weigh(text, quotations);
  const stated = byText.filter(({ stance }) => stance >= STANCE.stated);
  const quoted = committed(text, stated);
  const firm = byLetter.some(({ stance }) => stance >= STANCE.affirmed);
  if (choice && (firm || !quoted)) return choice;
  if (quoted) return quoted;
  const whole = byText.find(({ start, end }) => end - start >= text.length - 4);
  if (whole) return { letters: whole.letters, sure: true };
  const declinesAt = short ? text.search(ANYWHERE.declines) : -1;
  if (declinesAt !== -1 && !BEFORE.supposed(text, declinesAt))
    return { letters: [], sure: byText.length === 0 };

  // An entry in a list of the options has been weighed by its letter.
  const entryEnds = new Set(byLetter.filter((one) => isHeading(text, one)).map(({ end }) => end));
  // Reasoning that was cut off echoes the options' words without choosing.
  const wordings = (): Weighed[] =>
    (short || FINISHED.test(text) ? weigh(text, withParaphrases(text, options, quotations)) : byText).filter(
      ({ end }) => !entryEnds.has(end),
    );
  const guess =
    remaining(byLetter, short ? STANCE.passing : STANCE.named, options) ??
    lastStanding(text, byLetter) ??
    inOwnWords(text, wordings(), options);
  return { letters: guess ?? [], sure: text === "" };
}
