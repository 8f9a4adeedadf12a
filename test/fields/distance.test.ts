import fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { expect, test } from "vitest";
import { commonSubsequenceLength, editDistance } from "../../src/fields/text/distance.ts";

function tableDistance(a, b, substitution) {
  let row = Array.from({ length: [...b].length + 1 }, (_, column) => column);
  for (const x of a) {
    const next = [row[0] + 1];
    for (const [j, y] of [...b].entries())
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (x === y ? 0 : substitution)));
    row = next;
  }
  return row.at(-1);
}

const text = fc.string({ unit: fc.constantFrom("a", "b", "ſ", "𝔄", "𝔅", "\0"), maxLength: 120, size: "max" });

test("edit distance equals the textbook table, counting code points", () => {
  fc.assert(fc.property(text, text, (a, b) => editDistance(a, b) === tableDistance(a, b, 1)));
  expect(editDistance("ſind", "fmd")).toBe(3);
});

test("the common subsequence equals the textbook table, counting code points", () => {
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect([...a].length + [...b].length - 2 * commonSubsequenceLength(a, b)).toBe(tableDistance(a, b, 2));
    }),
  );
});

test("a passage that was moved far is counted as exactly as one that was not", () => {
  const passage = fc.string({ unit: fc.constantFrom(..."abcdefgh"), maxLength: 300, size: "max" });
  fc.assert(
    fc.property(passage, passage, passage, passage, (a, b, c, d) => {
      expect(editDistance(a + b + c, b + c + d)).toBe(distance(a + b + c, b + c + d));
      expect(editDistance(a + b + c, d + a + c)).toBe(distance(a + b + c, d + a + c));
    }),
  );
  fc.assert(
    fc.property(passage, passage, passage, (a, b, c) => {
      const [truth, answer] = [a + b + c, `${b}x${c}${a.slice(0, 40)}`];
      const edits = truth.length + answer.length - 2 * commonSubsequenceLength(truth, answer);
      expect(edits).toBe(tableDistance(truth, answer, 2));
    }),
    { numRuns: 50 },
  );
});
