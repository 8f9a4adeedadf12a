import { describe, expect, test } from "vitest";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { normalKey } from "../../src/fields/read-value.ts";
import { scoreField } from "../scoring/scoring.ts";

const ignoring = (type, ...ignore) => ({ type, ignore });
const kind = { type: "enum", values: ["male", "female", "journal-article", 1], equate: { m: "male" } };
const person = {
  type: "name",
  aliases: { "Christ, Paul": ["Herr Christ", "der Präsident"], "Christ, Anna": ["der Präsident"] },
};
const item = "<ITEM>37. <TITLE>Eine Bibel</TITLE></ITEM>";

describe.each([
  [
    "exact",
    [
      ["exact", "Zürich", "Zu\u0308rich", 1],
      ["exact", "Zürich", "zürich", 0],
      ["exact", "007", 7, 0],
      ["exact", "1945", 1945, 1],
      [ignoring("exact", "case"), "Ab", "aB", 1],
    ],
  ],
  [
    "text",
    [
      ["text", "„Müller’s A. G.“ – Basel", '"müller\'s  a.g." - BASEL', 1],
      ["text", "Straße", "STRASSE", 1],
      ["text", "Diss. 1 23", "Diss. 12 3", 0],
      ["text", "Müller", "Muller", 0],
      ["text", "Waſſer", "Wasser", 0],
      [{ type: "text", equate: { ſ: "s" } }, "Waſſer", "Wasser", 1],
      [ignoring("text", "diacritics"), "Łódź", "Lodz", 1],
      [ignoring("text", "diacritics"), "कुल", "कल", 0],
      [ignoring("text", "punctuation"), "Abegg, Cie.", "Abegg Cie", 1],
      ["text", "Basel", ["Basel"], 1],
      ["text", "Basel", { value: "Basel" }, 1],
      ["text", "Basel", ["Basel", "Bern"], 0],
      ["text", "Basel", { anyOf: ["Basel", "Bern"] }, 0],
    ],
  ],
  [
    "fuzzy",
    [
      ["fuzzy", "Hello World", "hello wrold", 9 / 11],
      [{ type: "fuzzy", threshold: 0.8 }, "abcdefghij", "abcdefghXY", 1],
      [{ type: "fuzzy", threshold: 0.8 }, "abcdefghij", "abcdefgXYZ", 0],
    ],
  ],
  [
    "transcription",
    [
      ["transcription", "eins\r\nzwei\n", ["eins", "zwei"], 1],
      ["transcription", "Haus", "haus", 0.75],
      ["transcription", "X", "X X Y Y", 0],
      [
        ignoring("transcription", "hyphenation", "line breaks"),
        "Ver⸗\nkauf in \n Basel-\nStadt",
        "Verkauf in Basel-Stadt",
        1,
      ],
    ],
  ],
  [
    "number",
    [
      ...["1'234.50", "1’234,5", "1.234,50", "1,234.5", "1 234,5", "CHF 1234.50", "1234½"].map((text) => [
        "number",
        1234.5,
        text,
        1,
      ]),
      ...["(42).", "42.–", "Fr. 42.-", "42 S.", "No. 42", "- 42 -", "XLII", "٤٢", "4.2e1", "042"].map(
        (text) => ["number", 42, text, 1],
      ),
      ...["42a", "41-42", "42/43", "<42", "not 42", "42 million", "4 2", "−42", true].map((text) => [
        "number",
        42,
        text,
        0,
      ]),
      ["number", 5, 25, 0],
      ["number", 0, "#DIV/0!", 0],
      ["number", -5, 5, 0],
      ["number", -5, "–5", 1],
      ["number", 0.5, "Fr. -.50", 1],
      ["number", 0.3, 0.1 + 0.2, 1],
      ["number", 1234, "1.234", 1],
      ["number", 1234, 1.234, 0],
      ["number", 0, "0", 1],
      ["number", -1234.5, "－１，２３４．５", 1],
      ["number", 12, "#12", 1],
      ...["#DIV/0!", "#¡DIV/0!", "#ДЕЛ/0!", "#DEEL/0!"].map((error) => ["number", 0, error, 0]),
      ["number", 502, "Err:502", 0],
    ],
  ],
  [
    "date and time",
    [
      ["date", "1926-02-16", "16. II. 1926", 1],
      ["date", 1871, "1877", 0],
      ["date", "1926-02-16", "1926-02", 0],
      ["date", "1926-02-16", "16.2.26", 0],
      ["date", "1926-04-03", "04/03/1926", 1],
      [{ type: "date", dateOrder: "dmy" }, "1926-04-03", "04/03/1926", 0],
      ["time", "20:30", "8.30 pm", 1],
      ["time", "20:30", 20.3, 1],
      ["time", "20:30", "20:03", 0],
    ],
  ],
  [
    "boolean and enum",
    [
      ["boolean", "WAHR", true, 1],
      ["boolean", false, "No.", 1],
      ["boolean", false, "maybe", 0],
      [{ type: "boolean", equate: { signed: "yes", unsigned: "no" } }, "unsigned", false, 1],
      [kind, "M", "Male", 1],
      [kind, "male", "female", 0],
      [kind, "journal-article", "Journal Article", 1],
      [kind, "1", 1, 1],
      [{ values: ["a", "A"] }, "a", "A", 0],
    ],
  ],
  [
    "name",
    [
      ["name", "Speich, Rudolf", "Dr. Rud. Speich", 1],
      ["name", "Speich, Rudolf", { given: "Rudolf", family: "Speich" }, 1],
      ["name", "Speich, Rudolf", "Robert Speich", 0],
      [person, "Christ, Paul", "Herr Christ", 1],
      [person, "Christ, Anna", "der Präsident", 1],
      [person, "Christ, Anna", "Paul Christ", 0],
    ],
  ],
  [
    "xml",
    [
      ["xml", item, '<?xml version="1.0"?>\n<ITEM>\n  37. <TITLE>Eine&#32;Bibel</TITLE>\n</ITEM>', 1],
      ["xml", "<a x='1' y='2'><b/></a>", '<a y="2" x="1"><b></b></a>', 1],
      ["xml", item, "<ITEM>37. <TITLEEine Bibel</TITLE></ITEM>", 0],
      ["xml", item, "37. Eine Bibel", 0],
      ["xml", item, "<ITEM>37. Eine Bibel</ITEM>", 0.75],
      ["xml", item, "<ITEM>37. <TITLE>Eine Fibel</TITLE></ITEM>", 11 / 12],
      ["xml", "<p>a</p><p>b</p>", "<p>a</p> <p>b</p>", 1],
      ["xml", "<a>Tom & Co</a>", "<a>Tom &amp; Co</a>", 1],
      ["xml", "<a><b>x</a>", "<a><b>x</b></a>", 0.875],
      ["xml", "<a><b>x</a>", "<a><c>x</a>", 0],
    ],
  ],
  [
    "box",
    [
      ["box", [0, 0, 10, 10], [0, 0, 10, 5], 0.5],
      ["box", [0, 0, 10, 10], [20, 20, 30, 30], 0],
      ["box", [2, 2, 10, 10], "10, 10, 2, 2", 1],
      ["box", [2, 2, 10, 10], { x: 2, y: 2, width: 8, height: 8 }, 1],
      ["box", [2, 3, 10, 11], { ymin: 3, xmin: 2, ymax: 11, xmax: 10 }, 1],
      ["box", [0, 0, 10, 10], [0, 0, 10], 0],
      [{ type: "box", threshold: 0.5 }, [0, 0, 10, 10], [0, 0, 10, 6], 1],
      [{ of: "box" }, [[0, 0, 10, 10]], [0, 0, 10, 10], 1],
    ],
  ],
])("%s", (_, cases) => {
  test.each(cases)("%j: %j against %j scores %d", (field, truth, answer, score) => {
    expect(scoreField(field, truth, answer).score).toBeCloseTo(score, 12);
  });
});

test.each([
  ["The Sun, Sunday", "The Sun (Baltimore (Md.)), Sunday", 1],
  ["a [sic] word [?]", "a word", 1],
  ["a [w]ord", "a ord", 1],
  ["1) a (b", "1) a (b", 1],
  ["1) a (b", "1) a (c", 0],
  ["Sun (Md.) Times", "Sun (Md.) Herald", 0],
])("ignoring brackets, %j against %j is right: %d", (truth, answer, right) => {
  expect(scoreField({ type: "transcription", ignore: "brackets" }, truth, answer).cells.right).toBe(right);
});

test("an answer that is not of its type is wrong or invented, not empty", () => {
  expect(scoreField("number", 5, "illegible").cells).toMatchObject({ wrong: 1, missed: 0 });
  expect(scoreField("date", null, "illegible").cells).toMatchObject({ invented: 1 });
  expect(scoreField({ type: "date", empty: "Illegible" }, null, "illegible").cells.rightlyEmpty).toBe(1);
});

test.each([
  ["number", "1'000", 1000, 100],
  ["date", "16. Februar 1926", "1926-02-16", "1926-02"],
  [person, "Herr Christ", "Paul Christ", "Anna Christ"],
  [{ of: "text" }, ["a", "B"], "b; A", ["a"]],
  [{ type: "rows", fields: { a: "text", b: "text" } }, [{ a: "x" }], { A: "X", b: "" }, [{ b: "x" }]],
])("under %j the key of %j is that of %j and not of %j", (declared, value, same, other) => {
  const { x } = fieldsDeclaration.parse({ x: declared });
  expect(normalKey(x, value)).toBe(normalKey(x, same));
  expect(normalKey(x, value)).not.toBe(normalKey(x, other));
  expect([normalKey(x, null), normalKey(x, " ")]).toEqual(["", ""]);
});
