import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readReply } from "../../src/answers/read-reply.ts";
import { readCheckout } from "../../src/formats/rise/checkout/checkout.ts";
import { readResults } from "../../src/formats/rise/checkout/results.ts";
import { convertCheckout } from "../../src/formats/rise/convert/convert-checkout.ts";
import { publishedScoring } from "../../src/formats/rise/published/published-scoring.ts";
import { createScorer } from "../../src/scoring/scorer.ts";
import { sum } from "../../src/support/collections.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { opened } from "./checkouts.ts";

const root = shared("corpora/rise");
const isClose = (got, expected) =>
  got === null || expected === null
    ? got === expected
    : Object.keys({ ...got, ...expected }).every(
        (key) => got[key] === expected[key] || Math.abs(got[key] - expected[key]) < 1e-9,
      );

describeWithShared("RISE's recorded answers", () => {
  let checkout = {};
  let runs = [];
  let conversion = {};
  beforeAll(async () => {
    checkout = await readCheckout(root);
    ({ runs } = await readResults(checkout));
    conversion = await convertCheckout(checkout);
  }, 120_000);

  test("published scoring gives RISE's figures for every item and run", () => {
    const scorings = new Map(
      checkout.benchmarks.map(({ name, folder }) => [
        name,
        publishedScoring(name, join(folder, "ground_truths")),
      ]),
    );
    const got = new Map();
    for (const { date, test, answers } of runs) {
      const scoring = scorings.get(test.benchmark);
      const items = answers.map(({ item, reply, recorded }) =>
        scoring.scoreItem(item, reply.text ?? "", recorded),
      );
      for (const { item, metrics } of items) got.set(`${date} ${test.id} ${item}`, metrics);
      got.set(`${date} ${test.id} undefined`, scoring.scoreRun(items).metrics);
    }
    const lines = readFileSync(join(root, "expected-scores.jsonl"), "utf8").trim().split("\n");
    const rows = lines.map((line) => JSON.parse(line));
    const wrong = rows
      .map((row) => ({ ...row, got: got.get(`${row.date} ${row.test_id} ${row.item}`) }))
      .filter((row) => !isClose(row.got, row.scores));
    expect(wrong.slice(0, 5)).toEqual([]);
    expect(got.size).toBe(rows.length);
  }, 60_000);

  const benchmark = (name) => {
    const { fields, truthOf } = opened(conversion.benchmarks.find((one) => one.name === name));
    const scorer = createScorer(fields);
    return {
      fields,
      truthOf,
      score: (item, values) => scorer.score(scorer.prepare(truthOf(item)), values).score,
    };
  };
  const runOf = (path) => runs.find(({ date, test }) => `${date}/${test.id}` === path);
  const failures = (path) => runOf(path).answers.filter(({ reply }) => reply.kind === "failed").length;
  function defaultScore(path, only) {
    const { test, answers } = runOf(path);
    const { fields, score } = benchmark(test.benchmark);
    const scored = answers.filter(({ item, reply }) => reply.kind !== "failed" && item === (only ?? item));
    return (
      sum(scored.map(({ item, reply }) => score(item, readReply(reply, fields, "json").values))) /
      scored.length
    );
  }

  test("everything converts without a warning", () => {
    expect([...checkout.problems, ...conversion.problems]).toEqual([]);
    expect(conversion.benchmarks.map(opened)).toHaveLength(10);
    expect(Object.keys(conversion.tests)).toHaveLength(487);
    expect(conversion.tests.T0061.where).toEqual({ signed: true });
  });

  test("ids that the model was never told do not count", () => {
    expect(defaultScore("2025-10-28/T0347")).toBeGreaterThan(0.9);
  });

  test("a skipped row does not spoil the rest", () => {
    expect(defaultScore("2025-10-01/T0139", "page_3")).toBeGreaterThan(0.8);
  });

  test("broken XML returned unchanged scores next to nothing", () => {
    const { folder, items } = checkout.benchmarks.find(({ name }) => name === "book_advert_xml");
    const { score } = benchmark("book_advert_xml");
    const input = (file) => JSON.parse(readFileSync(join(folder, file), "utf8")).xml_string;
    expect(
      sum([...items].map(([item, [file]]) => score(item, { fixed_xml: input(file) }))) / items.size,
    ).toBeLessThan(0.05);
  });

  test("a heading's spelling does not zero its adverts", () => {
    expect(defaultScore("2025-11-25/T0419", "image_2")).toBeGreaterThan(0.5);
  });

  test("Gemini's reasoning is paid for, and no paid run is free", () => {
    const cost = (answers) => sum(answers.map(({ costUsd }) => costUsd));
    const { answers, price } = runOf("2025-10-01/T0155");
    const counted = answers.map(({ recorded: { file } }) => file.usage);
    const reported =
      sum(counted.map((one) => one.input_tokens * price.input + one.output_tokens * price.output)) / 1e6;
    expect(cost(answers)).toBeGreaterThan(3 * reported);
    expect(runOf("2025-12-08/T0448").answers.every(({ costUsd }) => costUsd > 0)).toBe(true);
  });

  test("outages are not wrong answers", () => {
    expect([failures("2025-10-03/T0164"), failures("2025-10-24/T0331")]).toEqual([253, 33]);
  });

  test("faults of the harness are not wrong answers", () => {
    const blind = runs.filter(({ answers }) =>
      answers.some(({ recorded }) => recorded.discarded !== undefined),
    );
    expect(new Set(blind.map(({ date, test }) => `${date} ${test.model}`))).toEqual(
      new Set(["2025-11-25 mistral/mistral-small-2506"]),
    );
    expect(failures("2025-11-25/T0440")).toBe(263);
    const { test, answers } = runOf("2025-12-08/T0474");
    const { fields } = benchmark(test.benchmark);
    const unread = answers.filter(({ recorded }) => recorded.value === "none");
    const read = unread.filter(({ reply }) => readReply(reply, fields, "json").values?.fixed_xml);
    expect(read.length).toBeGreaterThan(0.8 * unread.length);
  });

  test("empty and unrelated answers earn next to nothing", () => {
    expect(benchmark("blacklist_cards").score("638948506246463270_1_u_003", {})).toBe(0);
    const { score, truthOf } = benchmark("bibliographic_data");
    expect(score("page_2", truthOf("page_4"))).toBeLessThan(0.2);
  });

  test("invented content costs", () => {
    const { score, truthOf } = benchmark("fraktur_adverts");
    const { advertisements } = truthOf("image_3");
    expect(score("image_3", { advertisements })).toBe(1);
    expect(
      score("image_3", { advertisements: [...advertisements, { text: "99. Ein Einhorn." }] }),
    ).toBeLessThan(0.99);
  });

  test("the bibliographic truths fit their schema", () => {
    const { fields, truthOf } = benchmark("bibliographic_data");
    const entries = [2, 3, 4, 5, 10]
      .flatMap((page) => truthOf(`page_${page}`).entries)
      .filter((one) => one !== "?");
    const columns = fields.entries.fields;
    expect(Object.keys(columns)).toEqual(expect.arrayContaining(entries.flatMap(Object.keys)));
    expect(columns.type.values).toEqual(
      expect.arrayContaining(entries.flatMap(({ type }) => type.anyOf ?? type)),
    );
  });

  test("a shelfmark may differ in punctuation but not in a digit", () => {
    const { score, truthOf } = benchmark("library_cards");
    const card = truthOf("00415305");
    const scoreWith = (...change) => {
      const shelfmark = card.library_reference.shelfmark.replace(...change);
      return score("00415305", { ...card, library_reference: { shelfmark } });
    };
    expect(scoreWith(/[.,]/g, " ")).toBe(1);
    expect(scoreWith(/\d$/, "9")).toBeLessThan(0.9);
  });

  test("a person is known by any form of the name, and inferred ones are optional", () => {
    const { score, truthOf } = benchmark("business_letters");
    const letters = [
      ...checkout.benchmarks.find(({ name }) => name === "business_letters").truths.keys(),
    ].filter((item) => /\d/.test(item));
    const variants = [
      (name) => name.replace(/^Speich, Rudolf$/, "Dr. Rud. Speich").replace(/[<>]/g, ""),
      (name) => (name.startsWith("<") ? "null" : name),
    ];
    for (const item of letters) {
      const letter = truthOf(item);
      for (const change of variants) {
        const [sender_persons, receiver_persons] = [
          letter.sender_persons.map(change),
          letter.receiver_persons.map(change),
        ];
        expect(score(item, { ...letter, sender_persons, receiver_persons })).toBe(1);
      }
    }
  });
});
