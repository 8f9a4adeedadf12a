import type { AnswerRecord } from "../../answers/answer.ts";
import { digest } from "../../support/digest.ts";
import { answerIn, exchangeForm } from "../jsonl/answer-lines.ts";
import { isProcessed, type ResultRecord, resultRecord, runOf } from "../stanford/result-record.ts";
import type { Document } from "./connection.ts";

export const COLLECTIONS = { foliobench: "foliobench_answers", stanford: "llm_outputs" } as const;

/** The provenance is JSON text, since its keys are the user's and the provider's, and BSON gives some a meaning. */
export function documentOf(record: AnswerRecord): Document {
  const { setup, input, generation, repeat, at, id, provenance } = record;
  const { benchmark, item, model } = provenance;
  return {
    _id: digest(JSON.stringify([setup, input, generation, repeat, at, id])),
    benchmark,
    item,
    model,
    ...exchangeForm(record),
    provenance: JSON.stringify(provenance),
  };
}

/** The answer that a document holds, or why it is none. */
export function answerInDocument(document: Document): AnswerRecord | string {
  try {
    return answerIn({ ...document, provenance: JSON.parse(String(document.provenance)) });
  } catch {
    return 'its "provenance" is missing or wrong';
  }
}

/** In Stanford's shape. `origin` names the stored answer, which is then never written or read back as another run. */
export function outputDocument(record: ResultRecord, at: string, origin: Origin | undefined): Document {
  return {
    _id: `${record.task_id}_${record.run_id}_${record.status}`,
    ...record,
    updated_at: new Date(Date.parse(at) || Date.now()),
    foliobench: origin && originText(origin),
  };
}

export type Origin = Pick<AnswerRecord, "setup" | "input" | "id">;

export const originText = ({ setup, input, id }: Origin): string => `${setup} ${id} ${input}`;

export function originIn({ foliobench }: Document): Origin | undefined {
  const [, setup, id, input] = /^(\S+) (\S+) (.+)$/s.exec(String(foliobench)) ?? [];
  return setup && id && input ? { setup, id, input } : undefined;
}

/** Some versions of Stanford's scripts have the run only in `_id`. */
export function resultIn(document: Document): ResultRecord | undefined {
  const [, task_id, run] = /^(\d+)(?:_(\d+))?(?:_|$)/.exec(String(document._id)) ?? [];
  const { data } = resultRecord.safeParse({ task_id, ...document });
  return data && resultRecord.safeParse({ ...data, run_id: runOf(data) ?? run ?? 0 }).data;
}

/** One run of one task has room for a result and for a failure. */
export const placeOf = (record: ResultRecord): string =>
  `${record.task_id} ${record.run_id} ${isProcessed(record)}`;
