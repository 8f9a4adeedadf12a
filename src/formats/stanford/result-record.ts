import { z } from "zod";
import { readReply } from "../../answers/read-reply.ts";
import type { Reply } from "../../answers/reply.ts";
import { MOST_REPEATS } from "../../benchmark/project-file.ts";
import type { Fields, Values } from "../../fields/field.ts";
import { isObject, type Json } from "../../support/json.ts";
import type { StanfordTask } from "./mapping.ts";

/** Where a column has gaps, pandas writes its whole numbers as 2.0, and the gaps as null. */
const id = z.union([z.string(), z.int().transform(String)]).nullish();
const run = z.coerce.number().int().min(0).lt(MOST_REPEATS).nullish();
const amount = z.number().min(0).nullish();

/** A result as it stands in a task's file, in the combined results, in the metrics, and in MongoDB. */
export const resultRecord = z.object({
  task_id: id.pipe(z.string().regex(/^\d+$/)),
  output: z.custom<Json>().optional(),
  model_name: z.string().nullish(),
  model_id: id,
  image_id: id,
  benchmark_name: z.string().nullish(),
  benchmark_id: id,
  run_id: run,
  run_number: run,
  completion_tokens: amount,
  total_tokens: amount,
  status: z.string().nullish(),
  error: z.custom<Json>().optional(),
  /** Only the metrics have it. */
  total_dollar_cost: amount,
});
export type ResultRecord = z.infer<typeof resultRecord>;

export const runOf = ({ run_id, run_number }: ResultRecord): number | undefined =>
  run_id ?? run_number ?? undefined;

/** The metrics hold only processed records, and so have no status. */
export const isProcessed = ({ status, error }: ResultRecord): boolean =>
  status ? status === "processed" : !error;

/** A record as one of our replies. `fields` are those of its benchmark. */
export function replyOfRecord(record: ResultRecord, benchmark: string, fields: Fields): Reply {
  const { output = null, error, completion_tokens: outputTokens, total_tokens: total } = record;
  const usage =
    typeof outputTokens === "number" && typeof total === "number" && total >= outputTokens
      ? { inputTokens: total - outputTokens, outputTokens }
      : undefined;
  if (!isProcessed(record)) {
    const message = typeof error === "string" ? error : JSON.stringify(error ?? "No reason was recorded.");
    return { kind: "failed", failure: { cause: "server", message }, usage };
  }
  const field = Object.hasOwn(fields, benchmark) ? benchmark : (Object.keys(fields)[0] ?? benchmark);
  return { kind: "answered", text: JSON.stringify(isObject(output) ? output : { [field]: output }), usage };
}

/** One of our answers, as far as a record can hold it. */
export interface AnswerForRecord {
  kind: Reply["kind"];
  /** The raw reply, or a failure's message. */
  text: string;
  /** What the reply was read as, if that is known. Otherwise it is read as JSON. */
  values?: Values;
  inputTokens: number | null;
  outputTokens: number | null;
}

/** The value of the one field that is named like the benchmark, or else all values. */
export function outputOf(values: Values, benchmark: string, fields: Fields): Json {
  const [only, another] = Object.keys(fields);
  if (only !== benchmark || another !== undefined) return values;
  return Object.hasOwn(values, only) ? (values[only] ?? null) : null;
}

/** One of our answers as a record. A refusal or an unreadable reply is processed, with its text as the output. */
export function recordOfAnswer(
  { task_id, model_name, model_id, image_id, benchmark_name, benchmark_id }: StanfordTask,
  run_id: number,
  { kind, text, values, inputTokens, outputTokens }: AnswerForRecord,
  fields: Fields,
): ResultRecord {
  if (kind === "failed") return { task_id, run_id, error: text, status: "unprocessed" };
  const read = values ?? readReply({ kind, text }, fields, "json").values;
  return {
    task_id,
    output: read ? outputOf(read, benchmark_name, fields) : text,
    model_name,
    model_id,
    image_id,
    benchmark_name,
    benchmark_id,
    run_id,
    completion_tokens: outputTokens,
    total_tokens: inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens,
    status: "processed",
  };
}
