import type { Board } from "../run/board.ts";
import type { RunEstimate } from "../run/estimate.ts";
import { groupBy, sum } from "../support/collections.ts";
import { collecting, type Problem, warning } from "../support/problems.ts";
import { distinctProblems, gatherBoards, type Selection } from "./boards.ts";
import { duplicateProblems, labelProblems } from "./check/contents.ts";
import { checkRequests } from "./check/requests.ts";
import { submissionProblems } from "./check/submission.ts";
import { verdictProblems } from "./check/verdicts.ts";
import { configuredContenders, entriesOfAll, namedContender } from "./contenders.ts";
import { databaseOf } from "./mongodb/connect.ts";
import { scoringFor } from "./results/scoring.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export interface CheckOptions extends Selection {
  /** Also check what a benchmark needs in order to be shared. */
  submission?: boolean;
}

export interface CheckResult {
  /** Whether there is no error. Warnings do not stop a run. */
  ok: boolean;
  /** Errors first. */
  problems: Problem[];
  /** Those that could be read. */
  benchmarks: {
    name: string;
    items: number;
    pages: number;
    labelled: number;
    fields: string[];
    contenders: string[];
  }[];
  /** Of what a run would send. Null if nothing could be planned. */
  estimate: RunEstimate | null;
}

function summaryOf({
  name,
  benchmark,
  items,
  unlabelled,
  fields,
  entries,
}: Board): CheckResult["benchmarks"][0] {
  return {
    name,
    items: items.length + unlabelled,
    pages: sum(benchmark.items.map(({ pages }) => pages.length)),
    labelled: items.length,
    fields: Object.keys(fields),
    contenders: entries.map(({ id }) => id),
  };
}

async function examine(workspace: Workspace, options: CheckOptions, result: CheckResult): Promise<void> {
  const named = [...new Set(options.models)].map((name) => namedContender(workspace, name));
  const contenders = named.length > 0 ? named : configuredContenders(workspace);

  const { boards, problems } = await gatherBoards(workspace, options, (benchmark, found) =>
    entriesOfAll(workspace, benchmark, contenders, found),
  );
  result.problems = problems;
  result.benchmarks = boards.map(summaryOf);
  for (const [benchmark, own] of groupBy(boards, (board) => board.benchmark)) {
    problems.push(...duplicateProblems(benchmark), ...(await verdictProblems(workspace, benchmark)));
    for (const board of own) {
      problems.push(...labelProblems(board), ...(options.submission ? submissionProblems(board) : []));
      await collecting(problems, () => scoringFor(workspace, board, {}));
    }
  }
  result.estimate = (await collecting(problems, () => checkRequests(workspace, boards, problems))) ?? null;
  if (workspace.project.config.mongodb.push) {
    const obstacles: Problem[] = [];
    await collecting(obstacles, () => databaseOf(workspace));
    problems.push(
      ...obstacles.map((one) =>
        warning(`answers will not be pushed: ${one.message}`, workspace.project.placeOf("mongodb")),
      ),
    );
  }
  if (contenders.length === 0 && !options.submission) {
    const message = 'there is no model yet. List some under "models:", or name one with -m when you run.';
    problems.push(warning(message, workspace.project.placeOf("models")));
  }
}

/** Finds every problem that would stop a run or mislead its reader. Sends nothing, and does not throw for bad input. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const result: CheckResult = { ok: false, problems: [], benchmarks: [], estimate: null };
  const fatal: Problem[] = [];
  await collecting(fatal, () => withWorkspace(options, (workspace) => examine(workspace, options, result)));
  const found = groupBy(distinctProblems([...fatal, ...result.problems]), ({ severity }) => severity);
  const errors = found.get("error") ?? [];
  return { ...result, ok: errors.length === 0, problems: [...errors, ...(found.get("warning") ?? [])] };
}
