import { readFileSync } from "node:fs";
import { join } from "node:path";
import { grade } from "../../dist/index.js";
import { quiz } from "../questions/support.ts";
import { folderWith } from "../support/files.ts";

const options = { A: "Rhine", B: "Elbe", C: "Danube", D: "Oder" };

/** A record of the evaluator's input, with each model's output. */
export const record = (id, key, outputs, more = {}) => ({
  id,
  question: `Which river is ${id}?`,
  category: "Geography",
  correct_answer: key,
  options,
  results: Object.fromEntries(Object.entries(outputs).map(([model, output]) => [model, { output }])),
  ...more,
});

/** Grades `inputs` (records by file name), with the scripted `judge` if there is one. */
export async function graded(inputs, { judge, open, ...flags } = {}) {
  const files = {
    ...inputs,
    ...(open && { "ids.jsonl": open.map((id) => JSON.stringify({ id })).join("\n") }),
  };
  const { project, judged } = judge ? await quiz({ judge, files }) : { project: folderWith(files) };
  const names = Object.keys(inputs);
  const read = (name) => readFileSync(join(project, name), "utf8");
  const again = async (more) => {
    const result = await grade({
      project,
      input: names.map((name) => join(project, name)),
      output: names.map((_, index) => join(project, `out${index}.json`)),
      accuracyCsv: join(project, "accuracy.csv"),
      openQuestions: open && join(project, "ids.jsonl"),
      useGpt: Boolean(judge),
      ...flags,
      ...more,
    });
    const results = JSON.parse(read("out0.json")).map(({ results }) => results);
    const totals = result.models.map(({ model, correct, total }) => `${model} ${correct}/${total}`);
    return {
      ...result,
      results,
      totals,
      csv: read("accuracy.csv"),
      txt: read("accuracy.txt"),
      judged,
      again,
    };
  };
  return again();
}
