import { describe, expect, test } from "vitest";
import { SCALAR_TYPES } from "../../src/fields/scalar-types.ts";
import { cellRates, macroF1, microF1, noCells } from "../../src/scoring/cell-rates.ts";
import { scoreField, scoreItem } from "./scoring.ts";

const table = { type: "rows", fields: { name: "text", sum: "number" } };
const [anna, berta, clara] = [
  { name: "Anna", sum: 180.68 },
  { name: "Berta", sum: 2 },
  { name: "Clara", sum: 3 },
];
const words = { of: "text" };

describe("items", () => {
  const fields = { a: { type: "text", weight: 3 }, b: "text", c: "text", d: { type: "text", score: false } };

  test("the score is the weighted mean of the labelled, scored, filled fields", () => {
    const item = scoreItem(fields, { a: "x", b: "x", d: "x" }, { A: "x", b: "y", c: "y", d: "y" });
    expect(item.score).toBe(0.75);
    expect(Object.keys(item.fields)).toEqual(["a", "b"]);
  });

  test("blanks earn nothing", () => {
    const six = Object.fromEntries([..."abcdef"].map((name) => [name, "text"]));
    const truth = { a: "x", b: null, c: null, d: null, e: null, f: null };
    expect(scoreItem(six, truth, {}).score).toBe(0);
    expect(scoreField({ type: "object", fields: six }, truth, {}).score).toBe(0);
  });

  test("a blank page left blank scores 1, but a refusal 0", () => {
    expect(scoreItem(fields, { a: null }, {}).score).toBe(1);
    expect(scoreItem(fields, { a: null }, undefined).score).toBe(0);
    expect(scoreItem(fields, { a: "x" }, undefined).fields.a.cells.missed).toBe(1);
  });

  test.each([
    ...Object.keys(SCALAR_TYPES).map((type) => (type === "enum" ? { values: ["a"] } : type)),
    words,
    table,
  ])("under %j all spellings of nothing are the same", (field) => {
    for (const nothing of ["", " ", [], {}, [""], "null", undefined])
      expect(scoreField(field, null, nothing)).toMatchObject({ score: null, cells: { rightlyEmpty: 1 } });
  });

  test("0 and false are filled", () => {
    expect(scoreField("number", 0, null).cells.missed).toBe(1);
    expect(scoreField("boolean", null, false).cells.invented).toBe(1);
  });

  test("a field may be called constructor", () => {
    expect(scoreItem({ constructor: "text" }, { constructor: null }, {}).score).toBe(1);
  });
});

describe("rows and lists", () => {
  test("a skipped row does not make the later rows wrong", () => {
    const { score, cells, explained } = scoreField(table, [anna, berta, clara], [berta, clara]);
    expect([score, cells]).toEqual([0.8, { ...noCells(), right: 4, missed: 2 }]);
    expect(explained[0]).toMatchObject({
      path: ["x", 0, "name"],
      class: "missed",
      rows: [{ truth: 0, answer: undefined }],
    });
    expect(explained[2].rows).toEqual([{ truth: 1, answer: 0 }]);
  });

  test("a paired row does not hide a wrong cell", () => {
    const { explained } = scoreField(table, [anna, berta], [berta, { ...anna, sum: 180 }]);
    expect(explained.filter((cell) => cell.class !== "right")).toMatchObject([
      { path: ["x", 0, "sum"], truth: 180.68, answer: 180, class: "wrong" },
    ]);
  });

  test("repeated and invented rows cost, and their blanks earn nothing", () => {
    const { score, cells } = scoreField(table, [anna], [anna, anna, { name: "Dora" }, {}]);
    expect([score, cells]).toEqual([4 / 7, { ...noCells(), right: 2, invented: 3 }]);
  });

  test("pairing is the best overall, not the first that fits", () => {
    expect(
      scoreField({ of: "name" }, ["R. Speich", "Rudolf Speich"], ["R. Speich", "Robert Speich"]).score,
    ).toBe(1);
  });

  test("in an ordered list a swap costs, and a gap only itself", () => {
    const ordered = { ...words, ordered: true };
    expect(scoreField(ordered, [..."abc"], [..."cba"]).score).toBe(1 / 3);
    expect(scoreField(ordered, [..."abc"], [..."bc"]).score).toBe(0.8);
  });

  test("a very long list is paired like a short one", () => {
    const truth = Array.from({ length: 5000 }, (_, at) => `word ${at}`);
    expect(scoreField(words, truth, [...truth.slice(1).reverse(), "other"]).cells).toMatchObject({
      right: 4999,
      missed: 1,
      invented: 1,
    });
  });

  test.each([
    [anna],
    [{ rows: [anna] }],
    [{ 1: anna }],
    [[["Anna", "180,68"]]],
    [JSON.stringify([anna])],
    [[{ " NAME": "Anna", Sum: 180.68, extra: 1 }]],
  ])("%j is understood as one row", (answer) => expect(scoreField(table, [anna], answer).score).toBe(1));

  test("prose in place of rows is invented", () => {
    expect(scoreField(table, [], "There are none.")).toMatchObject({ score: 0, cells: { invented: 1 } });
  });

  test("members have weights, can be unscored, and inherit options", () => {
    const fields = { a: { type: "exact", weight: 3 }, b: "text", id: { type: "text", score: false } };
    const field = { type: "rows", ignore: "case", fields };
    expect(scoreField(field, [{ a: "x", b: "x", id: "1" }], [{ a: "X", b: "y", id: "2" }]).score).toBe(0.75);
  });
});

describe("truth that allows several answers", () => {
  test.each([
    ["text", { anyOf: ["a", "b"] }, "b", 1],
    ["text", { anyOf: ["a", null] }, null, null],
    ["text", { anyOf: ["a", null] }, "c", 0],
    [words, [{ anyOf: ["a", "b"] }, "a"], ["a", "b"], 1],
    [words, { anyOf: [["a"], ["a", "b", "c"]] }, ["a", "b"], 0.8],
    [table, [{ name: { anyOf: ["Anna", "Ann"] }, sum: 1 }], [{ name: "Ann", sum: 1 }], 1],
    [table, [{ name: "Anna", sum: "?" }], [{ name: "Anna", sum: 7 }], 1],
  ])("%j: %j against %j scores %j", (field, truth, answer, score) => {
    expect(scoreField(field, truth, answer).score).toBe(score);
  });

  test.each([
    [["Anna Meier"], 1],
    [["Anna Meier", "Paul Christ", "Max Suter"], 1],
    [["Paul Christ"], 0],
    [["Anna Meier", "Eva Roth"], 2 / 3],
  ])("with optional values %j scores %d", (answer, score) => {
    const field = { of: "name", optional: ["<*>", "Suter, Max"] };
    expect(scoreField(field, ["Meier, Anna", "<<Christ, Paul>>", "Suter, Max"], answer).score).toBe(score);
  });
});

test("rates follow from the counts, and are null where undefined", () => {
  const cells = { right: 6, wrong: 2, missed: 4, invented: 0, rightlyEmpty: 8 };
  const other = { ...noCells(), right: 1 };
  expect(cellRates(cells)).toEqual({ accuracy: 0.7, precision: 0.75, recall: 0.5, f1: 0.6 });
  expect(cellRates({ ...noCells(), rightlyEmpty: 1 })).toEqual({
    accuracy: 1,
    precision: null,
    recall: null,
    f1: null,
  });
  expect([microF1([cells, other]), macroF1([cells, other, noCells()]), macroF1([])]).toEqual([
    14 / 22,
    0.8,
    null,
  ]);
});
