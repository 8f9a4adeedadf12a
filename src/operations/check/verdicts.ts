import type { Benchmark } from "../../benchmark/benchmark.ts";
import { readLabels } from "../../benchmark/labels.ts";
import { collecting, type Problem, warning } from "../../support/problems.ts";
import { didYouMean } from "../../support/words.ts";
import { knownEntries } from "../contenders.ts";
import type { Workspace } from "../workspace.ts";

/** What keeps the benchmark's `labels` from being held against the judge. None of it stops a run. */
export async function verdictProblems(workspace: Workspace, benchmark: Benchmark): Promise<Problem[]> {
  if (benchmark.config.labels === undefined) return [];
  const place = benchmark.placeOf("labels");
  const problems: Problem[] = [];
  const labels = (await collecting(problems, () => readLabels(benchmark))) ?? [];
  if (!workspace.project.config.judge)
    problems.push(warning('there is no judge to hold these labels against. Name one under "judge:".', place));
  const entries = await knownEntries(workspace, benchmark, []);
  const known = {
    contender: new Set(entries.map(({ id }) => id)),
    field: new Set(entries.flatMap(({ task }) => Object.keys(task.fields))),
  };
  for (const kind of ["contender", "field"] as const) {
    for (const name of new Set(labels.flatMap((label) => label[kind] ?? []))) {
      if (known[kind].has(name)) continue;
      const advice = didYouMean(name, known[kind]) || " Write it as the ranking does.";
      problems.push(warning(`there is no ${kind} "${name}", so its labels are not counted.${advice}`, place));
    }
  }
  return problems.map((problem) => ({ ...problem, severity: "warning" }));
}
