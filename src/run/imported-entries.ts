import type { ImportedRun } from "../answers/answer.ts";
import type { Benchmark } from "../benchmark/benchmark.ts";
import { type Task, tasksOf } from "../benchmark/task.ts";
import { groupBy } from "../support/collections.ts";
import type { Entry } from "./entry.ts";
import { judgeFor, type Kitchen } from "./kitchen.ts";
import { importedRecipe } from "./recipes/imported.ts";

export function importedId({ model, testId }: ImportedRun): string {
  return testId ? `${model}+${testId}` : model;
}

export function importedEntry(
  benchmark: Benchmark,
  setup: string,
  run: ImportedRun,
  kitchen: Kitchen,
): Entry {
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
    judge: judgeFor(kitchen, task),
  };
}

/** Every imported run of a benchmark, oldest first. */
export function importedEntries(kitchen: Kitchen, benchmark: Benchmark): Entry[] {
  return kitchen.store
    .importedRuns(benchmark.name)
    .sort((a, b) => (a.run.date < b.run.date ? -1 : Number(a.run.date > b.run.date)))
    .map(({ setup, run }) => importedEntry(benchmark, setup, run, kitchen));
}

/** Of a test's runs, the latest of those with the most replies: an outage does not displace a full run. */
export function currentImports(kitchen: Kitchen, benchmark: Benchmark): Entry[] {
  const replies = ({ recipe }: Entry): number => kitchen.store.replyCount(recipe.own[0] ?? "");
  return [...groupBy(importedEntries(kitchen, benchmark), ({ id }) => id).values()].map((runs) =>
    runs.reduce((best, run) => (replies(run) >= replies(best) ? run : best)),
  );
}
