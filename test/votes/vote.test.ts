import { expect, test } from "vitest";
import { vote } from "../../src/scoring/vote/vote.ts";

const one = (field, ...answers) =>
  vote(
    { it: field },
    answers.map((it) => (it === undefined ? it : { it })),
  );
const people = { type: "rows", fields: { name: { type: "text" }, born: { type: "number" } } };
const [anna, berta, clara] = [
  { name: "Anna", born: 1871 },
  { name: "Berta", born: 1880 },
  { name: "Clara", born: 1899 },
];

test("spellings of one meaning vote together", () => {
  expect(one({ type: "date" }, "1926-02-18", "16. II. 1926", "1926-02-16").cells).toMatchObject([
    { field: "it", path: ["it"], value: "16. II. 1926", agreeing: [1, 2], voters: 3, agreement: 2 / 3 },
  ]);
  expect(one({ type: "name" }, "Karl Meier", "Barth, Karl", "K. Barth").cells[0].agreeing).toEqual([1, 2]);
});

test("a tie goes to the earlier member, unless another is nearer the rest", () => {
  expect(one({ type: "text" }, "Bern", "Basel", "Basle").values.it).toBe("Bern");
  expect(one({ type: "fuzzy" }, "Genf", "Basel", "Basle").values.it).toBe("Basel");
});

test("nothing is an answer, and a refusal is not", () => {
  expect(one({ type: "text" }, "Bern", null, "").cells[0]).toMatchObject({ value: null, agreeing: [1, 2] });
  expect(one({ type: "text" }, undefined, undefined, "Bern").cells[0]).toMatchObject({
    value: "Bern",
    agreeing: [2],
    voters: 1,
  });
  expect(one({ type: "text" }, undefined, undefined).voters).toBe(0);
});

test("rows are aligned first, and kept when a majority has them", () => {
  const { values, cells, outvoted } = one(
    people,
    [{ ...anna, born: 1877 }, clara],
    [anna, berta, clara, { name: "Nobody", born: 1 }],
    [clara, berta, anna],
  );
  expect(values.it).toEqual([anna, berta, clara]);
  expect(cells[2]).toMatchObject({ path: ["it", 1, "name"], agreeing: [1, 2], voters: 3 });
  expect(outvoted).toEqual([{ field: "it", path: ["it"], value: { name: "Nobody", born: 1 }, members: [1] }]);
});

test("a list member that everyone reads differently does not vanish", () => {
  expect(one({ type: "list" }, ["a", "Müller"], ["a", "Muller"], ["a", "Miller"]).values.it).toEqual([
    "a",
    "Müller",
  ]);
});

test("an empty list is one cell", () => {
  expect(one(people, [], null, [anna]).cells).toMatchObject([{ path: ["it"], value: [], agreeing: [0, 1] }]);
});

test("members that are not scored are voted on too", () => {
  const field = { type: "object", fields: { note: { type: "text", score: false } } };
  expect(one(field, { note: "a" }, { note: "b" }, { note: "b" }).values.it).toEqual({ note: "b" });
});

test("a transcription is mended word by word, though no member has it right", () => {
  const [cell] = one(
    { type: "transcription" },
    "Der Mann fteht an\nder Ampel",
    "Der Mann steht an der Arnpel",
    "Dcr Mann steht an\nder Ampel",
  ).cells;
  expect(cell).toMatchObject({ value: "Der Mann steht an\nder Ampel", agreeing: [] });
  expect(cell.agreement).toBeCloseTo(15 / 18);
});

test("a word that one member splits is not half replaced", () => {
  const { values } = one({ type: "transcription" }, "ein Bei spiel da", "ein Beispiel da", "ein Beispie1 da");
  expect(values.it).toBe("ein Beispiel da");
});

test("text without spaces is voted on by character", () => {
  expect(one({ type: "transcription" }, "天地玄黃宇由", "夭地玄黃宇宙", "天地立黃宇宙").values.it).toBe(
    "天地玄黃宇宙",
  );
});

test("malformed XML loses to well-formed, and agrees with nothing", () => {
  expect(one({ type: "xml" }, "<a>x", "<a>x", "<a>x</a>").values.it).toBe("<a>x</a>");
  expect(one({ type: "xml" }, "<a>x", "<a>x").cells[0]).toMatchObject({ value: "<a>x", agreeing: [] });
});
