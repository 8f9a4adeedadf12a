// A grid like HSSBench's: questions in six languages, two prompts, six models.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { folderWith, foliobench, measure, report, times } from "../support.mjs";
import { range } from "../workloads.mjs";

export const onRequest = true;
const FILL = fileURLToPath(new URL("../fill-answers.mjs", import.meta.url));

export function gridProject(answers) {
  const question = (index, language) => ({
    variables: {
      question: `Question ${index} (${language}): which period does the town in the picture belong to?`,
    },
    options: {
      A: `The early period (${language})`,
      B: "The middle period",
      C: "The later period",
      D: `None of ${index}`,
    },
  });
  const items = range(Math.ceil(answers / 72)).map((index) => ({
    id: `q${index}`,
    truth: { answer: "ABCD"[index % 4] },
    groups: { category: `category ${index % 6}` },
    languages: Object.fromEntries(
      ["en", "zh", "es", "fr", "ar", "ru"].map((language) => [language, question(index, language)]),
    ),
  }));
  const prompts = {
    direct: "{{question}}\n{{options}}\nAnswer at once.",
    stepwise: "{{question}}\n{{options}}\nThink first.",
  };
  return folderWith({
    "foliobench.yaml": stringify({
      endpoints: { lab: "http://127.0.0.1:9/v1" },
      models: range(6).map((index) => `lab/model${index}`),
    }),
    "benchmarks/grid/benchmark.yaml": stringify({
      items: "items.jsonl",
      reply: "text",
      prompts,
      fields: { answer: "choice" },
    }),
    "benchmarks/grid/items.jsonl": items.map((item) => JSON.stringify(item)).join("\n"),
  });
}

export async function run() {
  const smaller = new Map();
  for (const answers of [100_000, 1_000_000]) {
    const project = gridProject(answers);
    const [given, written] = ["in.jsonl", "out.jsonl"].map((name) => join(folderWith(), name));
    await measure([FILL, given], { cwd: project });
    const steps = [
      ["planning", "", "run", "--dry-run"],
      ["import", "", "import", given],
      ["status", "1 s", "status"],
      ["first rank", "", "rank"],
      ["repeated rank", "3 s", "rank"],
      ["run with nothing to do", "15 s", "run"],
      ["export jsonl", "", "export", "jsonl", "--out", written],
    ];
    for (const [name, target, ...args] of steps) {
      const result = await foliobench(project, ...args);
      const growth = smaller.has(name)
        ? `${times(result.cpu, smaller.get(name))} of a tenth (target ${target && `${target}, `}500 MB)`
        : "";
      report(`${answers.toLocaleString("en")} answers: ${name}`, result, growth);
      smaller.set(name, result.cpu);
    }
  }
}
