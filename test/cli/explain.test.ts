import { expect, test } from "vitest";
import { explain, run, trust } from "../../dist/index.js";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { completion } from "../support/servers.ts";

const LINE = "Alles in Ordnung, und nichts weiter zu vermelden. ".repeat(8);
const TRUTH = {
  n: 1,
  text: `${LINE}Herr Müller`,
  rows: [
    { who: "Anna", sum: 2 },
    { who: "Berta", sum: 180.68 },
  ],
};
const ANSWERS = {
  good: { n: 1, text: `${LINE}Herr Miiller`, rows: [{ who: "Berta", sum: 180 }] },
  silent: "I cannot read this.\u001b[2J",
};

async function answered(benchmark = {}, files = {}) {
  const { project } = await cardProject({
    cards: 3,
    config: { models: ["lab/silent", "lab/good"] },
    benchmark: {
      truth: "truth",
      fields: {
        n: "number",
        text: { type: "transcription", weight: 2 },
        rows: { type: "rows", fields: { who: "text", sum: "number" } },
      },
      ...benchmark,
    },
    files: {
      "benchmarks/cards/truth/card1.json": TRUTH,
      "benchmarks/cards/truth/card2.json": TRUTH,
      ...files,
    },
    respond: (request) =>
      numberIn(request) === 2 ? { status: 400, body: {} } : completion(ANSWERS[request.body.model]),
  });
  await trust({ project });
  const [ranking] = (await run({ project })).benchmarks;
  return { project, ranking };
}

test("an item's score is taken apart into fields, cells and characters", async () => {
  const { project, ranking } = await answered();
  const { stdout, status } = await foliobench(project, "explain", "cards", "scans/card1.txt");
  expect(status).toBe(0);
  expect(stdout).toMatch(/lab\/good +0\.\d+ +2 +2 +2 +0\nlab\/silent +0\.000 .*no values could be read/);
  expect(stdout).toContain("n: 1.000, right: 1\ntext: 0.995, weight 2, wrong, CER 0.5%");
  const [, truth, answer, marks] = /…\n(.*Mü·ller)\n(.*Miiller)\n(.*)/.exec(stdout);
  expect([truth.indexOf("ü"), answer.indexOf("ii")]).toEqual([marks.indexOf("^^"), marks.indexOf("^^")]);
  expect(stdout).toContain("no. 1, who: missed: Anna");
  expect(stdout).toContain("no. 2 (answer's 1), sum: wrong\n    truth   180.68\n    answer  180···");
  expect(stdout).not.toContain("Berta");

  const named = await foliobench(
    project,
    "explain",
    "cards",
    "card1",
    "-m",
    "lab/silent",
    "-m",
    "lab/good",
    "--all",
  );
  expect(named.stdout).toMatch(/who: right: Berta.*I cannot read this\.\uFFFD/s);
  const { json } = await foliobench(project, "explain", "cards", "card1", "--json");
  expect(json.benchmarks[0].answers.map(({ score }) => score)).toEqual(
    ranking.contenders.map(({ score }) => score),
  );

  const ask = (item) => explain({ project, benchmark: "cards", item });
  expect((await ask("card2")).benchmarks[0].answers[0]).toMatchObject({
    state: "failed",
    score: null,
    cells: [],
  });
  await expect(ask("card3")).rejects.toThrow("no truth yet");
  await expect(ask("crd1")).rejects.toThrow('Did you mean "card1"?');
});

test("with a scorer of its own, the score is that scorer's", async () => {
  const code = "export const scoreItem = () => ({ score: 0.25, metrics: { slips: 3 } });";
  const { project } = await answered({ scorer: "score.mjs" }, { "benchmarks/cards/score.mjs": code });
  const { stdout } = await foliobench(project, "explain", "cards", "card1", "-m", "lab/good");
  expect(stdout).toMatch(/scores 0\.250: from the benchmark's own scorer.*\nMetrics: slips 3\./);
});
