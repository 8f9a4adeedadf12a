import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readChoice } from "../../src/fields/choice/read-choice.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import {
  CASUAL_PHRASINGS,
  EXPLAINED_PHRASINGS,
  LONGER_PHRASINGS,
  OPTIONS,
  PHRASINGS,
} from "./choice-phrasings.ts";

test.each(Object.keys(PHRASINGS))("phrasings in %s are read as meant, or passed on as unsure", (language) => {
  const batches = [PHRASINGS, LONGER_PHRASINGS, CASUAL_PHRASINGS, EXPLAINED_PHRASINGS];
  const lines = batches.flatMap((batch) => batch[language].trim().split("\n"));
  const misread = lines.flatMap((line) => {
    const space = line.indexOf(" ");
    const { letters, sure } = readChoice(line.slice(space + 1).replaceAll("\\n", "\n"), OPTIONS);
    return (letters.join() || "-") === line.slice(0, space) ? [] : [{ line, sure }];
  });
  expect(misread.filter(({ sure }) => sure)).toEqual([]);
  expect(misread.length / lines.length, JSON.stringify(misread)).toBeLessThan(0.05);
});

// Model-written and model-labelled. "@" starts a language and its options, "=" a label ("-" for none) and its reply.
const REPLIES = readFileSync(new URL("choice-replies.txt", import.meta.url), "utf8")
  .split(/^@ /m)
  .slice(1)
  .flatMap((group) => {
    const [heading, ...replies] = group.split(/^= /m);
    const [language, ...texts] = heading.trim().split(" | ");
    const options = Object.fromEntries(texts.map((text, index) => ["ABCDE"[index], text]));
    return replies.map((reply) => {
      const [label, ...lines] = reply.trim().split(/\r?\n/);
      return { language, options, label, text: lines.join("\n") };
    });
  });

test.each(Object.keys(PHRASINGS))(
  "whole replies in %s are read as meant, or passed on as unsure",
  (language) => {
    const replies = REPLIES.filter((reply) => reply.language === language);
    const misread = replies
      .map(({ text, options, label }) => ({ text, label, ...readChoice(text, options) }))
      .filter(({ letters, label }) => (letters.join() || "-") !== label);
    expect(misread.filter(({ sure }) => sure)).toEqual([]);
    expect(misread.length / replies.length, JSON.stringify(misread)).toBeLessThan(0.05);
  },
);

test("the last letter of an Arabic word is no choice", () => {
  expect(readChoice("هذا هو المقصود.", OPTIONS).letters).toEqual([]);
});

test("a capital that opens a sentence is no choice, and options need no texts", () => {
  const letters = { A: "", B: "", C: "" };
  expect(readChoice("The correct answer is (B).", letters)).toEqual({ letters: ["B"], sure: true });
  expect(readChoice("Based on the map I cannot say.", letters)).toEqual({ letters: [], sure: true });
  expect(readChoice("A ship is shown.", letters)).toEqual({ letters: [], sure: false });
});

test("a final answer outweighs whatever comes before it, and only options are chosen", () => {
  const piece = fc.constantFrom(
    "A",
    "B.",
    "(C)",
    "F",
    "not",
    "is correct",
    "answer:",
    "or",
    "\n",
    "选",
    "Baroque",
  );
  const text = fc.array(piece, { size: "medium" }).map((pieces) => pieces.join(" "));
  const holds = (reasoning, letter) => {
    expect(Object.keys(OPTIONS)).toEqual(expect.arrayContaining(readChoice(reasoning, OPTIONS).letters));
    expect(readChoice(`${reasoning}.\n\nFinal answer: ${letter}`, OPTIONS).letters).toEqual([letter]);
  };
  fc.assert(fc.property(text, fc.constantFrom(...Object.keys(OPTIONS)), holds), { seed: 1, numRuns: 500 });
});

describeWithShared("HSSBench replies", () => {
  const read = (name) => readFileSync(shared(`corpora/hssbench/${name}`), "utf8");
  test.each([
    ["answers.json", "intended.jsonl"],
    ["answers-written.json", "intended-written.jsonl"],
  ])("the prose in %s is read as labelled at least 95 times in 100", (answers, intended) => {
    const items = new Map(JSON.parse(read(answers)).map((item) => [item.id, item]));
    const labels = read(intended)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ form }) => form !== "short");
    const agreed = labels.filter(({ id, intended }) => {
      const { results, options } = items.get(id);
      return readChoice(Object.values(results)[0].output, options).letters.join() === (intended ?? "");
    });
    expect(agreed.length / labels.length).toBeGreaterThanOrEqual(0.95);
  });
});
