import type { ImportedRun } from "../answers/answer.ts";
import type { Benchmark } from "../benchmark/benchmark.ts";
import { type Task, tasksOf } from "../benchmark/task.ts";
import { compareTexts, groupBy } from "../support/collections.ts";
import type { Entry } from "./entry.ts";
import { importedRecipe } from "./recipes/imported.ts";
import { judgeFor, type Resources } from "./resources.ts";

export function importedId({ model, testId }: ImportedRun): string {
  return testId ? `${model}+${testId}` : model;
}

function importedEntry(benchmark: Benchmark, setup: string, run: ImportedRun, resources: Resources): Entry {
  const { prompts = {} } = benchmark.config;
  const prompt = run.variant !== undefined && Object.hasOwn(prompts, run.variant) ? run.variant : undefined;
  const [task] = tasksOf(benchmark, {
    prompt,
    where: run.where,
    reply: run.reply,
    shuffleOptions: false,
  }) as [Task];
  return {
    id: importedId(run),
    model: run.model,
    benchmark,
    task,
    recipe: importedRecipe(setup, task),
    repeats: 1,
    isOcrOnly: false,
    imported: run,
    declaredAt: {},
    judge: judgeFor(resources, task),
  };
}

/** Every imported run of a benchmark, oldest first. */
export function importedEntries(resources: Resources, benchmark: Benchmark): Entry[] {
  return resources.store
    .importedRuns(benchmark.name)
    .sort((a, b) => compareTexts(a.run.date, b.run.date))
    .map(({ setup, run }) => importedEntry(benchmark, setup, run, resources));
}

/** Of a test's runs, the latest of those with the most replies: an outage does not displace a full run. */
export function currentImports(resources: Resources, benchmark: Benchmark): Entry[] {
  const replies = ({ recipe }: Entry): number => resources.store.replyCount(recipe.own[0] ?? "");
  return [...groupBy(importedEntries(resources, benchmark), ({ id }) => id).values()].map((runs) =>
    runs.reduce((best, run) => (replies(run) >= replies(best) ? run : best)),
  );
}
