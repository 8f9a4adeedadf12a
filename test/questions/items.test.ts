import { expect, test } from "vitest";
import { run } from "../../dist/index.js";
import { withWorkspace } from "../../dist/operations/workspace.js";
import { leader, picture, quiz } from "./support.ts";

const load = (project) => withWorkspace({ project }, (workspace) => workspace.benchmark("quiz"));
const listed = (name, content, benchmark = {}) =>
  quiz({ benchmark: { items: name, ...benchmark }, files: { [`benchmarks/quiz/${name}`]: content } });
const rivers = { question: "Which river?", options: ["Rhine", "Danube", "Elbe"] };

test.each([
  ["a.csv", "Quiz 1\n\nID;Question;A;B;Answer;Category\nq;Où?;x;y;b;Art\n"],
  ["a.json", '[{"id":"q","Question":"Où?","options":["A. x","B. y"],"truth":"b","category":"Art"},]'],
  [
    "a.json",
    '{"items":[{"id":"q","vars":{"Question":"Où?"},"choices":"x|y","answer":"b","category":"Art"}]}',
  ],
  [
    "a.jsonl",
    '\ufeff{"id":"q","Question":"Où?","options":{"a":"x","b":"y"},"answer":"y","category":"Art"}\r\n\r\n',
  ],
])("%s gives the same item however it is written: %s", async (name, content) => {
  const benchmark = await load((await listed(name, content)).project);
  expect(benchmark.items).toMatchObject([
    { id: "q", options: { A: "x", B: "y" }, groups: { category: ["Art"] } },
  ]);
  expect(benchmark.items[0].variables).toMatchObject({ Question: "Où?" });
  expect((await benchmark.truthFor(benchmark.config.fields)).values.get("q")).toEqual({ answer: "B" });
});

test("text-only rows are numbered, asked and scored, and a row without truth is left out", async () => {
  const { project, asked } = await quiz({
    benchmark: { items: "a.csv", prompt: "Year in: {{text}}", reply: "text", fields: { year: "number" } },
    files: { "benchmarks/quiz/a.csv": "Text,Year\nborn 1871,1871\ndied 1900,1901\nundated,\n" },
    answer: (text) => text.slice(-4),
  });
  const result = await run({ project });
  expect(asked.sort()).toEqual(["Year in: born 1871", "Year in: died 1900"]);
  expect(result.benchmarks[0]).toMatchObject({ unlabelled: 1, contenders: [{ score: 0.5 }] });
});

test.each([
  ["{{answer}}", /uses \{\{answer\}\}, which item "1" does not have/],
  ["Choose.", /has no document, and the prompt uses none of its variables/],
])("the prompt %s is refused before anything is sent", async (prompt, message) => {
  const { project, asked } = await quiz({ items: [{ ...rivers, answer: "A" }], benchmark: { prompt } });
  await expect(run({ project })).rejects.toThrow(message);
  expect(asked).toEqual([]);
});

test.each([
  ['{"id":1}\n\n{"id":1}', /a.jsonl, line 3: record 2 has the id "1", as has record 1/],
  ['{"id":1}\n7', /line 2: record 2 is not an object/],
  ['{"id":1}\n{"id":', /line 2: this is not valid JSON/],
  ['{"options":{"first":"x"}}', /line 1: record 1 has an option called "first"/],
])("a malformed record is named: %s", async (content, message) => {
  await expect(load((await listed("a.jsonl", content)).project)).rejects.toThrow(message);
});

test("a hidden file is no document", async () => {
  const { project } = await quiz({
    items: [{ file: ".notes.txt" }],
    files: { "benchmarks/quiz/.notes.txt": "x" },
  });
  await expect(load(project)).rejects.toThrow(/hidden file/);
});

test("languages are items of one question, each asked in its own words", async () => {
  const languages = { en: rivers, fr: { question: "Quel fleuve ?", options: ["Rhin", "Danube"] } };
  const { project, asked } = await quiz({
    items: [{ id: "q", image: "Map", answer: "a", languages }],
    benchmark: { documents: "pictures", prompt: { en: "{{question}}", fr: "{{question}}\n{{options}}" } },
    files: { "benchmarks/quiz/pictures/map.png": await picture() },
    answer: () => "C'est le Rhin.",
  });
  expect(leader(await run({ project, where: { language: "fr" } })).score).toBe(1);
  expect(asked[0].trim()).toBe("Quel fleuve ?\nA. Rhin\nB. Danube");
  expect(leader(await run({ project }))).toMatchObject({ items: 2, documents: 1 });
});

test("where: true and false read a column in every spelling that a boolean field does", async () => {
  const { project } = await quiz({
    items: ["yes", "✓", "WAAR", "J", "onwaar", "F", ""].map((signed, at) => ({
      ...rivers,
      question: `q${at}`,
      signed,
      answer: "A",
    })),
  });
  expect(leader(await run({ project, where: { signed: true } })).items).toBe(4);
  expect(leader(await run({ project, where: { signed: false } })).items).toBe(3);
});

test("a missing picture keeps its question from all but the control without images", async () => {
  const { project, requests } = await quiz({
    items: ["map.png", "lost.heif"].map((image) => ({ ...rivers, question: image, image, answer: "A" })),
    config: { models: ["lab/reader", { model: "lab/reader", images: false }] },
    files: { "benchmarks/quiz/map.png": await picture() },
  });
  const { contenders } = (await run({ project })).benchmarks[0];
  expect(Object.fromEntries(contenders.map(({ id, items }) => [id, items]))).toEqual({
    "lab/reader": 1,
    "lab/reader+no-image": 2,
  });
  expect(requests.filter(({ body }) => JSON.stringify(body).includes("image_url"))).toHaveLength(1);
});

test("keys may have several letters, and one that names no option is not scored", async () => {
  const replies = { one: "[[A,C]]", two: "[[C]]", three: "Not A but B." };
  const keys = { one: "c, a", two: "A,C", three: "b", four: "E" };
  const { project } = await quiz({
    items: Object.entries(keys).map(([question, answer]) => ({ question, answer })),
    benchmark: { fields: { answer: { type: "choice", options: { A: "oil", B: "ink", C: "chalk" } } } },
    answer: (text) => replies[text.split("\n")[0]],
  });
  const [board] = (await run({ project })).benchmarks;
  expect(board).toMatchObject({ items: 3, unlabelled: 1 });
  expect(board.contenders[0].score).toBeCloseTo(2 / 3);
});

test("keys follow shuffled options, and guessing is shown beside the contenders", async () => {
  const items = Array.from({ length: 12 }, (_, n) => ({ ...rivers, question: `Q${n}`, answer: "A" }));
  items.push({ question: "Both?", options: ["Rhine", "Elbe", "A and B"], answer: "A" });
  const { project, asked } = await quiz({
    items,
    benchmark: { published: "hssbench" },
    config: { models: [{ model: "lab/reader", shuffleOptions: true }] },
    answer: (text) => `[[${/(\w)\. Rhine/.exec(text)[1]}]]`,
  });
  const result = await run({ project });
  expect(leader(result)).toMatchObject({ id: "lab/reader+shuffled", score: 1 });
  expect(new Set(asked.map((text) => /(\w)\. Rhine/.exec(text)[1])).size).toBe(3);
  expect(asked.find((text) => text.startsWith("Both?"))).toContain("A. Rhine\nB. Elbe\nC. A and B");
  expect(result.benchmarks[0].baselines.slice(1)).toMatchObject([
    { id: "chance", score: expect.closeTo(1 / 3) },
    { id: "always A", score: 1 },
  ]);
  const again = await run({ project, scoring: "published" });
  expect([again.sent, leader(again).score]).toEqual([0, 1]);
});
