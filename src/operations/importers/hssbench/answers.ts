import { statSync } from "node:fs";
import type { AnswerRecord, ImportedRun } from "../../../answers/answer.ts";
import type { Item } from "../../../benchmark/item.ts";
import type { Question, QuestionSet } from "../../../formats/hssbench/questions.ts";
import { groupBy } from "../../../support/collections.ts";
import { type Problem, warning } from "../../../support/problems.ts";
import { count, listed } from "../../../support/words.ts";
import type { Workspace } from "../../workspace.ts";
import { importedRecord } from "../importer.ts";

const SOURCE = "hssbench";

/** A question in several languages is told by its wording. */
function itemFor({ text }: Question, candidates: Item[] = []): Item | undefined {
  if (candidates.length === 1) return candidates[0];
  const asked = "question" in text ? text.question.trim() : undefined;
  return candidates.find(({ variables }) => variables?.question?.trim() === asked);
}

/** Stores the outputs in a file of the evaluator's format, and gives how many were new. */
export async function storeOutputs(
  workspace: Workspace,
  benchmark: string,
  { file, questions }: QuestionSet,
  warnings: Problem[],
): Promise<number> {
  const byQuestion = groupBy((await workspace.benchmark(benchmark)).items, ({ document }) => document);
  const strangers: string[] = [];
  const outputs = questions.flatMap((question) => {
    const item = itemFor(question, byQuestion.get(question.id));
    if (!item) strangers.push(question.id);
    return item ? question.outputs.map(([model, text]) => ({ model, item: item.id, text })) : [];
  });
  if (strangers.length > 0) {
    const message = `${benchmark} lacks ${count(strangers.length, "question")} of this file, whose answers are left out: ${listed(strangers)}. Import it under another --name to keep them.`;
    warnings.push(warning(message, { file }));
  }

  const store = workspace.openForWriting();
  const ledger = store.ledger();
  const earlier = store.importedRuns(benchmark).map(({ run }) => run);
  let added = 0;
  for (const [model, own] of groupBy(outputs, ({ model }) => model)) {
    const recordsOf = (run: ImportedRun): AnswerRecord[] =>
      own.map(({ item, text }) =>
        importedRecord(run, { item, reply: { kind: "answered", text }, costUsd: null, seconds: null }),
      );
    // These files have no date. Outputs continue an earlier run of the model unless they contradict it.
    const continued = earlier
      .filter((run) => run.source === SOURCE && run.model === model)
      .map(recordsOf)
      .find((records) =>
        records.every(({ setup, input, id }) => ledger(setup, input).answers.every((one) => one.id === id)),
      );
    const date = statSync(file).mtime.toISOString();
    added += store.add(
      continued ?? recordsOf({ source: SOURCE, benchmark, testId: "", date, model, reply: "text" }),
    );
  }
  return added;
}
