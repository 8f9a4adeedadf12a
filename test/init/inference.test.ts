import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { normalKey } from "../../src/fields/read-value.ts";
import { settleTruth } from "../../src/fields/truth-values.ts";
import { chooseFields } from "../../src/operations/init/choose-fields.ts";
import { inferField } from "../../src/operations/init/infer-field.ts";

test.each([
  ["value", ["007", "120", "45"], "exact"],
  ["Shelfmark", ["1204", "1877"], "exact"],
  ["Signatur", ["Diss Phil Conv Folio 12", "Diss Med Conv Quart 3"], "text"],
  ["PLZ", ["4051", "8001"], "exact"],
  ["value", ["12345678901234567890", "12"], "exact"],
  ["Jahr", ["1871", "[1902]", "950"], "date"],
  ["printed", ["1871", "1902"], "date"],
  ["price", ["1871", "1902"], "number"],
  ["value", ["12,50", "1.234,00", "Fr. 3.–"], "number"],
  ["value", [12.5, 3], "number"],
  ["value", ["1.25E+01", "１２"], "number"],
  ["summary", ["A long account of the matter. ".repeat(12)], "fuzzy"],
  ["number of pages", ["12", "140"], "number"],
  ["house", ["12", "14", "3", "12a"], "text"],
  ["volume", ["XI", "IV"], "text"],
  ["sent", ["16. II. 1926", "1926-03", "3 May 1927"], "date"],
  ["begins", ["20:15", "8.30 pm"], "time"],
  ["Zeit", ["20.15", "08.30"], "time"],
  ["stamp", ["WAHR", "FALSCH"], "boolean"],
  ["children", ["0", "1", "1"], "number"],
  ["is_signed", ["0", "1"], "boolean"],
  ["sex", ["m", "f", "f", "f"], "text"],
  ["Absender", ["Christ, Paul", "Dr. Rud. Speich"], "name"],
  ["author_last_name", ["von Arx", "de Vries"], "text"],
  ["name", ["Sandoz AG", "Hotel Krafft"], "text"],
  ["keywords", ["law; history", "medicine"], "list"],
  [
    "title",
    ["Über die Wirkung des Lichtes auf Pflanzen; ein Versuch über das Wachsen", "Das Recht der alten Stadt"],
    "fuzzy",
  ],
  ["Transkription", ["Lieber Freund, ich schreibe dir heute aus Basel"], "transcription"],
])("%s holding %j is %s", (heading, values, type) => {
  expect(inferField(heading, values)?.type).toBe(type);
});

test("a few values of another kind keep the column's type and still load", () => {
  const values = ["1926-02-16", "1927", "1930-01", "1931", "1932", "unleserlich", "o.D.", "-", "?", ""];
  const field = inferField("date", values);
  expect(field).toEqual({ type: "date", optional: ["unleserlich"], empty: ["-", "o.D."] });
  expect(settleTruth(field, values).filter(({ problem }) => problem)).toEqual([]);
});

test("an enum needs a category's heading and a closed vocabulary, and lists it in no telling order", () => {
  const kinds = [...Array(18).fill("postcard"), ...Array(4).fill("letter")];
  expect(inferField("Kind", kinds)).toEqual({ type: "enum", values: ["letter", "postcard"] });
  expect(inferField("Kind", [...kinds, "telegram"]).type).toBe("text");
  expect(inferField("Kind", kinds.slice(14)).type).toBe("text");
  expect(inferField("Place", kinds).type).toBe("text");
});

test("any column gives a valid field in which it loads, unless a spelling is ambiguous", () => {
  const cell = fc.oneof(
    fc.constantFrom("", "?", "-", "*", "x", "007", "1926", "12a", "3,5", "20:15", "a; b", "1.2.1930", "n/a"),
    fc.integer().map(String),
    fc.string({ unit: fc.constantFrom(..."ab 1.;|") }),
  );
  fc.assert(
    fc.property(fc.constantFrom("date", "time", "sum", "author", "x"), fc.array(cell), (heading, values) => {
      const field = inferField(heading, values);
      if (!field) return;
      expect(fieldsDeclaration.safeParse({ field }).success).toBe(true);
      expect(
        settleTruth(field, values).filter(({ problem }) => problem && !problem.includes("may mean")),
      ).toEqual([]);
    }),
  );
});

test("a title is right with or without its full stop", () => {
  const title = "Das Recht der alten Stadt, ihre Zünfte";
  const field = inferField("title", [title]);
  expect(normalKey(field, "Das Recht der alten Stadt,ihre Zünfte.")).toBe(normalKey(field, title));
});

test.each([
  ["signed", ["yes", "", "yes"], { type: "boolean", empty: ["false"] }],
  ["place", ["Bern", "[illegible]", "??"], { type: "text", optional: ["[illegible]"] }],
  ["id", ["4711.0", "", "4712.0"], { type: "number" }],
])("%s holding %j asks no model for what it cannot know", (heading, values, field) => {
  expect(inferField(heading, values)).toEqual(field);
});

test("columns about the work and the archive are left out, unless they are chosen", async () => {
  const records = [{ Timestamp: "2026-01-02 10:00", "Box no.": "3", Status: "done", place: "Bern" }];
  const namesOf = async (given, fields) =>
    Object.keys((await chooseFields({ records: given }, { fields })).fields);
  expect(await namesOf(records)).toEqual(["place"]);
  expect(await namesOf(records, "Box no.")).toEqual(["box_no"]);
  expect(await namesOf([{ Status: "widowed", box: [1, 2, 3, 4] }])).toEqual(["status", "box"]);
});
