import type { Project } from "../benchmark/project.ts";
import type { Task } from "../benchmark/task.ts";
import { isMarked } from "../fields/field.ts";
import type { Media } from "../media/media.ts";
import type { Store } from "../store/store.ts";
import { obtain } from "../support/collections.ts";
import { InputError, type Place } from "../support/problems.ts";
import { createJudge, type Judge } from "./recipes/judge.ts";
import type { Models } from "./recipes/setups.ts";

/** What recipes are made from. */
export interface Resources {
  project: Project;
  models: Models;
  media: Media;
  store: Store;
  isWorker: boolean;
}

/** Names the declaration behind an error that has no place of its own. */
export function locating<T>(place: Place, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(
      cause.problems.map((problem) => (problem.file ? problem : { ...problem, ...place })),
    );
  }
}

const judges = new WeakMap<Resources, Judge>();

export function judgeFor(resources: Resources, { fields }: Task): Judge | undefined {
  const { config, placeOf } = resources.project;
  const reader = config.judge;
  if (!reader || !Object.values(fields).some(isMarked)) return undefined;
  return obtain(judges, resources, () =>
    locating(placeOf("judge"), () => createJudge(resources.models, reader)),
  );
}
