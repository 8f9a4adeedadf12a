import type { ImportedRun } from "../answers/answer.ts";
import type { Benchmark } from "../benchmark/benchmark.ts";
import type { Contender } from "../benchmark/contender.ts";
import type { Project } from "../benchmark/project.ts";
import { namesIn } from "../benchmark/prompt.ts";
import { needsJudge, type Task, tasksOf } from "../benchmark/task.ts";
import type { Media } from "../media/media.ts";
import { InputError, type Place } from "../support/problems.ts";
import { dpiFor } from "./declared-size.ts";
import { chatRecipe } from "./recipes/chat.ts";
import { importedRecipe } from "./recipes/imported.ts";
import { createJudge, type Judge } from "./recipes/judge.ts";
import { ocrRecipe } from "./recipes/ocr.ts";
import type { Recipe } from "./recipes/recipe.ts";
import { type Models, setupOf } from "./recipes/setups.ts";

/** A contender set to one task of one benchmark: one row of a ranking. */
export interface Entry {
  id: string;
  /** The model that gives the answer, as `provider/name`. */
  model: string;
  benchmark: Benchmark;
  task: Task;
  recipe: Recipe;
  repeats: number;
  /** Whether it only reads pages, so that the prompt means nothing to it. */
  isOcrOnly: boolean;
  /** Exactly one of these two is set. */
  contender?: Contender;
  imported?: ImportedRun;
  declaredAt: Place;
  /** Its board has this judge mark its answers. */
  judge?: Judge;
}

/** What recipes are made from. */
export interface Kitchen {
  project: Project;
  models: Models;
  media: Media;
}

export interface Declared {
  contender: Contender;
  place: Place;
}

/** Names the declaration behind an error that has no place of its own. */
function locating<T>(place: Place, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(
      cause.problems.map((problem) => (problem.file ? problem : { ...problem, ...place })),
    );
  }
}

const judges = new WeakMap<Kitchen, Judge>();

function judgeFor(kitchen: Kitchen, { fields }: Task): Judge | undefined {
  const { config, placeOf } = kitchen.project;
  const reader = config.judge;
  if (!reader || !Object.values(fields).some(({ type }) => type === "choice" || type === "judged"))
    return undefined;
  const judge = judges.get(kitchen) ?? locating(placeOf("judge"), () => createJudge(kitchen.models, reader));
  judges.set(kitchen, judge);
  return judge;
}

export function entriesOf(kitchen: Kitchen, benchmark: Benchmark, { contender, place }: Declared): Entry[] {
  return locating(place, () => {
    const tasks = tasksOf(benchmark, contender, place);
    const isOcrOnly = kitchen.models(contender.model).kind === "ocr";
    const isSameWork = (a: Task, b: Task): boolean =>
      a.fields === b.fields && JSON.stringify(a.where) === JSON.stringify(b.where);
    const distinct = isOcrOnly
      ? tasks.filter((task, index) => tasks.findIndex((other) => isSameWork(task, other)) === index)
      : tasks;
    // Answers that nobody can mark are not paid for while there are other prompts to run.
    const markable = distinct.filter(({ fields }) => kitchen.project.config.judge || !needsJudge(fields));
    const wanted = markable.length > 0 ? markable : distinct;
    for (const task of wanted) checkShuffling(task, contender);
    return wanted.map((task) => ({
      id: distinct.length > 1 ? `${contender.id}+${task.variant}` : contender.id,
      model: contender.model,
      benchmark,
      task,
      recipe: recipeOf(kitchen, benchmark, contender, task),
      repeats: kitchen.project.config.repeats,
      isOcrOnly,
      contender,
      declaredAt: place,
      judge: judgeFor(kitchen, task),
    }));
  });
}

/** Shuffling options that the prompt does not show would only scramble the answers. */
function checkShuffling({ shuffleOptions, prompt, fields }: Task, { id }: Contender): void {
  if (shuffleOptions === undefined || namesIn(prompt).includes("options")) return;
  if (Object.values(fields).some(({ type }) => type === "choice"))
    throw new InputError(
      `${id} shuffles options that its prompt does not show. Put {{options}} in the prompt.`,
    );
}

function recipeOf(
  { models, media }: Kitchen,
  benchmark: Benchmark,
  contender: Contender,
  task: Task,
): Recipe {
  const ocr = contender.ocr && setupOf(models, contender.ocr, benchmark.config);
  const { dpi, grey } = benchmark.config;
  const via = setupOf(models, contender, { dpi: dpiFor(task, dpi), grey }, ocr);
  if (via.model.kind === "chat") {
    return chatRecipe({ via, task, context: benchmark.context, ocr, images: contender.images ?? !ocr });
  }
  if (ocr)
    throw new InputError(
      `${contender.model} reads pages and takes no text. Remove "ocr", or name a language model.`,
    );
  return ocrRecipe(via, task.fields, media);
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
    id: run.testId ? `${run.model}+${run.testId}` : run.model,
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
