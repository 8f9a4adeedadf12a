import { type ProjectOptions, withWorkspace } from "./workspace.ts";

/** Deletes the answers of ad-hoc runs, except those that an ordinary run has since made use of. */
export function discardAdhoc(options: ProjectOptions = {}): Promise<{ discarded: number }> {
  return withWorkspace(options, async (workspace) => ({
    discarded: workspace.openForSpending().discardAdhoc(),
  }));
}
