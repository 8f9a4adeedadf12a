import { expect, test } from "vitest";
import { anls } from "../../src/scoring/anls.ts";
import { scoreItem } from "./scoring.ts";

// The examples published with ANLS*.
test.each([
  ["Hello World", "Hello Wrold", 0.82],
  ["Hello World", "How are you?", 0],
  [null, "How are you?", 0],
  [{ anyOf: ["Hello", "World"] }, "Wolrd", 0.6],
  [["Hello", "World"], ["World", "Hello"], 1],
  [["Hello", "World"], ["Hello"], 0.5],
  [{ a: "Hello", b: "World" }, { a: "Hello", b: "World", c: "Great" }, 0.67],
  [{ a: "Hello", b: [..."wrld"] }, { a: "Hello", b: [..."wrd"] }, 0.8],
  [{ a: null }, {}, 1],
  ["31.12.2023", "31. Dec 2023", 0.58],
  [0.2, 0.199999, 0],
])("%j against %j is %d", (truth, answer, published) => {
  expect(anls(truth, answer)).toBeCloseTo(published, 2);
});

test("members with nothing in common are paired all the same", () => {
  expect(anls(["Hello", "World"], ["Hello", "xyz"])).toBe(0.5);
});

test("an item carries ANLS* when asked, over its labelled fields", () => {
  const item = scoreItem(
    { year: "date", place: "text" },
    { year: 1871 },
    { year: 1877, place: "Bern" },
    { anls: true },
  );
  expect(item).toMatchObject({ score: 0, metrics: { anls: 0.75 } });
});
