import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportTo, importFrom, rank, run } from "../../dist/index.js";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { createScorer } from "../../src/scoring/scorer.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { completion, serve } from "../support/servers.ts";

const root = shared("corpora/rise");
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const isClose = (got, expected) =>
  got === null || expected === null
    ? got === expected
    : Object.keys({ ...got, ...expected }).every(
        (key) => got[key] === expected[key] || Math.abs(got[key] - expected[key]) < 1e-9,
      );

describeWithShared("RISE's checkout, imported", () => {
  let project = "";
  let imported = {};
  let expected = [];
  const rankings = {};
  beforeAll(async () => {
    project = folderWith();
    imported = await importFrom({ project, path: root });
    for (const scoring of ["default", "published"]) rankings[scoring] = await rank({ project, scoring });
    const lines = readFileSync(join(root, "expected-scores.jsonl"), "utf8").trim().split("\n");
    expected = lines.map((line) => JSON.parse(line));
  }, 240_000);

  const board = (scoring, name) => rankings[scoring].benchmarks.find((one) => one.name === name);
  const contenders = (scoring) => rankings[scoring].benchmarks.flatMap((one) => one.contenders);
  const both = (id) =>
    ["published", "default"].map((scoring) => contenders(scoring).find((one) => one.imported.testId === id));
  const baselines = (name, id) =>
    ["published", "default"].map(
      (scoring) => board(scoring, name).baselines.find((one) => one.id === id).score,
    );
  async function onItem(benchmark, id, item) {
    const scores = [];
    for (const scoring of ["published", "default"]) {
      const ranking = await rank({
        project,
        scoring,
        benchmarks: [benchmark],
        models: [id],
        where: { item },
      });
      scores.push(ranking.benchmarks[0].contenders[0].score);
    }
    return scores;
  }
  function declared(name) {
    const folder = join(project, "benchmarks", name);
    const config = parse(readFileSync(join(folder, "benchmark.yaml"), "utf8"));
    const fields = fieldsDeclaration.parse(config.fields);
    const scorer = createScorer(fields);
    const truthOf = (item) => {
      const file = json(folder, "truth", `${item}.json`);
      return config.truth.root ? file[config.truth.root] : file;
    };
    return {
      fields,
      truthOf,
      score: (item, values) => scorer.score(scorer.prepare(truthOf(item)), values).score,
    };
  }

  test("it loads with one warning, and a second import adds nothing", async () => {
    expect(imported).toMatchObject({
      answers: 6923,
      warnings: [{ message: expect.stringMatching(/no images/) }],
    });
    expect(imported.benchmarks).toHaveLength(10);
    expect(rankings.default.warnings).toEqual([]);
    expect(await importFrom({ project, path: root })).toMatchObject({ files: 0, answers: 0 });
  }, 60_000);

  test("the export has RISE's figures for every item and run", async () => {
    const out = folderWith();
    const { files } = await exportTo({ project, format: "rise", out });
    const wrong = expected.filter(({ date, test_id: id, item, scores }) => {
      const folder = join(out, "results", date, id);
      if (item !== undefined) return !isClose(json(folder, `request_${id}_${item}.json`).score, scores);
      const { cost_summary, ...metrics } = json(folder, "scoring.json");
      return !isClose(metrics, scores ?? { score: "niy" });
    });
    expect(wrong.slice(0, 5)).toEqual([]);
    expect(files).toHaveLength(expected.length);
  }, 60_000);

  test("the published ranking has RISE's figures for every run in it", () => {
    const ranked = contenders("published").filter(({ imported }) => !imported.benchmark.startsWith("test_"));
    const wrong = ranked.filter(({ imported: { date, testId }, metrics }) => {
      const { scores } = expected.find((row) => row.date === date && row.test_id === testId && !row.item);
      return !isClose(metrics ?? null, scores);
    });
    expect(wrong.map(({ id }) => id)).toEqual([]);
    expect(ranked.length).toBeGreaterThan(200);
  });

  describe("faults of the published scoring", () => {
    test("ids that the model was never told do not count", () => {
      const [published, ours] = both("T0347");
      expect(published.score).toBeCloseTo(0.584, 3);
      expect(ours.score).toBeGreaterThan(0.9);
    });

    test("a skipped row does not spoil the rest", async () => {
      const [published, ours] = await onItem("bibliographic_data", "T0139", "page_3");
      expect(published).toBeCloseTo(0.388, 3);
      expect(ours).toBeGreaterThan(0.8);
    });

    test("broken XML returned unchanged scores next to nothing", () => {
      const [published, ours] = baselines("book_advert_xml", "the input unchanged");
      expect(published).toBeCloseTo(0.99, 3);
      expect(ours).toBeLessThan(0.05);
    });

    test("a heading's spelling does not zero its adverts", async () => {
      const [published, ours] = await onItem("fraktur_adverts", "T0419", "image_2");
      expect(published).toBe(0);
      expect(ours).toBeGreaterThan(0.5);
    });

    test("Gemini's reasoning is paid for, and no paid run is free", () => {
      const reported = json(root, "results/2025-10-01/T0155/scoring.json").cost_summary.total_cost_usd;
      expect(both("T0155")[1].costUsd).toBeGreaterThan(3 * reported);
      expect(both("T0448")[1].costUsd).toBeGreaterThan(0);
    });

    test("outages are not wrong answers", () => {
      const [published, ours] = both("T0164");
      expect(published.score).toBeCloseTo(0.01, 3);
      expect(ours).toMatchObject({ failed: 253, items: 10, complete: false });
      expect(ours.score).toBeGreaterThan(0.2);
    });

    test("faults of the harness are not wrong answers", () => {
      expect(both("T0440")[1]).toMatchObject({ failed: 263, score: null, rank: null });
      const [published, ours] = both("T0474");
      expect(published.score).toBeCloseTo(0.537, 3);
      expect(ours.unparseable).toBeLessThan(5);
    });

    test("empty and unrelated answers earn next to nothing", () => {
      const [published, ours] = baselines("blacklist_cards", "an empty answer");
      expect(published).toBeCloseTo(0.154, 3);
      expect(ours).toBe(0);
      const { score, truthOf } = declared("bibliographic_data");
      expect(score("page_2", truthOf("page_4"))).toBeLessThan(0.2);
    });

    test("invented content costs", () => {
      const { score, truthOf } = declared("fraktur_adverts");
      const { advertisements } = truthOf("image_3");
      expect(score("image_3", { advertisements })).toBe(1);
      const invented = [...advertisements, { text: "99. Ein Einhorn." }];
      expect(score("image_3", { advertisements: invented })).toBeLessThan(0.99);
    });

    test("the bibliographic truths fit their schema", () => {
      const { fields, truthOf } = declared("bibliographic_data");
      const entries = [2, 3, 4, 5, 10].flatMap((page) => truthOf(`page_${page}`).entries);
      const columns = fields.entries.fields;
      expect(Object.keys(columns)).toEqual(expect.arrayContaining(entries.flatMap(Object.keys)));
      expect(columns.type.values).toEqual(
        expect.arrayContaining(entries.flatMap(({ type }) => type.anyOf ?? type)),
      );
    });

    test("a shelfmark may differ in punctuation but not in a digit", () => {
      const { score, truthOf } = declared("library_cards");
      const card = truthOf("00415305");
      const scoreWith = (...change) => {
        const shelfmark = card.library_reference.shelfmark.replace(...change);
        return score("00415305", { ...card, library_reference: { shelfmark } });
      };
      expect(scoreWith(/[.,]/g, " ")).toBe(1);
      expect(scoreWith(/\d$/, "9")).toBeLessThan(0.9);
    });

    test("a person is known by any form of the name, and inferred ones are optional", () => {
      const { score, truthOf } = declared("business_letters");
      const files = readdirSync(join(project, "benchmarks/business_letters/truth"));
      const changes = [
        (name) => name.replace(/^Speich, Rudolf$/, "Dr. Rud. Speich").replace(/[<>]/g, ""),
        (name) => (name.startsWith("<") ? "null" : name),
      ];
      for (const item of files.flatMap((file) => /^letter\d+/.exec(file) ?? [])) {
        const letter = truthOf(item);
        for (const change of changes) {
          const [sender_persons, receiver_persons] = [
            letter.sender_persons.map(change),
            letter.receiver_persons.map(change),
          ];
          expect(score(item, { ...letter, sender_persons, receiver_persons })).toBe(1);
        }
      }
    });

    test("a model that ran few of the benchmarks gets no overall rank", () => {
      const { benchmarks, standings } = rankings.default.overall;
      const sparse = standings.filter((one) => one.benchmarks.length <= 2);
      expect(benchmarks.length).toBeGreaterThanOrEqual(8);
      expect(sparse.length).toBeGreaterThan(0);
      expect(sparse.filter(({ rank }) => rank !== null)).toEqual([]);
    });

    test("five pages name no winner", () => {
      const { winner, contenders } = board("default", "bibliographic_data");
      expect(winner).toBeNull();
      expect(contenders.filter(({ bestRank }) => bestRank === 1).length).toBeGreaterThan(8);
      expect(contenders[0].high - contenders[0].low).toBeGreaterThan(0.1);
    });
  });

  test("a configured test of each provider and each benchmark runs", async () => {
    const text = "{}";
    const { url, requests } = await serve(({ url }) => {
      const usage = { input_tokens: 9, output_tokens: 1 };
      const content = [{ type: "text", text }];
      if (url.startsWith("/anthropic"))
        return { body: { type: "message", id: "m", model: "m", content, stop_reason: "end_turn", usage } };
      if (url.startsWith("/gemini"))
        return { body: { candidates: [{ content: { parts: [{ text }] }, finishReason: "STOP" }] } };
      if (!url.startsWith("/cohere")) return completion(text);
      const message = { role: "assistant", content };
      return {
        body: { id: "m", message, finish_reason: "COMPLETE", usage: { billed_units: usage, tokens: usage } },
      };
    });
    const names = ["OPENAI", "GEMINI", "ANTHROPIC", "MISTRAL", "OPENROUTER", "SCICORE", "COHERE"];
    const variables = names.map(
      (name) => `${name}_BASE_URL=${url}/${name.toLowerCase()}\n${name}_API_KEY=test-key-0123456789\n`,
    );
    writeFiles(project, { ".env": variables.join("") });
    const configured = Object.entries(parse(readFileSync(join(project, "foliobench.yaml"), "utf8")).tests);
    const current = configured.filter(([, { retired }]) => !retired).reverse();
    const firstBy = (keyOf) => new Map(current.map(([id, entry]) => [keyOf(entry), id])).values();
    const reasoning = current.find(([, { model }]) => model === "openai/gpt-5")[0];
    const tests = [
      ...new Set([
        ...firstBy(({ benchmark }) => benchmark),
        ...firstBy(({ model }) => model.split("/")[0]),
        reasoning,
      ]),
    ];
    expect(tests).toContain("T0001");
    expect(await run({ project, tests, limit: 1, yes: true, adhoc: true })).toMatchObject({
      failed: 0,
      unanswered: 0,
    });
    expect(new Set(requests.map((request) => request.url.split("/")[1])).size).toBe(names.length);
    await expect(run({ project, tests: ["T0003"] })).rejects.toThrow("retired");
  }, 240_000);
});
