import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { settleTruth } from "../../src/fields/truth-values.ts";

const settle = (field, values) => settleTruth(fieldsDeclaration.parse({ field }).field, values);
const rows = { type: "rows", fields: { day: "date", price: "number" } };

test.each([
  ["number", ["1.234", "12,50", ""], [1234, 12.5, null]],
  ["number", ["1.234", "12.50"], [1.234, 12.5]],
  ["number", ["1,234", "1,000,000"], [1234, 1e6]],
  ["date", ["03/04/1926", "16/02/1926"], ["1926-04-03", "1926-02-16"]],
  ["date", ["03/04/1926", "02/16/1926", "5.6.1926"], ["1926-03-04", "1926-02-16", "1926-06-05"]],
  ["date", ["03.04.1926", "02.16.1926"], ["1926-03-04", "1926-02-16"]],
  [{ type: "date", dateOrder: "mdy" }, ["03/04/1926"], ["1926-03-04"]],
  ["boolean", ["FALSCH", "x"], [false, true]],
  [{ type: "text", empty: "n/a" }, [" Basel ", "N/A", "[12]", "?"], ["Basel", null, "[12]", "?"]],
  [
    "box",
    ["[0, 0, 5, 5]", '{"x":1,"y":1,"w":2,"h":2}'],
    [
      [0, 0, 5, 5],
      [1, 1, 3, 3],
    ],
  ],
  [
    { of: "name" },
    ["Meier, A.; Suter, B.;", '["A; B"]', "[Meier]"],
    [["Meier, A.", "Suter, B."], ["A; B"], ["[Meier]"]],
  ],
  [{ of: "number", separator: "," }, ["1, 2"], [[1, 2]]],
  ["number", ["{“anyOf”: [“1,5”, null]}"], [{ anyOf: [1.5, null] }]],
  [
    rows,
    [[{ Day: "03/04/1926", price: "1.500" }], '[{"day": "30/04/1926", "price": "2,5"}]'],
    [[{ day: "1926-04-03", price: 1500 }], [{ day: "1926-04-30", price: 2.5 }]],
  ],
])("%j settles %j", (field, values, settled) => {
  expect(settle(field, values)).toEqual(settled.map((value) => ({ value })));
});

test.each([
  ["number", ["1,234", "7"], /may mean 1234 or 1\.234/],
  ["number", ["1,234", "1,5", "2.5"], /may mean/],
  ["number", ["many"], /"many" is not one number/],
  ["date", ["03/04/1926"], /dateOrder: dmy/],
  ["date", ["03/04/1926", "16/02/1926", "02/16/1926"], /dateOrder/],
  [{ values: ["letter", "card"] }, ["lettre"], /not one of letter, card/],
  ["text", [["a", "b"]], /several values/],
  ["text", ['{"anyOf": ["a", "b"}'], /not valid/],
  [rows, [[{ price: 1 }, { price: "x y" }]], /^row 2, price: /],
  [rows, [[{ cost: 1 }]], /none of the members day, price/],
])("%j names the problem of %j", (field, values, problem) => {
  expect(settle(field, values)[0].problem).toMatch(problem);
});

test("settling twice changes nothing more", () => {
  const cell = fc.oneof(fc.jsonValue(), fc.stringMatching(/^[\d.,/; ]{0,10}$/));
  fc.assert(
    fc.property(fc.constantFrom("number", "date", "text", "boolean", rows), cell, (field, value) => {
      const [once] = settle(field, [value]);
      expect(settle(field, [once.value])[0].value).toEqual(once.value);
    }),
  );
});
