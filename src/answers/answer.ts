import type { Json, JsonObject } from "../support/json.ts";
import type { FailureCause, Reply, Usage } from "./reply.ts";

/** Which request an answer belongs to. `run/request-key.ts` makes the two digests. */
export interface RequestKey {
  /** Who is asked, and how: endpoint, model, settings, transforms. */
  setup: string;
  /** What is asked: rendered prompt, schema, the documents' content. */
  input: string;
  /** Counted from 0. */
  repeat: number;
}

/** What planning and scoring need of a stored reply. A `failed` one only records the attempt. */
export interface Answer extends RequestKey {
  /** Tells apart replies to one request, such as two colleagues' after a merge. */
  id: string;
  /** Counted from 1; `--regenerate` starts the next. */
  generation: number;
  kind: Reply["kind"];
  /** For a failure, its message. */
  text: string;
  cause: FailureCause | null;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  seconds: number | null;
  /** When it arrived, in ISO 8601. */
  at: string;
  adhoc: boolean;
}

/** A run recorded by another tool. Its answers have the item's id as their `input`. */
export interface ImportedRun {
  source: string;
  benchmark: string;
  testId: string;
  date: string;
  model: string;
  /** The prompt variant whose fields it answers. */
  variant?: string;
  where?: Record<string, string | number | boolean>;
  reply?: "json" | "text";
}

/** The rest of what is kept. Names are those of the day it was asked, and are in no key. */
export interface Provenance {
  benchmark: string;
  item: string;
  model: string;
  /** The declaration of the contender that first needed it. */
  contender?: JsonObject;
  returnedModel?: string;
  usage?: Usage;
  /** The prices that `costUsd` was computed with. */
  rate?: JsonObject;
  sent?: JsonObject;
  details?: Json;
  imported?: ImportedRun;
}

export interface AnswerRecord extends Answer {
  provenance: Provenance;
}

/** Everything stored for one setup and input, in its current generation, oldest first. */
export interface Filed {
  generation: number;
  answers: Answer[];
}

/** Where planning, running and scoring look answers up. */
export type Ledger = (setup: string, input: string) => Filed;

/** The reply that counts for one repeat: the first that arrived. */
export function replyAmong(answers: Answer[]): Answer | undefined {
  return answers.find((answer) => answer.kind !== "failed");
}
