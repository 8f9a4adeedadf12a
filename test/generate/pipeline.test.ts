import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../../dist/index.js";
import { foliobench } from "../support/cli.ts";
import { completion } from "../support/servers.ts";
import { studio } from "./support.ts";

const times = (steps, step) => steps.filter((one) => one === step).length;

test("texts and pictures become drafts, and the accepted ones a benchmark", async () => {
  const { project, steps, requests, rows, fillIn, accepted, accept } = await studio();
  const flags = ["--texts", "notes", "--pictures", "photos", "--count", "5", "--languages", "en,zh", "--yes"];
  const { status, json } = await foliobench(project, "generate", ...flags, "--json");
  expect(status).toBe(0);
  expect(json.drafting).toMatchObject({
    questions: 2,
    translations: 2,
    dropped: { duplicate: 1, noPicture: 1, answerableBlind: 1, unusable: 0 },
  });
  expect([times(steps, "Draft"), times(steps, "Rewrite")]).toEqual([1, 1 + 3]);
  const withPicture = steps.filter((_, index) => requests[index].raw.includes("image_url"));
  expect(new Set(withPicture)).toEqual(new Set(["Describe", "Look", "Rewrite"]));
  expect(rows().map(({ question }) => question)).toEqual([
    "Which dynasty built this façade?",
    "译 Which dynasty built this façade?",
    "Which god is carved here?",
    "译 Which god is carved here?",
  ]);
  expect(
    rows()
      .flatMap(Object.values)
      .filter((cell) => cell.startsWith("=")),
  ).toEqual([]);

  fillIn({ decision: "Accept" }, { decision: "ok" }, { decision: "reject" }, { decision: "accept" });
  expect((await accept()).review).toMatchObject({ accepted: 1, acceptedTranslations: 1, rejected: 1 });
  const [{ answer, languages, groups }] = accepted();
  expect([languages.en.options[answer], languages.zh.options[answer]]).toEqual(["Chola", "译 Chola"]);
  expect(Object.values(languages.en.options)).toEqual(expect.arrayContaining(["=Mughal", "3/4"]));
  expect(groups).toEqual({ origin: "model-drafted" });
  expect((await run({ project, dryRun: true })).estimate.requests).toBe(2);
});

test("an outage is resumed, and nothing is asked or added twice", async () => {
  let isDown = true;
  const outage = { status: 400, body: { error: { message: "down" } } };
  const { draft, steps, rows } = await studio((step) => (isDown && step === "Rewrite" ? outage : undefined));
  const first = await draft();
  expect(first.drafting).toMatchObject({ questions: 1, unanswered: 2 });
  expect(first.warnings[0].message).toMatch(/2 requests failed.*down/);
  isDown = false;
  expect((await draft()).drafting).toMatchObject({ questions: 1, unanswered: 0 });
  expect(["Summarise", "Draft", "Match"].map((step) => times(steps, step))).toEqual([2, 1, 4]);
  expect((await draft()).drafting).toMatchObject({ questions: 0, sent: 0 });
  expect(rows()).toHaveLength(2);
});

test("a budget is kept, and going on costs no more than one whole run", async () => {
  const whole = await studio();
  const { costUsd } = (await whole.draft()).drafting;
  const greedy = await studio();
  const stopped = (await greedy.draft({ budget: costUsd / 2, yes: false })).drafting;
  expect(stopped.stoppedBy).toBe("budget");
  expect(stopped.costUsd).toBeLessThanOrEqual(costUsd / 2);
  expect(stopped.sent).toBeGreaterThan(0);
  expect(stopped.unanswered).toBeGreaterThan(0);
  expect((await greedy.draft({ budget: 5 })).drafting.costUsd + stopped.costUsd).toBeCloseTo(costUsd, 9);
  expect(greedy.rows()).toEqual(whole.rows());
});

test("the sheet is no source, even where the sources are the project's folder", async () => {
  const { project, draft } = await studio();
  expect((await draft({ texts: [project], pictures: [project] })).drafting.questions).toBe(2);
  expect((await draft({ texts: [project], pictures: [project] })).drafting.sent).toBe(0);
});

test("a dry run estimates all stages, and sends and writes nothing", async () => {
  const { draft, steps, path } = await studio();
  expect((await draft({ dryRun: true })).drafting.estimate.requests).toBeGreaterThan(25);
  expect([steps, existsSync(path(""))]).toEqual([[], false]);
});

test("a reply that cannot be used is asked for once more, and then given up", async () => {
  const { draft, steps } = await studio((step) => (step === "Draft" ? completion("Sorry.") : undefined));
  expect((await draft()).drafting).toMatchObject({ dropped: { unusable: 5 }, unanswered: 0 });
  await draft();
  expect(times(steps, "Draft")).toBe(2);
});

test("a reworded question loses its translation until it is translated again", async () => {
  const { draft, fillIn, accept, rows } = await studio();
  await draft({ languages: ["en", "zh"] });
  fillIn({ decision: "edit", question: "Who built this?" }, { decision: "accept" });
  const { review, warnings } = await accept();
  expect([review.acceptedTranslations, warnings[0].message]).toEqual([
    0,
    expect.stringContaining("reworded"),
  ]);
  expect((await draft({ languages: ["en", "zh"] })).drafting).toMatchObject({ sent: 1, questions: 0 });
  expect(rows().at(-1).question).toBe("译 Who built this?");
});
