import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_REPLY_LENGTH } from "../../dist/answers/find-json.js";
import { readReply } from "../../dist/answers/read-reply.js";
import { loops, PARSERS, shortInputs, stretched, survive } from "./parsers.mjs";

test.each(Object.entries(PARSERS))(
  "%s: no text crashes the parser or scores outside 0..1",
  async (_, parser) => {
    await fc.assert(
      fc.asyncProperty(shortInputs(parser), (text) => survive(parser, text)),
      { numRuns: 500 },
    );
    await fc.assert(
      fc.asyncProperty(loops(parser), (loop) => survive(parser, stretched(loop, 3000))),
      { numRuns: 8 },
    );
  },
);

const ROWS = { rows: { type: "rows", fields: { who: { type: "text" } } } };
const read = (text) => readReply({ kind: "answered", text }, ROWS, "json");

test("a long table whose rows lack their commas is read whole", () => {
  const { values, repairs } = read(`{"rows":[${'{"who":"Anna"}\n'.repeat(20_000)}]}`);
  expect([values.rows.length, repairs]).toEqual([20_000, ["missing comma"]]);
});

test.each(['"n"', "a\n", "true ", "“a” "])("a reply that loops on %j is not mended slip by slip", (loop) => {
  expect(read(stretched(['{"rows":[', loop, "]}"], 150_000)).outcome).toBe("unparseable");
});

test("the longest reply that is read may be all escapes", () => {
  const { outcome } = read(stretched(['So: {"rows":[{"who":"', "\\n", '"}]}'], MAX_REPLY_LENGTH - 100));
  expect(outcome).toBe("read");
});

test("a class nested deeper than Python allows is refused", () => {
  const { start, parse } = PARSERS.classes;
  expect(() => parse(`${start}${"List[".repeat(5000)}str${"]".repeat(5000)}`)).toThrow("not valid Python");
});

test("a long text with one stray quotation mark is still mended", () => {
  const who = `a 5" nail ${"and so on ".repeat(10_000)}`;
  expect(read(`{"rows":[{"who":"${who}"}]}`).values).toEqual({ rows: [{ who }] });
});
