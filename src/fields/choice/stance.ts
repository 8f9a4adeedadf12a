import { AFTER, ANYWHERE, BEFORE } from "./cues.ts";
import type { Mention } from "./mentions.ts";

/** How firmly a reply commits to an option at one place. */
export const STANCE = {
  rejected: -1,
  /** A word, or the name of something in the picture. */
  none: 0,
  passing: 1,
  /** "option B", "(B)", or "B." at the start of a line. */
  named: 2,
  /** "so B", "it is B". */
  concluded: 3,
  /** "B is correct", or a reply that opens with B. */
  affirmed: 4,
  /** "The answer is B". */
  stated: 5,
  /** [[B]] or \boxed{B}. */
  marked: 6,
} as const;

/** How much of the comment on one option is searched for a verdict. */
const COMMENT_LENGTH = 400;

export const isHeading = (text: string, { start, end, quoted }: Mention): boolean =>
  (quoted || AFTER.heading(text, end)) && BEFORE.lineStart(text, start);

/** In a reply that goes through the options in turn, what it says of this one. */
function verdictOn(text: string, { end }: Mention, next: number): number {
  const [comment = ""] = text.slice(end, Math.min(next, end + COMMENT_LENGTH)).split("\n\n");
  if (ANYWHERE.against.test(comment)) return STANCE.rejected;
  return ANYWHERE.inFavour.test(comment) ? STANCE.affirmed : STANCE.passing;
}

/** `next` is where the following mention starts; `listed` says whether several options head lines. */
export function stanceOf(text: string, mention: Mention, next: number, listed: () => boolean): number {
  const { start, end, quoted, faint } = mention;
  if (BEFORE.bracket(text, start)) return STANCE.marked;
  if (BEFORE.label(text, start)) return STANCE.none;
  if (BEFORE.rejected(text, start)) return STANCE.rejected;
  const heading = isHeading(text, mention);
  // In "B, not A" the negation belongs to A.
  const denied = (): boolean =>
    AFTER.rejected(text, end) && !(next - end < 16 && next < text.length && BEFORE.rejected(text, next));
  // "To find the answer:" may introduce a list of all the options.
  const opensList = heading && mention.letters[0] === "A" && listed();
  const merelyNamed = start > 20 && BEFORE.apposed(text, start) && !AFTER.ends(text, end);
  if (!opensList && !merelyNamed && BEFORE.stated(text, start)) {
    if (!quoted && denied() && !AFTER.ends(text, end)) return STANCE.rejected;
    return BEFORE.supposed(text, start) ? STANCE.concluded : STANCE.stated;
  }
  if (heading && listed()) return verdictOn(text, mention, next);
  if (denied() && !(heading && AFTER.ends(text, end))) return STANCE.rejected;
  if (heading && start < 12 && !AFTER.subject(text, end)) return STANCE.affirmed;
  if (AFTER.affirmed(text, end) || AFTER.agrees(text, end)) {
    return BEFORE.supposed(text, start) || AFTER.conditional(text, end) ? STANCE.named : STANCE.affirmed;
  }
  const named = heading || quoted || BEFORE.named(text, start) || AFTER.named(text, end);
  if (faint && !named && end < text.length - 1) return STANCE.none;
  if (BEFORE.supposed(text, start)) return STANCE.passing;
  const last = end >= text.length - 3 && BEFORE.sentenceStart(text, start);
  if ((heading && start >= 12) || last || ((named || AFTER.ends(text, end)) && BEFORE.concluded(text, start)))
    return STANCE.concluded;
  return named ? STANCE.named : STANCE.passing;
}
