import type { Entry } from "../../run/entry.ts";
import { describeProblem, type Problem, warning } from "../../support/problems.ts";
import { gatherBoards } from "../boards.ts";
import type { Work } from "../running/carry-out.ts";
import { examplesOf, planWork } from "../running/plan-work.ts";
import type { Workspace } from "../workspace.ts";
import { type Collection, type CollectionScope, loadCollection } from "./collection.ts";
import { entryOf, type Reader, withoutTruth } from "./contender.ts";
import { type FlagPerformance, measureFlags } from "./error-rate.ts";

export interface ExtractionJob extends CollectionScope {
  benchmark: string;
  reader: Reader;
}

export interface Prepared {
  work: Work;
  entry: Entry;
  collection: Collection;
  /** Goes by the answers that are stored when it is called. */
  measure(): FlagPerformance | null;
}

export async function collectionOf(
  workspace: Workspace,
  job: ExtractionJob,
): Promise<Collection & { entry: Entry }> {
  const entry = withoutTruth(entryOf(workspace, await workspace.benchmark(job.benchmark), job.reader));
  return { entry, ...(await loadCollection(workspace, entry, job)) };
}

export async function prepareExtraction(
  workspace: Workspace,
  job: ExtractionJob,
  options: { batch?: boolean },
): Promise<Prepared> {
  const { entry, ...collection } = await collectionOf(workspace, job);
  const { boards, problems } = await gatherBoards(
    workspace,
    { benchmarks: [job.benchmark] },
    async (benchmark) => [entryOf(workspace, benchmark, job.reader)],
  );
  // A slip in the truth does not keep documents from being read, but no figure may rest on it.
  const fault = problems.find(({ severity }) => severity === "error");
  const warnings: Problem[] = [...collection.warnings];
  if (fault) warnings.push(warning(`The benchmark cannot be scored. ${describeProblem(fault)}`));
  const board = fault ? undefined : boards[0];
  const seated = board?.entries[0];

  const { store } = workspace;
  const { units } = collection;
  const examples = board ? examplesOf(board, [entry]) : [];
  const planned = await planWork(workspace, boards, units, store.ledger({ adhoc: true }), options, examples);
  return {
    work: { job: { kind: "extract", ...job }, boards: [], units, warnings, ...planned },
    entry,
    collection,
    measure: () => (board && seated ? measureFlags(board, seated, workspace.store.ledger()) : null),
  };
}
