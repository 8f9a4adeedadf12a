import { sum } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import { amountOf, objectOf, textOf } from "../wire.ts";
import type { Dialect } from "./dialect.ts";

const BATCHES = "/messages/batches";
const COMMA = Buffer.from(",");
/** A row has an error's type but no status. */
const STATUSES = new Map<Json | undefined, number>([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
  ["rate_limit_error", 429],
]);

const jobPath = (id: string): string => `${BATCHES}/${encodeURIComponent(id)}`;

export const anthropicBatches: Dialect = {
  keepsToken: false,
  listsNewestFirst: true,
  wrap: (id) => [`{"custom_id":"${id}","params":`, "}"],
  stage: async (lines, _, { baseUrl }) => ({
    scanUrls: [],
    start: {
      url: baseUrl + BATCHES,
      headers: { "content-type": "application/json", "anthropic-version": lines[0]?.group ?? "" },
      body: [
        Buffer.from('{"requests":['),
        ...lines.flatMap(({ pieces }) => [COMMA, ...pieces]).slice(1),
        Buffer.from("]}"),
      ],
    },
  }),
  jobPath,
  job(body, { baseUrl }) {
    const id = textOf(body.id);
    const counts = objectOf(body.request_counts);
    const total = sum(Object.values(counts).map((count) => amountOf(count) ?? 0));
    const ending = counts.canceled ? "cancelled" : counts.expired ? "expired" : "completed";
    return {
      id,
      outcome: body.processing_status === "ended" ? ending : undefined,
      createdAt: Date.parse(String(body.created_at)),
      total: total || undefined,
      done: total - (amountOf(counts.processing) ?? 0),
      // Not `results_url`, which names Anthropic's own host even behind a gateway.
      resultUrls: id === undefined ? [] : [`${baseUrl}${jobPath(id)}/results`],
      scanUrls: id === undefined ? [] : [baseUrl + jobPath(id)],
    };
  },
  list: (cursor, connection) => connection.listPage(BATCHES, "after_id", cursor),
  row(line) {
    const id = textOf(line.custom_id);
    const { type, message, error } = objectOf(line.result);
    if (type === "succeeded") return { id, status: 200, text: JSON.stringify(message ?? {}) };
    if (type !== "errored") return { id, notRun: String(type) };
    const status = STATUSES.get(objectOf(objectOf(error).error).type) ?? 500;
    return { id, status, text: JSON.stringify(error ?? {}) };
  },
};
