import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { exportTo, run } from "../../dist/index.js";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { completion } from "../support/servers.ts";

const rowsIn = (file) => Papa.parse(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;

/** Card 1 is read rightly, 2 wrongly, 3 gets no reply, and 4 one that cannot be read. */
async function answered() {
  const replies = {
    2: completion({ n: "=1+1" }),
    3: { status: 400, body: { error: { message: "no" } } },
    4: completion("Sorry."),
  };
  const { project } = await cardProject({ respond: (request) => replies[numberIn(request)] });
  await run({ project });
  return project;
}

test("CSV tables tell a wrong answer from a failed request, and leave an unknown cost blank", async () => {
  const project = await answered();
  expect((await foliobench(project, "export", "csv", "--out", "r.csv")).status).toBe(0);
  expect(
    rowsIn(join(project, "r.csv")).map((row) => [row.item, row.status, row.score, row.cost_usd]),
  ).toEqual([
    ["card1", "answered", "1", ""],
    ["card2", "answered", "0", ""],
    ["card3", "failed", "", ""],
    ["card4", "unparseable", "0", ""],
  ]);
  expect(rowsIn(join(project, "r-cells.csv")).map((row) => [row.truth, row.answer, row.result])).toEqual([
    ["1", "1", "right"],
    ["2", "'=1+1", "wrong"],
    ["4", "", "missed"],
  ]);
  expect(rowsIn(join(project, "r-ranking.csv"))).toMatchObject([
    { contender: "lab/reader", score: String(1 / 3), failed: "1", cost_usd: "" },
  ]);
});

test("a workbook has the same three tables, and the truth is never written over", async () => {
  const project = await answered();
  const { files } = await exportTo({ project, format: "xlsx", out: join(project, "r") });
  const sheets = await readWorkbook(files[0]);
  expect(sheets.map(({ sheet, data }) => `${sheet} ${data.length - 1}`)).toEqual([
    "ranking 1",
    "answers 4",
    "cells 3",
  ]);
  expect(sheets[2].data[2]).toContain("=1+1");
  const out = join(project, "benchmarks/cards/truth.csv");
  await expect(exportTo({ project, format: "csv", out })).rejects.toThrow("your truth");
});
