import { expect, test } from "vitest";
import { compare, rank, run } from "../../dist/index.js";
import { picture, quiz } from "./support.ts";

const item = (id) => ({
  id,
  image: "a.png",
  question: id,
  options: ["x", "y"],
  answer: "A",
  category: "Art",
});

test("the control without pictures is compared by name, and is in no mean and no bargain", async () => {
  const { project, requests } = await quiz({
    items: ["q1", "q2", "q3"].map(item),
    benchmark: { prompt: "{{question}} {{options}}" },
    config: { models: ["lab/reader", { model: "lab/reader", images: false }] },
    files: { "benchmarks/quiz/a.png": await picture() },
    answer: () => (JSON.stringify(requests.at(-1).body).includes("image_url") ? "B" : "A"),
  });
  await run({ project });
  const { benchmarks, breakdowns } = await rank({ project, by: "category" });
  expect(benchmarks[0].frontier).toEqual(["lab/reader"]);
  expect(breakdowns[0].slices).toMatchObject([
    { score: 0, pooled: 1, contenders: [{ score: 1 }, { score: 0 }] },
  ]);
  const { comparisons } = await compare({ project, a: "reader", b: "reader+no-image" });
  expect(comparisons).toMatchObject([{ difference: -1 }]);
});

test("a prompt that needs a judge is not blamed on a missing model", async () => {
  const prompts = { pick: "{{question}}", open: { prompt: "{{question}}", fields: { answer: "judged" } } };
  const { project } = await quiz({ items: [{ ...item("q1"), image: undefined }], benchmark: { prompts } });
  await expect(run({ project, prompts: ["open"] })).rejects.toThrow(/no judge.*Nothing is left to run/s);
});
