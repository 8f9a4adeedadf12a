import type { Json, JsonObject } from "../../support/json.ts";
import { errorReport } from "../failures.ts";
import { multipart } from "../multipart.ts";
import { amountOf, objectOf, objectsOf, textOf } from "../wire.ts";
import { type Connection, PAGE_SIZE, postJson } from "./connection.ts";
import { type BatchLine, type Dialect, type Job, jsonLines, type Outcome, type Row } from "./dialect.ts";

// OpenAI and Mistral: a file of requests is uploaded, and the results are files too.

const OUTCOMES = new Map<Json | undefined, Outcome>([
  ["completed", "completed"],
  ["failed", "failed"],
  ["expired", "expired"],
  ["cancelled", "cancelled"],
  ["SUCCESS", "completed"],
  ["FAILED", "failed"],
  ["TIMEOUT_EXCEEDED", "expired"],
  ["CANCELLED", "cancelled"],
]);

const endpointOf = ({ modelPath }: Connection): string => `/v1${modelPath}`;

function fileUrls(ids: Json | undefined, baseUrl: string): string[] {
  return [ids ?? []]
    .flat()
    .filter(textOf)
    .map((id) => `${baseUrl}/files/${encodeURIComponent(String(id))}`);
}

async function upload(lines: readonly BatchLine[], token: string, connection: Connection): Promise<string> {
  const file = {
    name: `foliobench-${token}.jsonl`,
    mediaType: "application/jsonl",
    content: jsonLines(lines),
  };
  const { contentType, body } = multipart({ purpose: "batch" }, file);
  const url = `${connection.baseUrl}/files`;
  const { id } = await connection.json({ url, headers: { "content-type": contentType }, body });
  return connection.required(textOf(id));
}

function jobBasics(
  body: JsonObject,
  files: (Json | undefined)[],
  errors: Json | undefined,
  baseUrl: string,
): Omit<Job, "done"> {
  return {
    id: textOf(body.id),
    outcome: OUTCOMES.get(body.status),
    reason: textOf(objectsOf(errors)[0]?.message),
    token: textOf(objectOf(body.metadata).foliobench),
    createdAt: Number(body.created_at) * 1000,
    resultUrls: files.flatMap((id) => fileUrls(id, baseUrl)).map((url) => `${url}/content`),
    scanUrls: fileUrls(body.input_file_id ?? body.input_files, baseUrl),
  };
}

const asText = (value: Json | undefined): string => textOf(value) ?? JSON.stringify(value ?? {});

function row({ custom_id, response, error }: JsonObject): Row {
  const id = textOf(custom_id);
  const { status_code, body } = objectOf(response);
  const status = amountOf(status_code);
  return status
    ? { id, status, text: asText(body ?? error) }
    : { id, notRun: errorReport(asText(error)).message };
}

export const openAiBatches: Dialect = {
  keepsToken: true,
  listsNewestFirst: true,
  wrap: (id, connection) => [
    `{"custom_id":"${id}","method":"POST","url":"${endpointOf(connection)}","body":`,
    "}",
  ],
  async stage(lines, token, connection) {
    const file = await upload(lines, token, connection);
    const start = postJson(`${connection.baseUrl}/batches`, {
      input_file_id: file,
      endpoint: endpointOf(connection),
      completion_window: "24h",
      metadata: { foliobench: token },
    });
    return { start, scanUrls: fileUrls(file, connection.baseUrl) };
  },
  jobPath: (id) => `/batches/${encodeURIComponent(id)}`,
  job(body, { baseUrl }) {
    const { total, completed, failed } = objectOf(body.request_counts);
    return {
      ...jobBasics(body, [body.output_file_id, body.error_file_id], objectOf(body.errors).data, baseUrl),
      total: amountOf(total),
      done: (amountOf(completed) ?? 0) + (amountOf(failed) ?? 0),
    };
  },
  list: (cursor, connection) => connection.listPage("/batches", "after", cursor),
  row,
};

export const mistralBatches: Dialect = {
  keepsToken: true,
  listsNewestFirst: true,
  wrap: (id) => [`{"custom_id":"${id}","body":`, "}"],
  async stage(lines, token, connection) {
    const file = await upload(lines, token, connection);
    const start = postJson(`${connection.baseUrl}/batch/jobs`, {
      input_files: [file],
      endpoint: endpointOf(connection),
      model: connection.modelName,
      timeout_hours: 24,
      metadata: { foliobench: token },
    });
    return { start, scanUrls: fileUrls(file, connection.baseUrl) };
  },
  jobPath: (id) => `/batch/jobs/${encodeURIComponent(id)}`,
  job: (body, { baseUrl }) => ({
    ...jobBasics(body, [body.output_file, body.error_file], body.errors, baseUrl),
    total: amountOf(body.total_requests),
    done: amountOf(body.completed_requests) ?? 0,
  }),
  async list(cursor, connection) {
    const page = Number(cursor ?? 0);
    const url = `${connection.baseUrl}/batch/jobs?page=${page}&page_size=${PAGE_SIZE}&order_by=-created`;
    const { data, total } = await connection.json({ url });
    const jobs = Array.isArray(data) || total === 0 ? objectsOf(data) : undefined;
    return { jobs, next: jobs?.length ? String(page + 1) : undefined };
  },
  row,
};
