import type { ImportedRun } from "../answers/answer.ts";
import type { Benchmark } from "../benchmark/benchmark.ts";
import { type Combination, isCombination } from "../benchmark/combination.ts";
import type { Contender } from "../benchmark/contender.ts";
import { namesIn } from "../benchmark/prompt.ts";
import { isSameWork, needsJudge, type Task, tasksOf } from "../benchmark/task.ts";
import { InputError, type Place } from "../support/problems.ts";
import { dpiFor } from "./declared-size.ts";
import { combinedEntries } from "./members.ts";
import { chatRecipe } from "./recipes/chat.ts";
import type { Judge } from "./recipes/judge.ts";
import { ocrRecipe } from "./recipes/ocr.ts";
import type { Recipe } from "./recipes/recipe.ts";
import { setupOf } from "./recipes/setups.ts";
import { judgeFor, locating, type Resources } from "./resources.ts";

/** A contender set to one task of one benchmark: one row of a ranking. */
export interface Entry {
  id: string;
  /** The model that gives the answer, as `provider/name`. A vote's or cascade's provider is its kind. */
  model: string;
  benchmark: Benchmark;
  task: Task;
  recipe: Recipe;
  repeats: number;
  /** Whether it only reads pages, so that the prompt means nothing to it. */
  isOcrOnly: boolean;
  /** Exactly one of these two is set. */
  contender?: Contender | Combination;
  imported?: ImportedRun;
  /** Of a vote or cascade, in the order of its declaration. */
  members?: Entry[];
  declaredAt: Place;
  /** Its board has this judge mark its answers. */
  judge?: Judge;
}

/** A control that is sent neither the scans nor their text. */
export function isBlind({ contender }: Entry): boolean {
  return contender !== undefined && !isCombination(contender) && contender.images === false && !contender.ocr;
}

export interface Declared {
  contender: Contender | Combination;
  place: Place;
}

export function entriesOf(
  resources: Resources,
  benchmark: Benchmark,
  { contender, place }: Declared,
): Entry[] {
  return locating(place, () => {
    if (isCombination(contender)) {
      const ofMember = (member: Contender): Entry[] =>
        entriesOf(resources, benchmark, { contender: member, place });
      return combinedEntries(contender, { resources, benchmark, place, entriesOf: ofMember });
    }
    const tasks = tasksOf(benchmark, contender, place);
    const isOcrOnly = resources.models(contender.model).kind === "ocr";
    const distinct = isOcrOnly
      ? tasks.filter((task, index) => tasks.findIndex((other) => isSameWork(task, other)) === index)
      : tasks;
    // Answers that nobody can mark are not paid for while there are other prompts to run.
    const markable = distinct.filter(({ fields }) => resources.project.config.judge || !needsJudge(fields));
    const wanted = markable.length > 0 ? markable : distinct;
    for (const task of wanted) checkShuffling(task, contender);
    return wanted.map((task) => ({
      id: distinct.length > 1 ? `${contender.id}+${task.variant}` : contender.id,
      model: contender.model,
      benchmark,
      task,
      recipe: recipeOf(resources, benchmark, contender, task),
      repeats: resources.project.config.repeats,
      isOcrOnly,
      contender,
      declaredAt: place,
      judge: judgeFor(resources, task),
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
  { models, media }: Resources,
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
