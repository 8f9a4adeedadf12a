import { readFileSync, rmSync, writeFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { decideQuestion, draftedQuestions, rank } from "../../dist/index.js";
import { studio } from "./support.ts";

const workbookOf = (rows) =>
  writeXlsx(
    [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.map((value) => ({ value }))),
  ).toBuffer();
const rearranged = (row) =>
  Object.fromEntries(
    [["Remark", "seen"], ...Object.entries(row).reverse()].map(([name, cell]) => [
      name.toUpperCase(),
      `${cell} `,
    ]),
  );

const SAVED = {
  "semicolons in Windows-1252": (rows) => Buffer.from(Papa.unparse(rows, { delimiter: ";" }), "latin1"),
  "tabs in UTF-16": (rows) => Buffer.from(`\uFEFF${Papa.unparse(rows, { delimiter: "\t" })}`, "utf16le"),
  "all quoted, under a title": (rows) =>
    `drafts\n${Papa.unparse(rows, { quotes: true, newline: "\n" })}\n,,,\n`,
  "other columns and spaces": (rows) => Papa.unparse(rows.map(rearranged)),
};

test("however the sheet is saved, it gives the same benchmark and takes decisions and new rows", async () => {
  const { project, draft, fillIn, accept, accepted, rows, path } = await studio();
  await draft();
  fillIn({ decision: "accept" });
  await accept();
  const [clean, decided] = [accepted(), rows()];
  for (const [name, save] of Object.entries(SAVED)) {
    const saved = Buffer.from(save(decided));
    writeFileSync(path("drafts.csv"), saved);
    await accept();
    expect(accepted(), name).toEqual(clean);

    const [, { benchmark, version }] = await draftedQuestions({ project });
    const { after } = await decideQuestion({ project, benchmark, version, decision: "reject" });
    await decideQuestion({ project, benchmark, version: after.version, decision: "undecided" });
    if (!name.includes("spaces")) expect(readFileSync(path("drafts.csv")), name).toEqual(saved);

    await draft({ languages: ["en", "zh"] });
    const questions = (await draftedQuestions({ project })).map(({ question }) => question);
    expect(questions.slice(0, 3).join(), name).toMatch(/façade\?,Which god.*,译 Which/);
    expect(accepted(), name).toEqual(clean);
  }
});

test("a copy saved as a workbook is read and never rewritten", async () => {
  const { project, draft, fillIn, accept, rows, path } = await studio();
  await draft();
  const [first, second] = rows();
  writeFileSync(path("drafts.xlsx"), await workbookOf([{ ...first, decision: "accept" }, second]));
  expect((await accept()).review).toMatchObject({ accepted: 1, undecided: 1 });
  const [{ benchmark, version }] = await draftedQuestions({ project });
  await expect(decideQuestion({ project, benchmark, version, decision: "reject" })).rejects.toThrow(
    /never rewritten/,
  );
  fillIn({ decision: "reject" });
  await expect(accept()).rejects.toThrow(
    /drafts.xlsx, (row|line) 2: line 2 of drafts.csv settles this row differently/,
  );
  rmSync(path("drafts.csv"));
  expect((await draft()).review).toMatchObject({ accepted: 1, undecided: 1 });
});

test("faults are named by line, and do not hide what drafting did", async () => {
  const { draft, fillIn, accept, accepted } = await studio();
  await draft();
  fillIn({ decision: "maybe" }, { decision: "edit", answer: "E" });
  await expect(accept()).rejects.toThrow(
    /line 2: "maybe" is no decision.*line 4: the answer "E" is no option/s,
  );
  expect(await draft({ languages: ["en", "zh"] })).toMatchObject({
    drafting: { translations: 2 },
    review: null,
  });
  fillIn({ decision: "yes", answer: "b)" }, { answer: "shiva" }, { decision: "ok", question: "??? ???" });
  await expect(accept()).rejects.toThrow(/CSV UTF-8/);
  fillIn({}, {}, { decision: "" });
  await accept();
  const [first, { answer, languages }] = accepted();
  expect([first.answer, languages.en.options[answer]]).toEqual(["B", "Shiva"]);
});

test("decisions are checked, logged, kept apart and refused once the row has changed", async () => {
  const { project, draft, accepted, path } = await studio();
  await draft();
  const [first, second] = await draftedQuestions({ project });
  expect(first).toMatchObject({
    decision: "undecided",
    kind: "original",
    picture: expect.stringMatching(/\.png$/),
  });
  const decide = ({ benchmark, version }, decision, changes) =>
    decideQuestion({ project, benchmark, version, decision, changes });
  await expect(decide(first, "edit", { options: { A: "Alone" } })).rejects.toThrow(/two options/);
  const changes = { question: "=Who?", options: { A: "Chola", B: "Pallava" }, answer: "A" };
  const done = await Promise.all([decide(first, "edit", changes), decide(second, "accept")]);
  expect(accepted()).toMatchObject([
    { answer: "A", languages: { en: { question: "=Who?" } } },
    { id: second.id },
  ]);
  expect(await draftedQuestions({ project })).toEqual(done.map(({ after }) => after));
  await expect(decide(first, "reject")).rejects.toThrow(/changed meanwhile/);
  const [logged] = readFileSync(path("draft-decisions.jsonl"), "utf8").split("\n");
  expect(JSON.parse(logged)).toMatchObject({ old: { question: first.question }, new: { decision: "edit" } });

  for (const { after, before } of done) await decide(after, before.decision, before);
  expect(await draftedQuestions({ project })).toEqual([first, second]);
  await expect(rank({ project })).rejects.toThrow(/has no benchmarks/);
  await decide(second, "accept");
  expect((await rank({ project })).benchmarks[0].items).toBe(1);
});
