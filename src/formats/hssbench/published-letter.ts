/** How many characters HSSBench's script lets follow the letter, unless told otherwise. */
export const PUBLISHED_DISTANCE = 50;

/**
 * The letter that HSSBench's script takes from a reply, or "": the first `[[X]]`, else the last capital A to F,
 * even inside a word, if at most `maxDistance` code points follow it.
 */
export function publishedLetter(output: string, maxDistance: number = PUBLISHED_DISTANCE): string {
  const marked = /\[\[([A-F])\]\]/.exec(output)?.[1];
  if (marked) return marked;
  // A code point takes at most two UTF-16 units.
  const tail = Array.from(output.slice(-2 * (maxDistance + 1))).slice(-(maxDistance + 1));
  return tail.findLast((character) => /^[A-F]$/.test(character)) ?? "";
}
