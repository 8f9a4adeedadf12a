import type { Comparer, ScalarDefinition } from "../scalar-type.ts";
import { foldFor } from "../text/fold.ts";
import { Passage } from "../text/passage.ts";

interface Transcript {
  key: string;
  passage: Passage;
}

/** 1 - CER, floored at 0. */
export const transcription: ScalarDefinition = {
  options: ["ignore"],
  join: (parts) => parts.join("\n"),
  comparer(field): Comparer<Transcript> {
    const fold = foldFor(field);
    const after = (count: number, truth: Transcript): number => Math.max(0, 1 - count / truth.passage.length);
    return {
      read(text) {
        const key = fold(text);
        return { key, passage: new Passage(key) };
      },
      similarity: (truth, answer) => after(truth.passage.characterEdits(answer.passage), truth),
      atMost: (truth, answer) => after(truth.passage.fewestEdits(answer.passage), truth),
      passage: (transcript) => transcript.passage,
    };
  },
};
