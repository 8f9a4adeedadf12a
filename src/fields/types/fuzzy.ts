import { applyThreshold, type Comparer, type ScalarDefinition } from "../scalar-type.ts";
import { dropSpaces, foldFor, plainText } from "../text/fold.ts";
import { Passage } from "../text/passage.ts";

interface Phrase {
  key: string;
  passage: Passage;
}

/** 1 - edits / the longer length, after setting aside all that `text` ignores. */
export const fuzzy: ScalarDefinition = {
  options: ["ignore", "threshold"],
  join: (parts) => parts.join(" "),
  comparer(field): Comparer<Phrase> {
    const fold = foldFor(field, ["case"]);
    const after = (edits: number, a: Phrase, b: Phrase): number =>
      applyThreshold(1 - edits / Math.max(a.passage.length, b.passage.length), field.threshold);
    return {
      read(text) {
        const plain = plainText(fold(text));
        return { key: dropSpaces(plain), passage: new Passage(plain) };
      },
      similarity: (a, b) => (a.key === b.key ? 1 : after(a.passage.characterEdits(b.passage), a, b)),
      atMost(a, b) {
        if (a.key === b.key) return 1;
        // With a threshold, the lengths alone rule out most pairs.
        if (after(Math.abs(a.passage.length - b.passage.length), a, b) === 0) return 0;
        return after(a.passage.fewestEdits(b.passage), a, b);
      },
    };
  },
};
