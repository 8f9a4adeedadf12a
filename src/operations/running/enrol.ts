import type { Board } from "../../run/board.ts";
import type { Plan } from "../../run/plan.ts";
import type { Workspace } from "../workspace.ts";
import { ownSetups, type WorkOptions } from "./prepare.ts";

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
      for (const { contender } of entries) {
        if (contender && !project.config.models.includes(contender))
          store.remember(benchmark.name, contender);
      }
    }
    if (!regenerate) return;
    for (const setup of ownSetups(boards)) store.startGeneration(setup, plan.inputs.get(setup) ?? new Set());
  });
}
