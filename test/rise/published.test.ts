import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { characterErrorRate, round, similarity } from "../../src/formats/rise/published/primitives.ts";
import { publishedScoring } from "../../src/formats/rise/published/published-scoring.ts";
import { scoredValue } from "../../src/formats/rise/published/scored-value.ts";
import { byCodePoint, parsePythonJson, writePythonJson } from "../../src/formats/rise/python-json.ts";
import { folderWith } from "../support/files.ts";

function metrics(benchmark, truth, answer, { item = "a", files = {} } = {}) {
  const scoring = publishedScoring(benchmark, folderWith({ [`${item}.json`]: truth, ...files }));
  return scoring.scoreItem(item, typeof answer === "string" ? answer : JSON.stringify(answer)).metrics;
}

describe("Python's habits", () => {
  test.each([
    ["1945.0", "1945.0"],
    ["1e3", "1000.0"],
    ["1.50", "1.5"],
    ["0.00001", "1e-05"],
    ["1e16", "1e+16"],
    ["-0.0", "-0.0"],
    ["12345678901234567890", "12345678901234567890"],
    ["NaN", "nan"],
    ["true", "True"],
  ])("%s has the text form %s", (source, form) => {
    expect(similarity(parsePythonJson(`[${source}]`)[0], form)).toBe(1);
  });

  test("numbers are equal by value, and null is never None", () => {
    expect(similarity(parsePythonJson("1945.0"), 1945)).toBe(1);
    expect(similarity(parsePythonJson("1945.0"), "1945")).toBeCloseTo(0.8, 12);
    expect([similarity(true, 1), similarity(null, "None"), similarity([], "[]")]).toEqual([1, 0, 0]);
  });

  test("number-like keys keep their order, and numbers their spelling", () => {
    const text = '{"b":1.0,"10":{"2":NaN,"1":"3.0, \\"4\\": 5.0,"},"__proto__":[2e+40]}';
    expect(writePythonJson(parsePythonJson(text))).toBe(text);
  });

  test("any JSON survives reading and writing", () => {
    fc.assert(
      fc.property(fc.json(), (text) => {
        expect(JSON.parse(writePythonJson(parsePythonJson(text), "  "))).toEqual(JSON.parse(text));
      }),
    );
  });

  test("exact ties round to the even digit, and near ties by their true value", () => {
    expect([0.125, 0.375, 0.285, 0.615, 0.005].map((x) => round(x, 2))).toEqual([
      0.12, 0.38, 0.28, 0.61, 0.01,
    ]);
    expect(round(0.0625, 3)).toBe(0.062);
  });

  test("texts are code points, and U+FEFF is no white space", () => {
    expect(["😀", "\uff5e"].sort(byCodePoint)).toEqual(["\uff5e", "😀"]);
    expect(similarity("a😀", "a😁")).toBe(0.5);
    expect(characterErrorRate("A b", "\x85a\x1c\u3000B ")).toBe(0);
    expect(characterErrorRate("ab", "ab\ufeff")).toBe(0.5);
  });
});

describe("the value that is scored", () => {
  test("comes from the first fence that holds JSON, without null members", () => {
    const text = '```json\nnone\n``` or ```json\n{"a":null,"b":[null,{"c":null}]}\n``` ```json\n[]```';
    expect(scoredValue(text)).toEqual({ b: [null, {}] });
  });

  test("is a marker if nothing parses, and null for a newer file without `parsed`", () => {
    expect(scoredValue('Here: {"a":1}')).toEqual({ error: "unparseable" });
    expect(scoredValue('{"a":1}', { value: "none" })).toBeNull();
    expect(scoredValue('{"a":null}', { value: "parsed" })).toEqual({ a: null });
  });
});

describe("scorers", () => {
  test("a leaf is dropped for its children after a dot, but not after a bracket", () => {
    const truth = { response_text: { a: "x", b: "y" } };
    expect(metrics("library_cards", truth, { a: { c: "x" }, b: ["y"], examination: { d: 1 } })).toMatchObject(
      {
        true_positives: 0,
        false_positives: 3,
        false_negatives: 1,
        total_fields: 5,
      },
    );
  });

  test("a letter's persons are split, unbracketed and looked up; inferred ones are dropped", () => {
    const truth = {
      send_date: ["1901-02-03"],
      sender_persons: ["Roth, Ida ", "<Lang, Urs>"],
      receiver_persons: ["None"],
    };
    const files = { "persons.json": '[{"name":"Roth, Ida","alternateName":["Frau Roth"],"born":NaN}]' };
    const metadata =
      "{'send_date': '1901-02-03', 'sender_persons': '<< Frau Roth >>|Lang, Urs', 'receiver_persons': [None, 3, {'name': 'Eva'}],}";
    expect(Object.values(metrics("business_letters", truth, { metadata }, { files }))).toEqual([
      1, 0, 0, 1, 1, 0, 0, 1, 0,
    ]);
  });

  test("a name that ends in a space in persons.json lends no alias", () => {
    const truth = { sender_persons: ["Roth, Ida"] };
    const files = { "persons.json": '[{"name":"Roth, Ida ","alternateName":["Frau Roth"]}]' };
    expect(metrics("business_letters", truth, { sender_persons: ["Frau Roth"] }, { files })).toMatchObject({
      sender_persons_tp: 0,
      sender_persons_fp: 1,
    });
  });

  test("of adverts with one number, the last in the file counts", () => {
    const advert = (text) => JSON.stringify([{ tags_section: "Zu haben", text }]);
    const truth = `{"2":${advert("1. Heu")},"1":${advert("1. Wein")}}`;
    const answer = `{"advertisements":${advert("1. Wein")}}`;
    expect(metrics("fraktur_adverts", truth, answer)).toEqual({ fuzzy: 1, cer: 0 });
  });

  test("only on image_4 is an advert sought under other headings", () => {
    const truth = [{ tags_section: "Zu haben", text: "1. Heu" }];
    const answer = { advertisements: [{ tags_section: "Verloren", text: "1. Heu" }] };
    expect(metrics("fraktur_adverts", truth, answer).cer).toBe(1);
    expect(metrics("fraktur_adverts", truth, answer, { item: "image_4" }).cer).toBe(0);
  });

  test("scores are normalised to 0..1, higher being better", () => {
    const folder = folderWith({
      "a.json": { fixed_xml: "<a>bc</a>" },
      "b.json": { "[1r]": [{ text: "abcd" }] },
    });
    const [xml, folios] = ["book_advert_xml", "medieval_manuscripts"].map((name) =>
      publishedScoring(name, folder),
    );
    const item = xml.scoreItem("a", '{"fixed_xml":"<a>b c</a>"}');
    expect([item.metrics.fuzzy, item.score, xml.scoreRun([item]).score]).toEqual([100, 1, 1]);
    expect(folios.scoreRun([folios.scoreItem("b", '{"folios":[{"text":"abcx"}]}')]).score).toBe(0.75);
    expect(xml.scoreItem("unlabelled", "{}")).toBeUndefined();
  });

  test.each([
    "bibliographic_data",
    "blacklist_cards",
    "book_advert_xml",
    "business_letters",
    "company_lists",
    "fraktur_adverts",
    "library_cards",
    "medieval_manuscripts",
  ])("%s scores any reply within 0..1", (name) => {
    const truth = { response_text: { a: "x" }, folio: [{ text: "1. x", tags_section: "s" }], fixed_xml: "x" };
    const scoring = publishedScoring(name, folderWith({ "a.json": truth, "persons.json": [] }));
    const key = fc.constantFrom(
      "metadata",
      "entries",
      "folios",
      "advertisements",
      "fixed_xml",
      "sender_persons",
    );
    const replies = fc.oneof(
      fc.string(),
      fc.json(),
      fc.dictionary(key, fc.jsonValue()).map((value) => JSON.stringify(value)),
    );
    fc.assert(
      fc.property(replies, (text) => {
        const { score } = scoring.scoreItem("a", text);
        return score >= 0 && score <= 1;
      }),
    );
  });
});
