import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readCheckout } from "../../src/formats/rise/checkout/checkout.ts";
import { readResults } from "../../src/formats/rise/checkout/results.ts";
import { publishedScoring } from "../../src/formats/rise/published/published-scoring.ts";
import { describeWithShared, shared } from "../support/needs.ts";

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
  beforeAll(async () => {
    checkout = await readCheckout(root);
    ({ runs } = await readResults(checkout));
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
});
