import { singles } from "../../benchmark/combination.ts";
import type { Board } from "../../run/board.ts";
import type { Plan } from "../../run/plan.ts";
import type { Workspace } from "../workspace.ts";
import { ownSetups } from "./plan-work.ts";
import type { WorkOptions } from "./prepare.ts";
import type { Spending } from "./spend.ts";

/** Notes in the store what an approved run is about to do, all or nothing. */
export function enrol(
  { store, project }: Workspace,
  boards: Board[],
  plan: Plan,
  { adhoc, regenerate }: Pick<WorkOptions, "adhoc" | "regenerate">,
): void {
  if (adhoc) return;
  store.database.transaction(() => {
    store.adopt(plan.adhoc);
    for (const { benchmark, entries } of boards) {
      for (const contender of singles(entries.map((entry) => entry.contender))) {
        if (!project.config.models.includes(contender)) store.remember(benchmark.name, contender);
      }
    }
    if (!regenerate) return;
    for (const setup of ownSetups(boards)) store.startGeneration(setup, plan.inputs.get(setup) ?? new Set());
  });
}

/** A mistyped `-m` would otherwise stay in every later ranking. */
export function forgetUnknown(workspace: Workspace, boards: Board[], { stoppedModels }: Spending): void {
  const unknown = stoppedModels.filter(({ cause }) => cause === "unknown-model").map(({ model }) => model);
  for (const { benchmark, entries } of boards) {
    for (const { model, contender, recipe } of entries) {
      if (!contender || !unknown.includes(model) || !workspace.isSpending) continue;
      if (recipe.own.every((setup) => workspace.store.replyCount(setup) === 0))
        workspace.store.forget(benchmark.name, contender.id);
    }
  }
}
