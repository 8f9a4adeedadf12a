import { expect, test } from "vitest";
import { loadTruth } from "../../src/benchmark/truth/load-truth.ts";
import { FIELDS, item, setUp, valuesOf } from "./setting.ts";

const own = (truth) => [{ ...item("a"), truth }];

test("an item's own truth is read like a file's, and a file may add to it", async () => {
  const input = setUp({ "t.csv": "file,price\na,2" }, "t.csv", FIELDS, own({ Title: "x" }));
  expect(await valuesOf(input)).toEqual({ a: { title: "x", price: 2 } });
  expect(await valuesOf(setUp({}, [], FIELDS, own({ title: null, price: "1,5" })))).toEqual({
    a: { title: null, price: 1.5 },
  });
});

test.each([
  [{ title: "x", price: 3 }, /"price" of "a" differs/],
  [{ title: "?", price: 2 }, /"title" has no truth/],
])("an item's own truth %j is checked", async (truth, message) => {
  const { problems } = await loadTruth(setUp({ "t.csv": "file,price\na,2" }, "t.csv", FIELDS, own(truth)));
  expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
});

test("a pattern's group named or is a further right answer", async () => {
  const fields = { title: { type: "text", from: { path: "title", pattern: "^((?<or>.+?)(?: \\d+)?)$" } } };
  expect(await valuesOf(setUp({ "t.csv": "file,title\na,News 173\nb,News" }, "t.csv", fields))).toEqual({
    a: { title: { anyOf: ["News 173", "News"] } },
    b: { title: "News" },
  });
});

test("a pattern on a list keeps the members that it matches", async () => {
  const fields = { at: { type: "list", of: { type: "text" }, from: { path: "at", pattern: ".*:00" } } };
  const files = { "t/a.csv": "at\n5:00\n5:05\n6:00", "t/b.json": { at: ["7:10", "8:00"] } };
  expect(await valuesOf(setUp(files, "t", fields))).toEqual({
    a: { at: ["5:00", "6:00"] },
    b: { at: ["8:00"] },
  });
});

test("truth whose document is absent still gets what its name says", async () => {
  const fields = { year: { type: "text", from: { pattern: "\\d{4}" } } };
  const input = setUp({ "t/paper 1997.json": {} }, { path: "t", unmatched: "skip" }, fields, []);
  expect((await loadTruth(input)).unmatched.get("paper 1997")).toEqual({ year: "1997" });
});
