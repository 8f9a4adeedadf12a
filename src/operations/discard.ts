import { collectBatches } from "./running/batches.ts";
import { type ProjectOptions, withWorkspace } from "./workspace.ts";

/** Deletes the answers of ad-hoc runs, except those that an ordinary run has since made use of. */
export function discardAdhoc(options: ProjectOptions = {}): Promise<{ discarded: number }> {
  return withWorkspace(options, async (workspace) => ({
    discarded: workspace.openForSpending().discardAdhoc(),
  }));
}

/** Gives up the batches that are lost, and not just out of reach for now, so that their requests are asked, and paid for, again. */
export function discardBatches(options: ProjectOptions = {}): Promise<{ discarded: number }> {
  return withWorkspace(options, async (workspace) => {
    workspace.openForSpending();
    const lost = (await collectBatches(workspace)).filter(
      ({ state, isPassing }) => state === "unknown" && !isPassing,
    );
    for (const { token } of lost) workspace.store.batches.close(token);
    return { discarded: lost.length };
  });
}
