import { asScalar } from "../../fields/loose-values.ts";
import { type Reading, readValue } from "../../fields/read-value.ts";
import type { ScalarShape } from "../../fields/shape.ts";
import { editDistance } from "../../fields/text/distance.ts";
import { foldFor } from "../../fields/text/fold.ts";
import type { Ballot } from "../../scoring/vote/rows.ts";
import { counterparts, wordsIn } from "../../scoring/vote/words.ts";
import type { Claim, Dispute } from "./dispute.ts";

interface Located {
  text: string;
  words: (ReturnType<typeof wordsIn>[number] & { start: number; end: number })[];
}

/** From a word of the truth up to another. If the two are equal, the gap before that word. */
type Stretch = [from: number, to: number];

function located(shape: ScalarShape, { value }: Reading, fold: (word: string) => string): Located {
  const text = asScalar(shape, value)?.text ?? "";
  let end = 0;
  const words = wordsIn(text, fold).map((word) => {
    const start = text.indexOf(word.text, end);
    end = start + word.text.length;
    return { ...word, start, end };
  });
  return { text, words: words.filter(({ key }) => key !== "") };
}

function slice({ text, words }: Located, from: number, to: number): string {
  return to > from ? text.slice(words[from]?.start, words[to - 1]?.end) : "";
}

/** The stretches between the words that an answer shares with the truth. */
function departures(truth: Located, answer: Located, spans: [number, number][]): Stretch[] {
  const found: Stretch[] = [];
  let [from, next] = [0, 0];
  truth.words.forEach(({ key }, at) => {
    const [start = 0, end = 0] = spans[at] ?? [];
    if (end === start || answer.words[start]?.key !== key) return;
    if (from < at || next < start) found.push([from, at]);
    [from, next] = [at + 1, end];
  });
  if (from < truth.words.length || next < answer.words.length) found.push([from, truth.words.length]);
  return found;
}

/** The places in a long text where several answers depart from it. They may overlap. */
export function disputedWords(
  shape: ScalarShape,
  reading: Reading,
  ballots: Ballot[],
): Pick<Dispute, "truth" | "truthKey" | "claims" | "within">[] {
  const fold = foldFor(
    shape.field,
    shape.field.type === "text" || shape.field.type === "fuzzy" ? ["case"] : [],
  );
  const keyOf = (text: string): string => readValue(shape, text, { isTruth: false }).key;
  const truth = located(shape, reading, fold);
  const proposed = new Map<string, { stretch: Stretch; times: number }>();
  const answers = ballots.map(({ member, reading: own }) => {
    const answer = located(shape, own, fold);
    const spans = counterparts(truth.words, answer.words);
    for (const stretch of departures(truth, answer, spans))
      proposed.set(stretch.join(), { stretch, times: 1 + (proposed.get(stretch.join())?.times ?? 0) });
    return { member, answer, spans, isRight: own.key === reading.key };
  });
  return [...proposed.values()].flatMap(({ stretch: [from, to], times }) => {
    if (times < 2) return [];
    const words = slice(truth, from, to);
    const truthKey = keyOf(words);
    const claims = answers.map(({ member, answer, spans, isRight }): Claim => {
      const value = slice(answer, spans[from - 1]?.[1] ?? 0, spans[to]?.[0] ?? answer.words.length);
      const key = value === words ? truthKey : keyOf(value);
      const isSilent = answer.words.length === 0;
      // Between neighbours that were not found, the words could be from anywhere.
      const isPlaced = [from - 1, to].every((at) => {
        const [own, given] = [truth.words[at]?.key, answer.words.slice(...(spans[at] ?? [0, 0]))[0]?.key];
        return own === undefined || 2 * editDistance(own, given ?? "") <= own.length;
      });
      const stance = isRight || key === truthKey ? "truth" : isPlaced ? "rival" : "aside";
      return { reader: member, stance: isSilent ? "aside" : stance, key, value, isFilled: !isSilent };
    });
    const start = to > from ? (truth.words[from]?.start ?? 0) : (truth.words[from - 1]?.end ?? 0);
    return [
      { truth: words, truthKey, claims, within: { text: truth.text, start, end: start + words.length } },
    ];
  });
}
