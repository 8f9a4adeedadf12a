import type { AnswerRecord, ImportedRun } from "../../answers/answer.ts";
import type { Reply } from "../../answers/reply.ts";
import { digest } from "../../support/digest.ts";
import type { JsonObject } from "../../support/json.ts";
import type { Problem } from "../../support/problems.ts";
import type { ProjectOptions } from "../workspace.ts";

export interface ImportOptions extends ProjectOptions {
  /** A file or folder; or the name of a format that needs none, such as `mongodb`. */
  path: string;
  /** Where the pictures are, if not beside the questions. */
  documents?: string;
  /** What to call the benchmark. */
  name?: string;
  /** For MongoDB: whose shape the documents have. */
  shape?: "foliobench" | "stanford";
}

export interface Imported {
  benchmarks: string[];
  /** How many of each were new. */
  files: number;
  answers: number;
  warnings: Problem[];
}

/** What each file in this folder exports. */
export interface Importer {
  recognises(path: string): boolean | Promise<boolean>;
  /** `root` is the project. Importing twice changes nothing. */
  importInto(root: string, options: ImportOptions): Promise<Imported>;
}

export interface RecordedAnswer {
  item: string;
  repeat?: number;
  reply: Reply;
  costUsd: number | null;
  seconds: number | null;
  /** ISO 8601. Default: the run's date. */
  at?: string;
  rate?: JsonObject;
}

/** The record of an answer that another tool collected. The same answer always gives the same record. */
export function importedRecord(
  run: ImportedRun,
  { item, repeat = 0, reply, costUsd, seconds, at = run.date, rate }: RecordedAnswer,
  details?: JsonObject,
): AnswerRecord {
  const { source, benchmark, testId, date, model, variant } = run;
  const isFailure = reply.kind === "failed";
  const text = isFailure ? reply.failure.message : reply.text;
  return {
    setup: digest(JSON.stringify([source, benchmark, testId, date, model, variant])),
    input: item,
    repeat,
    generation: 1,
    id: digest(`${reply.kind}${text}`).slice(0, 12),
    at,
    kind: reply.kind,
    text,
    cause: isFailure ? reply.failure.cause : null,
    inputTokens: reply.usage?.inputTokens ?? null,
    outputTokens: reply.usage?.outputTokens ?? null,
    costUsd,
    seconds,
    adhoc: false,
    provenance: { benchmark, item, model, usage: reply.usage, rate, details, imported: run },
  };
}
