import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { audit, cite, confirmDraft, draft, rank, run } from "../../src/index.ts";
import { foliobench } from "../support/cli.ts";
import { completion } from "../support/servers.ts";
import { asFlags, MODELS, panel } from "./panel.ts";

const SHEET = "model-drafts.csv";
const fields = { n: "number", place: "text" };
const truth = "file,n,place\ncard1,1,Basel\n";
const read = (n, model) => ({ n, place: n === 2 && model === "alpha" ? "Basle" : "Basel" });
const drafting = (project, options) => draft({ project, benchmark: "cards", models: MODELS, ...options });
const labelled = async (project) => (await rank({ project })).benchmarks[0].items;

test("drafts count as truth only once confirmed, and the citation says so", async () => {
  const { project, path, text, requests } = await panel({ cards: 4, fields, truth, read });
  await drafting(project, { dryRun: true });
  expect([requests.length, existsSync(path(SHEET))]).toEqual([0, false]);
  expect((await foliobench(project, "draft", "cards", ...asFlags(MODELS))).status).toBe(0);
  expect(text(SHEET).split("\r\n").slice(0, 2)).toEqual([
    "\uFEFFitem,confirmed,look closely at,n,place,drafted by",
    "card2,,place,2,Basel,lab/alpha; lab/beta; lab/gamma",
  ]);
  expect([requests.length, await labelled(project)]).toEqual([9, 1]);

  await expect(confirmDraft({ project, benchmark: "cards", items: ["card2", "card9"] })).rejects.toThrow(
    "card9",
  );
  await foliobench(project, "draft", "cards", "--confirm", "card2.txt");
  writeFileSync(path(SHEET), text(SHEET).replace("card3,,,3,Basel", "card3,x,,3,Bern"));
  expect([await labelled(project), text("truth.csv")]).toEqual([3, truth]);

  const { json } = await foliobench(project, "run", "--json");
  expect(requests).toHaveLength(12);
  expect(json.benchmarks[0].contenders[0].score).toBeCloseTo(5 / 6);
  const [record] = (await cite({ project })).record.benchmarks;
  expect(record.truth).toMatchObject({ values: 6, drafted: 4, draftedItems: 2, draftedBy: MODELS });
  expect(record.paragraph).toContain("4 began as drafts by lab/alpha");
});

test("a rerun resumes, and leaves alone what was typed into the sheet", async () => {
  let isDown = true;
  const { project, path, text, requests } = await panel({
    fields,
    truth,
    read: (n, model) =>
      isDown && n === 3 && model === "beta"
        ? { status: 400, body: { error: { message: "not now" } } }
        : read(n),
  });
  const first = await drafting(project, { limit: 2 });
  expect(first).toMatchObject({
    drafted: ["card2"],
    unanswered: 1,
    failures: [{ message: expect.stringContaining("not now") }],
  });
  const typed = "Item;Confirmed;n;place;my note\ncard2;ja;2;Zürich;faint\n";
  writeFileSync(path(SHEET), Buffer.from(typed, "latin1"));
  isDown = false;
  const sent = requests.length;
  expect((await drafting(project, { limit: 2 })).drafted).toEqual(["card3"]);
  expect(requests).toHaveLength(sent + 1);
  expect(text(SHEET)).toContain("card2;ja;2;Zürich;faint;;\ncard3;;3;Basel;;;");
  expect(await labelled(project)).toBe(2);
  writeFileSync(path(SHEET), text(SHEET).replace("Zürich", "#NAME?"));
  await expect(labelled(project)).rejects.toThrow("spreadsheet error");
});

test("a benchmark with no truth at all can be drafted, and any value survives the sheet", async () => {
  const values = {
    title: '=SUM(A1) "x",\nnext line',
    item: "007",
    author: { name: "Müller", born: 1850.5 },
    tags: ["a", "b"],
    odd: ["a; b", "c"],
    rows: [{ what: "salt", many: 3 }],
    none: null,
  };
  const list = { type: "list", of: "text" };
  const { project, text } = await panel({
    cards: 2,
    benchmark: { truth: undefined },
    fields: {
      title: "transcription",
      item: "exact",
      author: { type: "object", fields: { name: "text", born: "number" } },
      tags: list,
      odd: list,
      rows: { type: "rows", fields: { what: "text", many: "number" } },
      none: "text",
      year: "number",
    },
    read: (n) => ({ ...values, year: n === 1 ? "unknown" : 1900 }),
  });
  await drafting(project);
  expect(text(SHEET)).not.toMatch(/,"?=/);
  expect(text(SHEET)).toContain("year (not a valid number");
  expect(await labelled(project)).toBe(0);
  expect((await confirmDraft({ project, benchmark: "cards", items: ["card1", "card2"] })).problems).toEqual(
    [],
  );
  expect((await rank({ project })).benchmarks[0].contenders[0]).toMatchObject({ score: 1, items: 2 });
});

test("drafting needs the approval and keeps to the budget of any run", async () => {
  const prices = Object.fromEntries(MODELS.map((model) => [model, { input: 5000, output: 5000 }]));
  const { project, requests } = await panel({ fields, truth, read, config: { prices } });
  expect((await foliobench(project, "draft", "cards", ...asFlags(MODELS))).status).toBe(2);
  expect(await drafting(project, { budget: 0.01 })).toMatchObject({ drafted: [], stoppedBy: "budget" });
  expect(requests).toEqual([]);
});

test("a vote drafts, is cited and is audited through its members", async () => {
  const models = [{ id: "trio", vote: MODELS }];
  const { project, text } = await panel({
    cards: 2,
    fields,
    truth: truth.replace("Basel", "Bsael"),
    read,
    models,
  });
  await drafting(project, { models: ["trio"] });
  expect(text(SHEET)).toContain("card2,,place,2,Basel,lab/alpha; lab/beta; lab/gamma");
  await run({ project });
  const { suspects } = await audit({ project, benchmark: "cards" });
  expect(suspects).toMatchObject([{ suggested: "Basel", of: 3 }]);
  const [record] = (await cite({ project })).record.benchmarks;
  expect(record.contenders[0].models.map(({ asked }) => asked)).toEqual(MODELS);
  expect(record.paragraph).toContain("vote of lab/alpha, lab/beta and lab/gamma");
});

test("replies that are cut off draft nothing, also within a listed vote", async () => {
  const cut = completion('{"n": 2, "', { finish: "length" });
  const { project, text } = await panel({
    cards: 2,
    fields,
    truth,
    models: [{ id: "trio", vote: MODELS }],
    read: (n, model) => (model === "gamma" ? read(n) : cut),
  });
  await drafting(project, { models: ["trio"] });
  expect(text(SHEET)).toContain("card2,,n; place,2,Basel,lab/gamma");
});

test("the estimate goes by the answers to labelled items", async () => {
  const { project } = await panel({ cards: 3, fields, truth, read });
  await run({ project });
  const { parts } = (await drafting(project, { dryRun: true })).estimate;
  expect(parts).toMatchObject(MODELS.map(() => ({ requests: 2, basedOn: 1 })));
});
