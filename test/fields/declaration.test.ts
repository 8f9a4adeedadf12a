import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { replySchema } from "../../src/fields/reply-schema.ts";

test("shorthands and other spellings are written out", () => {
  const declared = {
    paper: "Text",
    people: { type: "list", of: "name", aliases: { "Clemens, Samuel": "Mark Twain" } },
    page: { type: "transcription", ignore: ["lineBreaks", "line-breaks", "Case"], empty: 0 },
    class: { type: "enum", options: [1, 2] },
    day: { type: "date", date_order: "DMY" },
  };
  expect(fieldsDeclaration.parse(declared)).toEqual({
    paper: { type: "text" },
    people: { type: "list", of: { type: "name", aliases: { "Clemens, Samuel": ["Mark Twain"] } } },
    page: { type: "transcription", ignore: ["line breaks", "line breaks", "case"], empty: ["0"] },
    class: { type: "enum", values: ["1", "2"] },
    day: { type: "date", dateOrder: "dmy" },
  });
});

test.each([
  [{}, [], /at least one field/],
  [{ a: null }, ["a"], /needs a type/],
  [{ a: "string" }, ["a"], /Did you mean "text"/],
  [{ a: ["x", "y"] }, ["a"], /type: enum/],
  [{ a: { type: "fuzzy", treshold: 0.9 } }, ["a", "treshold"], /Did you mean "threshold"/],
  [{ a: { type: "fuzzy", threshold: 90 } }, ["a", "threshold"], /0\.9 for 90%/],
  [{ a: { type: "text", threshold: 0.9 } }, ["a", "threshold"], /does not apply.*fuzzy, box/],
  [{ a: { type: "text", ignore: "typos" } }, ["a", "ignore"], /case, punctuation/],
  [{ a: { type: "text", pattern: "(" } }, ["a", "pattern"], /regular expression/],
  [{ a: "enum" }, ["a"], /needs its values/],
  [{ a: "rows" }, ["a"], /at least one field/],
  [{ a: { type: "rows", fields: { b: { of: "nmae" } } } }, ["a", "fields", "b", "of"], /"name"/],
])("%j is refused at %j", (declared, path, message) => {
  const { issues } = fieldsDeclaration.safeParse(declared).error;
  expect(issues).toMatchObject([{ path, message: expect.stringMatching(message) }]);
});

test("a declaration that contains itself is refused", () => {
  const field = { type: "list" };
  field.of = field;
  expect(fieldsDeclaration.safeParse({ field }).error.issues[0].message).toMatch(/nested more than 8/);
});

test("any JSON is accepted or explained in our own words", () => {
  const key = fc.constantFrom("type", "of", "fields", "values", "from", "equate", "constructor", "__proto__");
  const field = fc.dictionary(key, fc.oneof(fc.constantFrom("list", "rows", "text"), fc.jsonValue()));
  fc.assert(
    fc.property(fc.dictionary(key, field), (declared) => {
      const issues = fieldsDeclaration.safeParse(declared).error?.issues ?? [];
      expect(issues.filter(({ code }) => code !== "custom")).toEqual([]);
    }),
  );
});

test("editors are told the shorthand and each option", () => {
  const [shorthand, long] = z.toJSONSchema(fieldsDeclaration, { io: "input" }).$defs.field.anyOf;
  expect(shorthand.enum).toContain("transcription");
  expect(long.properties.threshold.description).toMatch(/similarity/);
  expect(long.additionalProperties).toBe(false);
});

const schemaOf = (declared) => replySchema(fieldsDeclaration.parse(declared));

test("the reply schema requires every field and lets each be nothing", () => {
  const closed = (properties) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const declared = {
    kind: { values: ["a"], description: "Kind" },
    rows: { type: "rows", fields: { n: "number" } },
  };
  expect(schemaOf(declared)).toEqual(
    closed({
      kind: { type: ["string", "null"], enum: ["a", null], description: "Kind" },
      rows: { type: "array", items: closed({ n: { type: ["number", "null"] } }) },
    }),
  );
});

test.each([
  ...["exact", "fuzzy", "transcription", "name", "date", "time"],
  { type: "fuzzy", threshold: 0.9, weight: 2, score: false, ignore: "case", empty: "-", from: "b" },
])("changing text to %j leaves the request as it was", (field) => {
  expect(JSON.stringify(schemaOf({ a: field }))).toBe(JSON.stringify(schemaOf({ a: "text" })));
});
