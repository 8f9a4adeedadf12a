import { asUnits, unitDistance } from "./distance.ts";
import { type Characters, charactersOf, wordsOf } from "./segments.ts";

const BUCKETS = 32;

/** A text that may be compared with many others, and so keeps what was worked out about it. */
export class Passage {
  readonly text: string;
  readonly characters: Characters;
  readonly length: number;
  #words: string[] | undefined;
  #histogram: number[] | undefined;
  #last: { text: string; edits: number } | undefined;
  /** Of an answer: the truth that came closest, which is the one that it is likely to be paired with. */
  #closest: { truth: Passage; edits: number } | undefined;

  constructor(text: string) {
    this.text = text;
    this.characters = charactersOf(text);
    this.length = this.characters.length;
  }

  get words(): string[] {
    this.#words ??= wordsOf(this.text);
    return this.#words;
  }

  /** Both texts with one UTF-16 unit a character. */
  unitsWith(other: Passage): [string, string] {
    const [a, b] = [this.characters, other.characters];
    return typeof a === "string" && typeof b === "string" ? [a, b] : asUnits(a, b);
  }

  characterEdits(other: Passage): number {
    if (this.text === other.text) return 0;
    // Pairing, the score and the error rate ask for the same slow count, and headings recur in every row.
    if (other.#closest?.truth === this) return other.#closest.edits;
    if (this.#last?.text !== other.text)
      this.#last = { text: other.text, edits: unitDistance(...this.unitsWith(other)) };
    const { edits } = this.#last;
    if (!other.#closest || edits < other.#closest.edits) other.#closest = { truth: this, edits };
    return edits;
  }

  wordEdits(other: Passage): number {
    return this.text === other.text ? 0 : unitDistance(...asUnits(this.words, other.words));
  }

  /** A quick lower bound on `characterEdits`: characters that one text has more of must be edited. */
  fewestEdits(other: Passage): number {
    const mine = this.#counts();
    const theirs = other.#counts();
    let difference = Math.abs(this.length - other.length);
    for (let bucket = 0; bucket < BUCKETS; bucket++)
      difference += Math.abs((mine[bucket] ?? 0) - (theirs[bucket] ?? 0));
    return difference / 2;
  }

  #counts(): number[] {
    if (this.#histogram) return this.#histogram;
    const counts = new Array<number>(BUCKETS).fill(0);
    for (let at = 0; at < this.length; at++) {
      const bucket = (this.characters[at]?.charCodeAt(0) ?? 0) % BUCKETS;
      counts[bucket] = (counts[bucket] ?? 0) + 1;
    }
    this.#histogram = counts;
    return counts;
  }
}
