import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { foliobench, medianOf, report, times } from "../support.mjs";
import { answeredProject } from "./deciding.mjs";

export async function run() {
  for (const [contenders, items, target] of [
    [5, 30],
    [35, 263, "5 s"],
    [35, 2630],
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
