import type { Item } from "../../benchmark/item.ts";
import { approvedScorer, type OwnScorer } from "../../benchmark/own-scorer.ts";
import type { Values } from "../../fields/field.ts";
import { type Board, truthOf } from "../../run/board.ts";
import { groupBy } from "../../support/collections.ts";
import type { Workspace } from "../workspace.ts";
import type { Attempt } from "./attempts.ts";
import { meanOfRuns } from "./mean-of-runs.ts";
import type { AnswerToScore, Marks, RunToScore } from "./own-scorer/protocol.ts";
import { ScorerProcess } from "./own-scorer/scorer-process.ts";
import type { RunScore, Scoring } from "./scoring.ts";

/** Answers sent ahead of their scores, which spares waiting for each. */
const AT_ONCE = 256;

/** One process serves a workspace, since a scorer may take long to start. After a fault another is started. */
function processOf({ processes }: Workspace, scorer: OwnScorer): ScorerProcess {
  const known = processes.get(scorer.identity);
  if (known instanceof ScorerProcess && !known.failure) return known;
  const started = new ScorerProcess(scorer);
  processes.set(scorer.identity, started);
  return started;
}

function toScore(board: Board, item: Item, values: Values = {}, reply = "{}"): AnswerToScore {
  const given = (name: string) => [name, Object.hasOwn(values, name) ? values[name] : null];
  return {
    item: item.id,
    truth: truthOf(board, item),
    answer: Object.fromEntries(Object.keys(board.fields).map(given)),
    reply,
    variables: item.variables ?? {},
    documents: [...new Set(item.pages.map(({ file }) => file.path))],
  };
}

export async function createScoring(workspace: Workspace, board: Board): Promise<Scoring> {
  const scorer = approvedScorer(board.benchmark, workspace.project.root) as OwnScorer;
  const running = processOf(workspace, scorer);
  const perRun = "module" in scorer.code ? (await running.ask({ kind: "exports" })).perRun : scorer.perRun;

  const scoreItem = async (question: AnswerToScore, whose: string): Promise<Marks> =>
    (await running.ask({ kind: "item", ...question }, `${whose} to ${question.item}`)) as unknown as Marks;

  const scoreAttempt = async (attempt: Attempt, whose: string): Promise<void> => {
    const { item, reading, outcome } = attempt;
    const { score, metrics } = await scoreItem(
      toScore(board, item, reading?.values, outcome.result?.text),
      whose,
    );
    // A refusal scores 0 under every scorer, which is asked all the same for what it counts as missed.
    attempt.score = { score: reading?.values ? score : 0, fields: {}, metrics };
  };

  const scoreRun = async (attempts: Attempt[], whose: string): Promise<RunScore> => {
    const items = attempts.map(({ item, reading, score }): RunToScore["items"][number] => {
      const { truth, answer } = toScore(board, item, reading?.values);
      return { item: item.id, truth, answer, score: score?.score ?? 0, metrics: score?.metrics ?? {} };
    });
    return (await running.ask({ kind: "run", items }, `the run of ${whose}`)) as RunScore;
  };

  // Trying it once finds a broken scorer before money is spent.
  if (board.items[0]) await scoreItem(toScore(board, board.items[0]), "an empty answer");

  return async (attempts, entry, scope = "run") => {
    const answered = attempts.filter(({ outcome }) => outcome.state === "answered");
    const whose = entry?.id ?? "a baseline";
    for (let from = 0; from < answered.length; from += AT_ONCE) {
      const some = answered.slice(from, from + AT_ONCE);
      await Promise.all(some.map((attempt) => scoreAttempt(attempt, `the answer of ${whose}`)));
    }
    if (scope === "items") return undefined;
    if (!perRun) return { metrics: meanOfRuns(answered.flatMap(({ score }) => score ?? []))?.metrics };
    const repeats = [...groupBy(answered, ({ repeat }) => repeat).values()];
    return meanOfRuns(await Promise.all(repeats.map((repeat) => scoreRun(repeat, whose))));
  };
}
