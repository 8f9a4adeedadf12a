import type { Failure, FailureCause, Reply, Usage } from "../../../answers/reply.ts";
import type { JsonObject } from "../../../support/json.ts";
import { valueAt } from "../published/leaves.ts";
import { type Recorded, UNPARSEABLE } from "../published/scored-value.ts";
import { type Dict, member, numberIn, plain, stringIn, type Value, writePythonJson } from "../python-json.ts";
import type { DatedPrice } from "./pricing.ts";

export interface RecordedAnswer {
  item: string;
  /** Its text is the `parsed` value as JSON, where the file has one. */
  reply: Reply;
  recorded: Recorded;
  costUsd: number | null;
  seconds: number | null;
  /** ISO 8601. RISE notes no time zone, so its clock is taken as UTC. */
  time: string;
}

const LEFT_OUT = new Set(["text", "parsed", "raw_response", "score"]);
const CAUSES: [RegExp, FailureCause][] = [
  [/timeout|timed out/i, "timeout"],
  [/connect/i, "network"],
  [/rate.?limit|\b429\b/i, "rate-limit"],
  [/authentication|\b401\b/i, "bad-key"],
  [/BadRequest|\b400\b/i, "rejected"],
];

function usageIn(file: Dict): Usage | undefined {
  const counted = (key: string): number | undefined => numberIn(member(member(file, "usage"), key));
  // When OpenAI's library gives up on a cut-off reply, the counts are only in its message.
  const message = stringIn(member(file, "error_message")) ?? "";
  const quoted = /completion_tokens=(\d+), prompt_tokens=(\d+)/.exec(message);
  const inputTokens = counted("input_tokens") || Number(quoted?.[2] ?? 0);
  const written = counted("output_tokens") || Number(quoted?.[1] ?? 0);
  if (inputTokens === 0) return undefined;
  // Gemini bills its reasoning as output, but counts it only in the total.
  const reasoningTokens = Math.max(0, (counted("total_tokens") ?? 0) - inputTokens - written);
  const cacheReadTokens = counted("cached_tokens");
  return {
    inputTokens,
    outputTokens: written + reasoningTokens,
    ...(reasoningTokens > 0 && { reasoningTokens }),
    ...(cacheReadTokens ? { cacheReadTokens } : {}),
  };
}

function costOf(file: Dict, usage: Usage | undefined, price: DatedPrice | undefined): number | null {
  if (!usage) return null;
  if (price) return ((usage.inputTokens ?? 0) * price.input + (usage.outputTokens ?? 0) * price.output) / 1e6;
  // RISE's own estimate leaves reasoning out, and is 0 for a model whose price it does not know.
  return (!usage.reasoningTokens && numberIn(valueAt(file, ["usage", "estimated_cost_usd"]))) || null;
}

function failureOf(file: Dict): Failure {
  const said = ["error", "error_message"].flatMap((key) => stringIn(member(file, key)) ?? []).join(": ");
  const cause = CAUSES.find(([pattern]) => pattern.test(said))?.[1] ?? "server";
  const detail = said.split("\n", 1)[0]?.slice(0, 200);
  return { cause, message: `RISE got no reply${detail ? ` (${detail})` : ""}.` };
}

function replyIn(file: Dict, parsed: Value): Reply {
  const usage = usageIn(file);
  const [error, finish] = [member(file, "error"), member(file, "finish_reason")];
  // After an error in parsing, the model's words survive only in the raw response.
  const raw = stringIn(valueAt(file, ["raw_response", "choices", "0", "message", "content"]));
  const text = parsed === null ? stringIn(member(file, "text")) || raw || "" : writePythonJson(parsed);
  if (finish === "length" || finish === "MAX_TOKENS" || error === "length_limit_exceeded") {
    return { kind: "truncated", text, ...(usage && { usage }) };
  }
  // An error beside a reply is about that reply. Without one, it is about the connection or the server.
  const modelReplied = text !== "" || (finish !== null && Boolean(usage?.outputTokens));
  if ((error !== null || finish === "error") && !modelReplied) {
    return { kind: "failed", failure: failureOf(file), ...(usage && { usage }) };
  }
  return { kind: "answered", text, ...(usage && { usage }) };
}

function timeIn(file: Dict, date: string): string {
  const stamp = stringIn(member(file, "timestamp")) ?? "";
  const time = Date.parse(/T[\d:.]+$/.test(stamp) ? `${stamp}Z` : stamp);
  return Number.isNaN(time) ? `${date}T00:00:00.000Z` : new Date(time).toISOString();
}

/** Reads a request file of any generation. */
export function recordedAnswer(file: Dict, item: string, date: string, price?: DatedPrice): RecordedAnswer {
  const given = member(file, "parsed");
  // An export writes this marker in place of a value, so that the file scores as it did before.
  const isMarker = member(given, "error") === UNPARSEABLE.error;
  const parsed = isMarker ? null : given;
  const reply = replyIn(file, parsed);
  const text = stringIn(member(file, "text")) ?? null;
  const kept = Object.entries(file).filter(([key]) => !LEFT_OUT.has(key));
  const others: JsonObject = Object.fromEntries(kept.map(([key, value]) => [key, plain(value)]));
  return {
    item,
    reply,
    recorded: {
      value: parsed !== null ? "parsed" : Object.hasOwn(file, "score") && !isMarker ? "none" : "text",
      ...(text !== (reply.kind === "failed" ? "" : reply.text) && { text }),
      file: others,
    },
    costUsd: costOf(file, reply.usage, price),
    seconds: numberIn(member(file, "duration")) ?? null,
    time: timeIn(file, date),
  };
}
