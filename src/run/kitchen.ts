import type { Project } from "../benchmark/project.ts";
import type { Task } from "../benchmark/task.ts";
import type { Media } from "../media/media.ts";
import type { Store } from "../store/store.ts";
import { InputError, type Place } from "../support/problems.ts";
import { createJudge, type Judge } from "./recipes/judge.ts";
import type { Models } from "./recipes/setups.ts";

/** What recipes are made from. */
export interface Kitchen {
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

const judges = new WeakMap<Kitchen, Judge>();

export function judgeFor(kitchen: Kitchen, { fields }: Task): Judge | undefined {
  const { config, placeOf } = kitchen.project;
  const reader = config.judge;
  if (!reader || !Object.values(fields).some(({ type }) => type === "choice" || type === "judged"))
    return undefined;
  const judge = judges.get(kitchen) ?? locating(placeOf("judge"), () => createJudge(kitchen.models, reader));
  judges.set(kitchen, judge);
  return judge;
}
