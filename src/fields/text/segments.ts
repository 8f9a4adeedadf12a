/** One string if each of its UTF-16 units is a character, as in most texts; otherwise a string for each. */
export type Characters = string | string[];

const BEYOND_SIMPLE =
  /[^\0-\u02ff\u0370-\u0482\u1e00-\u1fff\u2010-\u20cf\u2100-\u2bff\u2e00-\u2e7f\ue000-\uf8ff]/;
const BEYOND_MARKS =
  /[^\0-\u058f\u1d00-\u1fff\u2010-\u2bff\u2e00-\u2e7f\ua720-\ua7ff\ue000-\uf8ff\ufb00-\ufb06]/;
const WITH_MARKS = /\P{Cc}\p{M}*|./gsu;

// The word rules of Unicode TR29, for scripts written with spaces. Private-use characters are letters.
const WORD =
  /[\p{L}\p{N}\p{Co}](?:[\p{L}\p{N}\p{Co}\p{M}\p{Pc}\u00ad]|\p{Join_Control}|(?<=[\p{L}\p{Co}\p{M}])['‘’.:·](?=[\p{L}\p{Co}])|(?<=\p{N})['‘’.,;](?=\p{N})){0,5000}/gu;
export const UNSPACED =
  /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]/u;

const WINDOW = 256;
const segmenters: Partial<Record<"grapheme" | "word", Intl.Segmenter>> = {};

/** `Intl.Segmenter` takes quadratic time on long strings, so it is given one window at a time. */
function segment(text: string, granularity: "grapheme" | "word"): string[] {
  segmenters[granularity] ??= new Intl.Segmenter("en", { granularity });
  const parts: string[] = [];
  for (let start = 0; start < text.length; ) {
    const found = Array.from(segmenters[granularity].segment(text.slice(start, start + WINDOW)));
    // The window may have cut its last segment, and in half a surrogate pair the one before.
    const whole = start + WINDOW < text.length ? found.slice(0, Math.max(1, found.length - 2)) : found;
    for (const part of whole) {
      parts.push(part.segment);
      start += part.segment.length;
    }
  }
  return parts;
}

/** Splits text into the characters that a reader sees (grapheme clusters), as OCR-D counts them. */
export function charactersOf(text: string): Characters {
  if (!BEYOND_SIMPLE.test(text)) return text;
  return BEYOND_MARKS.test(text) ? segment(text, "grapheme") : (text.match(WITH_MARKS) ?? []);
}

/** The words of a text, without punctuation. */
export function wordsOf(text: string): string[] {
  const words = text.match(WORD) ?? [];
  if (!UNSPACED.test(text)) return words;
  return words.flatMap((run) => (UNSPACED.test(run) ? segment(run, "word") : run));
}
