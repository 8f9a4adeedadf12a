import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateRatio } from "../../src/analysis/interval.ts";
import { charactersOf, wordsOf } from "../../src/fields/text/segments.ts";
import { alignCharacters } from "../../src/scoring/align-characters.ts";
import { scoreField } from "./scoring.ts";

const errors = (truth, answer) => scoreField("transcription", truth, answer).text;
function rates(truth, answer) {
  const { characterEdits, characters, wordEdits, words } = errors(truth, answer);
  return { cer: characterEdits / characters, wer: wordEdits / words };
}

// Published with dinglehopper, jiwer and the OCR-D specification.
test.each([
  ["Foo", "Food", { cer: 1 / 3 }],
  ["Foo", "", { cer: 1 }],
  ["Müll", "Mull", { cer: 1 / 4 }],
  ["Abstand", "Sand", { cer: 4 / 7 }],
  ["Schlyñ", "Schlym\u0303", { cer: 1 / 6 }],
  ["Schlym\u0303", "Schlyñ", { cer: 1 / 6 }],
  ["Schlyñ lorem ipsum.", "Schlyn\u0303 lorem ipsum!", { cer: 1 / 19 }],
  ["X", "X X Y Y", { cer: 6 }],
  ["This is a test", "This test", { cer: 5 / 14, wer: 1 / 2 }],
  ["ſind", "fmd", { cer: 3 / 4 }],
  ["Dies ist ein Beispielsatz!", "Dies ein ist Beispielsatz!", { wer: 2 / 4 }],
  ["Dies. ist ein Beispielsatz!", "Dies ist ein Beispielsatz.", { wer: 0 }],
])("%j read as %j has %j", (truth, answer, expected) => {
  expect(rates(truth, answer)).toMatchObject(expected);
});

test("a byte-order mark is not text", () => {
  expect(errors("", "\ufeff")).toEqual({ characterEdits: 0, characters: 0, wordEdits: 0, words: 0 });
});

test("text invented for a blank page has no rate of its own, but counts when pooled", () => {
  const pooled = (...pages) =>
    estimateRatio(
      pages.map((page) => page.characterEdits),
      pages.map((page) => page.characters),
      [...pages.keys()],
    ).score;
  expect(pooled(errors("", "abc"))).toBeNull();
  expect(pooled(errors("", "abc"), errors("abcdef", "abcdef"))).toBe(0.5);
});

test("combining marks are kept, and their word stays one", () => {
  expect(wordsOf("മലയാളം हिन्दी a\ue8bfb l'eau 1,5 Basel-Stadt")).toHaveLength(7);
  expect(errors("हिन्दी", "हनद")).toMatchObject({ words: 1, wordEdits: 1 });
});

test("a script without spaces is split into words", () => {
  expect(wordsOf("我们喜欢图书馆。").length).toBeGreaterThan(2);
});

test("characters are the grapheme clusters of Unicode, however long the text", () => {
  const alphabets = [[..."aſ \n\u0364\u0303"], [..."aक्षि𝔄👩\u200d🇨🇭각"]];
  for (const alphabet of alphabets) {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 600, size: "max" }), (text) => {
        const clusters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
        expect([...charactersOf(text)]).toEqual(clusters);
      }),
      { numRuns: 50 },
    );
  }
});

test("an alignment shows what was changed, missed and invented", () => {
  expect(alignCharacters("fu\u0364r das Haus", "fur as Haus!").filter(({ kind }) => kind !== "same")).toEqual(
    [
      { kind: "changed", truth: "u\u0364", answer: "u" },
      { kind: "missed", truth: "d", answer: "" },
      { kind: "invented", truth: "", answer: "!" },
    ],
  );
});

test("an alignment spells both texts, with as many edits as the CER counts", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abc𝔄"), maxLength: 200, size: "max" });
  fc.assert(
    fc.property(text, text, (truth, answer) => {
      const spans = alignCharacters(truth, answer);
      expect(spans.map((span) => span.truth).join("")).toBe(truth);
      expect(spans.map((span) => span.answer).join("")).toBe(answer);
      const edited = spans.flatMap((span) => (span.kind === "same" ? [] : [...(span.truth || span.answer)]));
      expect(edited.length).toBe(errors(truth, answer).characterEdits);
    }),
  );
});
