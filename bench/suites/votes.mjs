import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { rank, recommend } from "../../dist/index.js";
import { dollars } from "../../dist/support/words.js";
import { folderWith, foliobench, hasShared, medianOf, report, shared, times } from "../support.mjs";
import { answeredProject } from "./deciding.mjs";

function cellFor(option, items) {
  if (!option) return "none";
  const { kind, contenders, score, costPerItemUsd: usd } = option;
  const name =
    kind === "single" ? contenders[0].replace(/.*\/|\+.*/g, "") : `${kind} of ${contenders.length}`;
  const partial = option.items < items ? ` on ${option.items}` : "";
  return `${score.toFixed(3)}${partial}, ${usd === null ? "cost unknown" : dollars(usd)} (${name})`;
}

/** The table of docs/votes.md. */
async function onRise() {
  const project = folderWith();
  await foliobench(project, "import", shared("corpora/rise"));
  const names = new Set((await rank({ project })).benchmarks.map(({ benchmark }) => benchmark));
  console.log(
    "| Benchmark | Contenders × items | Best single | Cross-validated | Best vote | Its gain | Best cheap option |",
  );
  for (const benchmark of names) {
    const { options, search, items } = await recommend({ project, benchmark });
    if (!search) continue;
    const single = options.find(({ id }) => id === search.bestSingle.id);
    const vote = options.find(({ kind }) => kind === "vote");
    const { difference, low, high } = search.found.find(({ id }) => id === vote.id).gain;
    const isCheap = ({ onFrontier, costPerItemUsd }) =>
      onFrontier && costPerItemUsd <= single.costPerItemUsd / 5;
    const cells = [
      benchmark,
      `${options.filter(({ kind }) => kind === "single").length} × ${items}`,
      cellFor(single, items),
      search.bestSingle.score.toFixed(3),
      cellFor(vote, items),
      `${difference.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`,
      cellFor(options.find(isCheap), items),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

export async function run() {
  if (hasShared) await onRise();
  else console.log("  RISE's benchmarks: SKIPPED, needs ../shared");
  for (const [contenders, items, target] of [
    [5, 30],
    [35, 263, "5 s"],
    [35, 1052],
  ]) {
    // As many cells as a library card has, and prices that span two orders of magnitude.
    const project = await answeredProject(contenders, items, { notes: 8, priceStep: 0.87 });
    const timed = (...args) => medianOf(items > 1000 ? 1 : 3, () => foliobench(project, ...args));
    const size = `${contenders} contenders, ${items} items`;
    const plain = await timed("recommend", "cards", "--no-search");
    const searched = await timed("recommend", "cards");
    const remark = `${times(searched.cpu, plain.cpu)} of --no-search${target ? `; target ${target}` : ""}`;
    report(`${size}: recommend`, searched, remark);

    const members = [0, 1, 2, 3, 4].map((index) => `lab/model${index}`);
    appendFileSync(join(project, "foliobench.yaml"), `  - { id: five, vote: [${members}] }\n`);
    report(`${size}: rank a vote of five`, await timed("rank", "-m", "five"));
  }
}
