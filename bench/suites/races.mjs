// The races of docs/deciding.md: RISE's recorded answers, replayed in many orders.
import { race, rank } from "../../dist/index.js";
import { mean } from "../../test/analysis/simulation.mjs";
import { folderWith, foliobench, shared } from "../support.mjs";

export const needsShared = true;
export const onRequest = true;

const SHUFFLES = 100;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

export async function run() {
  const project = folderWith();
  await foliobench(project, "import", shared("corpora/rise"));
  const { benchmarks, overall } = await rank({ project });
  console.log("| Benchmark | Contenders × items | Requests used | Winner within 0.01 | Mean shortfall |");
  for (const { name, benchmark, contenders } of benchmarks) {
    if (!overall.benchmarks.includes(benchmark)) continue;
    const [, kind, value] = /\((.+)=(.+)\)/.exec(name) ?? [];
    const where = kind && { [kind]: value === "true" };
    const options = { project, benchmark, where, models: contenders.map(({ id }) => id), replay: true };
    const races = [];
    for (let seed = 1; seed <= SHUFFLES; seed++) races.push(await race({ ...options, seed }));
    const [{ contenders: field, gridItems }] = races;
    const scoreOf = (id) => contenders.find((contender) => contender.id === id).score;
    const best = Math.max(...field.map(({ id }) => scoreOf(id)));
    const shortfalls = races.map(({ winner }) => best - scoreOf(winner));
    const row = [
      name,
      `${field.length} × ${gridItems}`,
      percent(mean(races.map(({ requests, gridRequests }) => requests / gridRequests))),
      percent(mean(shortfalls.map((shortfall) => Number(shortfall <= 0.01)))),
      mean(shortfalls).toFixed(4),
    ];
    console.log(`| ${row.join(" | ")} |`);
  }
}
