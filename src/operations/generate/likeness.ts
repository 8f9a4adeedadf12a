/** The runs of three characters in a text. They compare any two texts of one language, spaced or not. */
export type Trigrams = Set<string>;

/** Above this share of common runs, two questions count as one. */
const NEAR_DUPLICATE = 0.8;

export function trigramsOf(text: string): Trigrams {
  const plain = ` ${text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
  return new Set(Array.from({ length: plain.length - 2 }, (_, at) => plain.slice(at, at + 3)));
}

/** Dice's coefficient, in 0..1. */
export function likeness(a: Trigrams, b: Trigrams): number {
  let common = 0;
  for (const run of a) if (b.has(run)) common++;
  return (2 * common) / Math.max(1, a.size + b.size);
}

/**
 * Gives a test that says whether a question is unlike all it was given before. "Who built this?" may be asked
 * of many pictures, so the answers must be alike too.
 */
export function noveltyTest(): (question: string, answer: string) => boolean {
  const seen: [question: Trigrams, answer: Trigrams][] = [];
  return (question, answer) => {
    const [asked, answered] = [trigramsOf(question), trigramsOf(answer)];
    const isNew = !seen.some(
      ([other, otherAnswer]) =>
        likeness(answered, otherAnswer) >= NEAR_DUPLICATE && likeness(asked, other) >= NEAR_DUPLICATE,
    );
    if (isNew) seen.push([asked, answered]);
    return isNew;
  };
}
