import type { Answer } from "../../../answers/answer.ts";
import { groundTruthAt } from "../../../formats/stanford/known-fields.ts";
import type { Mapping } from "../../../formats/stanford/mapping.ts";
import { outputOf, type ResultRecord, recordOfAnswer } from "../../../formats/stanford/result-record.ts";
import { type Board, truthOf } from "../../../run/board.ts";
import { isObject, type JsonObject } from "../../../support/json.ts";
import type { Attempt } from "../../results/attempts.ts";
import { scoreEntry } from "../../results/scored-entry.ts";
import { type ScoringOptions, scoringFor } from "../../results/scoring.ts";
import { tallyOf } from "../../results/tally.ts";
import { taskNames } from "../../task-mapping.ts";
import type { Workspace } from "../../workspace.ts";

export interface StanfordResult {
  record: ResultRecord;
  /** When the answer arrived, in ISO 8601; empty if that is not known. */
  at: string;
  /** The stored answer that it rests on last, and whether Stanford's scripts recorded that. */
  answer?: Answer;
  isRecorded: boolean;
  /** What metrics.json adds to a processed record. */
  metrics?: JsonObject;
}

function metricsOf({ store }: Workspace, board: Board, attempt: Attempt): JsonObject {
  const { item, outcome, score } = attempt;
  const { name, config } = board.benchmark;
  const { inputTokens, outputTokens, costUsd } = tallyOf([attempt]);
  const reply = outcome.spent.findLast(({ kind }) => kind !== "failed");
  const rate = reply && store.recordOf(reply)?.provenance.rate;
  const [input, output] = [rate?.input, rate?.output].map((usd) => (typeof usd === "number" ? usd : null));
  const dollars = (tokens: number | null, usd: number | null = null): number | null =>
    tokens === null || usd === null ? null : (tokens * usd) / 1e6;
  const written = config.published?.startsWith("stanford/") ? board.truth.raw(item.id) : undefined;
  return {
    input_cost: input ?? null,
    output_cost: output ?? null,
    input_tokens: inputTokens,
    input_dollar_cost: dollars(inputTokens, input),
    output_dollar_cost: dollars(outputTokens, output),
    total_dollar_cost: costUsd,
    ground_truth:
      (isObject(written) ? groundTruthAt(written, name) : undefined) ??
      outputOf(truthOf(board, item), name, board.fields),
    accuracy: score ? (score.metrics?.accuracy ?? Number(score.score === 1)) : null,
    score: score?.score ?? null,
  };
}

/** A board's answers and failures as Stanford's records. New repeats are numbered after the imported runs. */
export async function* stanfordResults(
  workspace: Workspace,
  board: Board,
  mapping: Mapping,
  options: ScoringOptions,
): AsyncIterable<StanfordResult> {
  const scoring = await scoringFor(workspace, board, options);
  const ledger = workspace.store.ledger();
  const runsSoFar = new Map<string, number>();
  for (const entry of board.entries.toSorted((a, b) => Number(!a.imported) - Number(!b.imported))) {
    const { model_name } = taskNames(entry, "");
    const firstRun = runsSoFar.get(model_name) ?? 0;
    for (const attempt of (await scoreEntry(board, entry, ledger, scoring)).attempts) {
      const { item, repeat, outcome, reading } = attempt;
      const text = (outcome.result ?? outcome.failure)?.text;
      if (text === undefined) continue;
      const run = firstRun + repeat;
      runsSoFar.set(model_name, Math.max(runsSoFar.get(model_name) ?? 0, run + 1));
      const kind = !reading ? "failed" : reading.values ? "answered" : "refused";
      const answer = { ...tallyOf([attempt]), kind, text, values: reading?.values } as const;
      yield {
        record: recordOfAnswer(mapping.taskOf(taskNames(entry, item.id)), run, answer, board.fields),
        at: outcome.spent.at(-1)?.at ?? "",
        answer: outcome.spent.findLast(({ setup }) => entry.recipe.own.includes(setup)),
        isRecorded: entry.imported?.source === "stanford",
        metrics: reading && metricsOf(workspace, board, attempt),
      };
    }
  }
}
