import { type Options, optionsFor } from "../fields/choice/options.ts";
import type { Field } from "../fields/field.ts";
import { digest } from "../support/digest.ts";
import { seededRandom, shuffled } from "../support/random.ts";
import type { Item } from "./item.ts";
import type { Task } from "./task.ts";

export interface ShownOptions {
  options: Options | undefined;
  /** Turns letters as they were shown into the item's own, sorted. */
  original(letters: string[]): string[];
}

const POINTS_AT_OTHERS =
  /of the above|(?:以上|上述)(?:都|皆|均|全|选项|说法|各)|anteriores|ci-dessus|précédentes|вышеперечисл|вышеуказ|перечисленн|ما سبق|أعلاه|(?<![A-Za-z])[A-H](?![A-Za-z]).{1,6}(?<![A-Za-z])[A-H](?![A-Za-z])/u;

/** "Both A and B" and "none of the above" would mean something else in another order. */
function canMove(options: Options): boolean {
  return Object.values(options).every((text) => text !== "" && !POINTS_AT_OTHERS.test(text));
}

/** The options as `task` shows them: by default those of `{{options}}`, or else those of `field`. */
export function shownOptions({ fields, shuffleOptions }: Task, item: Item, field?: Field): ShownOptions {
  const first = Object.values(fields).find(({ type }) => type === "choice");
  const options = optionsFor(field ?? first, item.options);
  const isInPrompt = options !== undefined && options === optionsFor(first, item.options);
  if (shuffleOptions === undefined || !isInPrompt || !canMove(options))
    return { options, original: (letters) => letters };
  const letters = Object.keys(options);
  // Seeded by the question, so that its languages get the same order and other questions do not affect it.
  const seed = Number.parseInt(digest(`${shuffleOptions} ${item.document}`).slice(0, 8), 16);
  const order = shuffled(letters, seededRandom(seed));
  return {
    options: Object.fromEntries(letters.map((letter, at) => [letter, options[order[at] ?? letter] ?? ""])),
    original: (shown) => shown.map((letter) => order[letters.indexOf(letter)] ?? letter).sort(),
  };
}
