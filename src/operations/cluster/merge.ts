import type { AnswerRecord } from "../../answers/answer.ts";
import { contenderDeclaration } from "../../benchmark/contender.ts";
import type { Workspace } from "../workspace.ts";

/** Adds answers that were collected elsewhere, in any order and as often as they come. */
export interface Merger {
  add(records: AnswerRecord[]): void;
  /** How many were new. */
  readonly added: number;
  readonly benchmarks: ReadonlySet<string>;
}

export function createMerger(workspace: Workspace): Merger {
  const store = workspace.openForWriting();
  const met = new Set<string>();
  const merger = {
    added: 0,
    benchmarks: new Set<string>(),
    add(records: AnswerRecord[]): void {
      store.database.transaction(() => {
        merger.added += store.add(records);
        for (const { provenance, adhoc } of records) {
          const { benchmark, contender } = provenance;
          merger.benchmarks.add(benchmark);
          if (!contender || adhoc || met.size === met.add(benchmark + JSON.stringify(contender)).size)
            continue;
          // A colleague's contender is ranked though this project does not list it. It is never run.
          const { data } = contenderDeclaration.safeParse(contender);
          if (data) store.remember(benchmark, data);
        }
      });
    },
  };
  return merger;
}
