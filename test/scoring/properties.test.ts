import fc from "fast-check";
import { expect, test } from "vitest";
import { bestPairs, bestPairsInOrder } from "../../src/scoring/assignment.ts";
import { noCells } from "../../src/scoring/cell-rates.ts";
import { scoreField, scoreItem } from "./scoring.ts";

const TYPES = "exact text fuzzy transcription number date time boolean name xml box".split(" ");
const { field } = fc.letrec((tie) => ({
  field: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...TYPES, { values: ["a", "b"] }),
    fc.record({ of: tie("field"), ordered: fc.boolean() }),
    fc.record({
      type: fc.constantFrom("rows", "object"),
      fields: fc.record({ a: tie("field"), b: tie("field") }),
    }),
  ),
}));
const scalar = fc.constantFrom(
  null,
  "",
  "a",
  "b",
  "ab",
  "abc",
  "A. Roth",
  0,
  1.5,
  true,
  "1926",
  "<a>b</a>",
  "0 0 2 2",
);
const valuesWith = (...keys) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      scalar,
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom(...keys), tie("value")),
    ),
  })).value;
const plain = valuesWith("a", "b", "B", "__proto__");
const anything = fc.oneof(valuesWith("a", "b", "anyOf"), fc.jsonValue(), fc.string({ unit: "binary" }));

test("any JSON scores from 0 to 1, and its cells add up to the totals", () => {
  fc.assert(
    fc.property(field, anything, anything, (x, truth, answer) => {
      const { score, fields, explained, metrics } = scoreItem(
        { x },
        { x: truth },
        { x: answer },
        { anls: true },
      );
      for (const figure of [score, metrics.anls]) expect(figure >= 0 && figure <= 1).toBe(true);
      const cells = noCells();
      for (const cell of explained) cells[cell.class]++;
      expect(cells).toEqual(fields.x?.cells ?? noCells());
      const filled = 2 * (cells.right + cells.wrong) + cells.missed + cells.invented;
      const similarity = explained.reduce((total, cell) => total + cell.similarity, 0);
      expect(score).toBeCloseTo(filled === 0 ? 1 : (2 * similarity) / filled, 12);
    }),
    { numRuns: 1000 },
  );
});

test("the truth itself scores 1", () => {
  fc.assert(
    fc.property(field, plain, (x, value) => scoreItem({ x }, { x: value }, { x: value }).score === 1),
    { numRuns: 1000 },
  );
});

test("the order of rows changes neither score nor counts", () => {
  const table = { type: "rows", optional: "abc", fields: { a: "fuzzy", b: "text" } };
  const cell = fc.oneof(scalar, fc.record({ anyOf: fc.array(scalar, { maxLength: 2 }) }));
  const rows = fc.array(fc.record({ a: cell, b: cell }), { maxLength: 6 });
  fc.assert(
    fc.property(rows, rows, (truth, answer) => {
      const [one, other] = [
        scoreField(table, truth, answer),
        scoreField(table, truth.toReversed(), answer.toReversed()),
      ];
      expect(other.score ?? 1).toBeCloseTo(one.score ?? 1, 12);
      expect(other.cells).toEqual(one.cells);
    }),
  );
});

test("pairing finds the best total, whatever the upper bounds", () => {
  const cell = fc.record({ benefit: fc.nat(4), slack: fc.nat(4) });
  const tables = fc
    .integer({ min: 1, max: 6 })
    .chain((columns) =>
      fc.array(fc.array(cell, { minLength: columns, maxLength: columns }), { minLength: 1, maxLength: 5 }),
    );
  const exhaustive = ([row, ...rest], ordered, used = []) => {
    if (!row) return 0;
    const free = [...row.keys()].filter((at) => used.every((taken) => (ordered ? at > taken : at !== taken)));
    const totals = free.map((at) => row[at].benefit + exhaustive(rest, ordered, [...used, at]));
    return Math.max(exhaustive(rest, ordered, used), ...totals);
  };
  fc.assert(
    fc.property(tables, fc.boolean(), (table, ordered) => {
      const benefit = (row, column) => table[row][column].benefit;
      const atMost = (row, column) => benefit(row, column) + table[row][column].slack;
      const pairs = (ordered ? bestPairsInOrder : bestPairs)(table.length, table[0].length, benefit, atMost);
      expect(pairs.reduce((total, pair) => total + benefit(...pair), 0)).toBe(exhaustive(table, ordered));
    }),
    { numRuns: 500 },
  );
});

test("an answer nested 20,000 deep is scored like any other", () => {
  const inArrays = JSON.parse(`${"[".repeat(20_000)}"b"${"]".repeat(20_000)}`);
  const inObjects = JSON.parse(`${'{"c":'.repeat(20_000)}"b"${"}".repeat(20_000)}`);
  for (const x of ["text", "xml", { of: "text" }, { type: "rows", fields: { a: "text", b: "text" } }])
    for (const answer of [inArrays, inObjects, "<a>".repeat(20_000)])
      expect(scoreItem({ x }, { x: "a" }, { x: answer }, { anls: true }).score).toBe(0);
});
