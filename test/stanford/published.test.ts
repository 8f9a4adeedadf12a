import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exactAccuracy } from "../../src/formats/stanford/published/exact.ts";
import { gradedField, gradedScore } from "../../src/formats/stanford/published/graded.ts";
import { pandasInstant } from "../../src/formats/stanford/published/pandas-date.ts";
import { describeWithShared, shared } from "../support/needs.ts";

// The values on the right are those of pandas 2.3.3.
test.each([
  ["Sun., Dec. 20th, 2000", "2000-12-20T00:00"],
  ["08/09/2014", "2014-08-09T00:00"],
  ["20/12/2000", "2000-12-20T00:00"],
  ["30-Jun-97", "1997-06-30T00:00"],
  ["May 1994", "1994-05-01T00:00"],
  ["April 4-8 2005", "2008-04-04T20:05"],
  ["June 30-4 1997", undefined],
  ["November 17 to 21 1997", undefined],
  ["Monday, April 14", undefined],
  ["February 31, 2012", undefined],
  ["2014-08-09T00:00:00Z", undefined],
])("pandas reads %s as %s", (text, instant) => {
  expect(pandasInstant(text)).toBe(instant && Date.parse(`${instant}Z`));
});

test.each([
  ["newspaper_name", "Star-Advertiser (Honolulu, Hawaii)", "Star Advertiser", 1],
  ["newspaper_name", "The Monitor", "Monitor", 0],
  ["newspaper_name", "MONITOR", "Monitor", 0],
  ["day_of_week", " SUNDAY ", "Sunday", 1],
  ["first_channel", null, "3", 0],
  ["tv_guide_date", "June 30-4 1997", "June 30-4 1997", 0],
])("the exact rule of %s gives %j against %j a %i", (benchmark, answer, truth, accuracy) => {
  expect(exactAccuracy(benchmark, answer, truth)).toBe(accuracy);
});

test.each([
  ["raw_string", "Good  MORNING", "good morning 94204", 0.6667],
  ["raw_string", null, "", 1],
  ["extracted_string", "listen", "silent", 1],
  ["extracted_string", "Fix", "Fox", 0.6667],
  ["extracted_string", "n/a", "an", 0],
  ["extracted_string", null, [], 0],
  ["list", ["33"], ["3"], 1],
  ["list", ["a b c"], ["a", "b", "c"], 1],
  ["list", ["a", "x"], ["a", "b", "c"], 0.4],
  ["list", null, [], 1],
])("a graded %s gives %j against %j a %d", (type, answer, truth, score) => {
  expect(gradedField(type, answer, truth)).toBe(score);
});

test("graded fields are weighted, except the two spellings of the hours", () => {
  const fields = [
    { score: 1, weight: 0.3 },
    { score: 0.5, weight: 0.2 },
  ];
  expect([gradedScore("first_channel_3", fields), gradedScore("all_times_1", fields)]).toEqual([0.8, 1]);
});

describeWithShared("the recorded guide dates", () => {
  test("all 66 get the accuracy that Stanford's rule gave them", () => {
    const lines = readFileSync(shared("corpora/stanford/recorded/tv_guide_date.jsonl"), "utf8")
      .trim()
      .split("\n");
    const rows = lines.map((line) => JSON.parse(line));
    expect(rows).toHaveLength(66);
    expect(rows.map((row) => exactAccuracy("tv_guide_date", row.output, row.ground_truth))).toEqual(
      rows.map(({ accuracy }) => accuracy),
    );
  });
});
