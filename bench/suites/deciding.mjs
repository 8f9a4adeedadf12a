import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { folderWith, foliobench, measure, medianOf, report, times } from "../support.mjs";
import { range } from "../workloads.mjs";

const FILL = fileURLToPath(new URL("../fill-answers.mjs", import.meta.url));

export async function answeredProject(contenders, items, { notes = 0, priceStep = 1 } = {}) {
  const each = (valueFor) => Object.fromEntries(range(notes).map((note) => [`note${note}`, valueFor(note)]));
  const cards = range(items).map((index) => ({
    id: `card${index}`,
    truth: {
      author: `Author ${index}`,
      title: `On the history of the town, part ${index}`,
      place: `Town ${index % 40}`,
      year: 1800 + (index % 150),
      ...each((note) => `Note ${note} on ${index}`),
    },
  }));
  const project = folderWith({
    "foliobench.yaml": stringify({
      endpoints: { lab: "http://127.0.0.1:9/v1" },
      models: range(contenders).map((index) => `lab/model${index}`),
    }),
    "benchmarks/cards/benchmark.yaml": stringify({
      items: "items.jsonl",
      prompt: "Read {{item}}.",
      fields: { author: "text", title: "fuzzy", place: "text", year: "number", ...each(() => "text") },
    }),
    "benchmarks/cards/items.jsonl": cards.map((card) => JSON.stringify(card)).join("\n"),
  });
  const answers = join(folderWith(), "answers.jsonl");
  await measure([FILL, answers, String(priceStep)], { cwd: project });
  await foliobench(project, "import", answers);
  return project;
}

export async function run() {
  const smaller = new Map();
  for (const [contenders, items] of [
    [5, 30],
    [50, 300],
  ]) {
    const project = await answeredProject(contenders, items);
    for (const [command, target] of [
      ["rank", "1 s"],
      ["race cards --replay", "1 s"],
      ["rank --by field"],
      ["compare model0 model1"],
      ["recommend cards"],
    ]) {
      const result = await medianOf(3, () => foliobench(project, ...command.split(" ")));
      const small = smaller.get(command);
      const remark = small
        ? `${times(result.cpu, small)} of a hundredth${target ? `; target ${target}` : ""}`
        : "";
      report(`${contenders} contenders, ${items} items: ${command}`, result, remark);
      smaller.set(command, result.cpu);
    }
  }
}
