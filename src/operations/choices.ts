import { isCombination } from "../benchmark/combination.ts";
import { describeWhere } from "../benchmark/groups.ts";
import { chooseBenchmarks } from "../benchmark/project.ts";
import { providersWithKeys } from "../models/catalogue.ts";
import type { Selection } from "./boards.ts";
import { withWorkspace } from "./workspace.ts";

export interface Choice {
  kind: "test" | "model";
  /** As `run` takes it. */
  name: string;
  /** What tells it from the others: a test's benchmark, its model, and its prompt or items. */
  about: string[];
}

/** What could be run: the project's contenders and tests, and vision models for the keys that are set. */
export function choices(options: Pick<Selection, "project" | "benchmarks"> = {}): Promise<Choice[]> {
  return withWorkspace(options, async ({ project, access }) => {
    const benchmarks = chooseBenchmarks(project, options.benchmarks);
    const { models, tests } = project.config;
    const suggested = providersWithKeys(access).flatMap((provider) => provider.suggested);
    return [
      ...models.map((contender): Choice => {
        const about = isCombination(contender) ? contender.kind : contender.model;
        return { kind: "model", name: contender.id, about: about === contender.id ? [] : [about] };
      }),
      ...suggested
        .filter((name) => !models.some(({ id }) => id === name))
        .map((name): Choice => ({ kind: "model", name, about: [] })),
      ...Object.entries(tests)
        .filter(([, { retired, benchmark }]) => !retired && benchmarks.includes(benchmark))
        .map(([name, { benchmark, model, prompt, where = {} }]): Choice => {
          const variant = [typeof prompt === "string" ? prompt : "", describeWhere(where)].join(" ").trim();
          return { kind: "test", name, about: [benchmark, model, variant] };
        }),
    ];
  });
}
