import type { Field } from "../../fields/field.ts";
import { editDistance } from "../../fields/text/distance.ts";
import type { Json } from "../../support/json.ts";

export type Path = (string | number)[];

/** What one answer says of one place in the truth. */
export interface Claim {
  reader: number;
  /** `aside` is neither for the truth nor for anything that could replace it. */
  stance: "truth" | "rival" | "aside";
  /** Equal for rivals that mean the same. */
  key: string;
  value: Json;
  isFilled: boolean;
}

/** A place in an item's truth that at least two answers depart from. */
export interface Dispute {
  /** From the top-level field down. For a row that the truth lacks, where it would go. */
  path: Path;
  /** The path without positions. */
  column: string;
  declared: Field;
  /** A `row` is a whole member of a list, which one side lacks. */
  kind: "cell" | "row";
  truth: Json;
  truthKey: string;
  claims: Claim[];
  /** Whether two rivals with different keys say the same all the same. */
  areAlike(a: Claim, b: Claim): boolean;
  /** Set where the place is a few words of a long text, `truth` being those words. */
  within?: { text: string; start: number; end: number };
}

const SHORTEST_INEXACT = 20;

/** No two models spell a long text alike: it is enough that they are far nearer each other than the truth. */
export function nearerThan(truthKey: string): Dispute["areAlike"] {
  return ({ key: a }, { key: b }) =>
    a.length >= SHORTEST_INEXACT && 4 * editDistance(a, b) < editDistance(a, truthKey);
}
