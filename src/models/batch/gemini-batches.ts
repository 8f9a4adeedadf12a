import { sum } from "../../support/collections.ts";
import { bareName } from "../families.ts";
import { amountOf, objectOf, objectsOf, textOf } from "../wire.ts";
import { type Connection, PAGE_SIZE, postJson } from "./connection.ts";
import { type BatchLine, type Dialect, jsonLines, type Outcome } from "./dialect.ts";

const OUTCOMES = new Map<string, Outcome>([
  ["SUCCEEDED", "completed"],
  ["FAILED", "failed"],
  ["CANCELLED", "cancelled"],
  ["EXPIRED", "expired"],
]);
/** A row's error has a gRPC code in place of a status. */
const STATUSES: Record<number, number> = { 3: 400, 5: 404, 7: 403, 8: 429, 9: 400, 16: 401 };

/** Files go up and come down by paths that precede the API's version. */
function via(route: "upload" | "download", baseUrl: string): string {
  return baseUrl.replace(/\/[^/]+$/, `/${route}$&`);
}

/** `name` is such as "batches/abc". */
function pathOf(name: string): string {
  return `/${name.split("/").map(encodeURIComponent).join("/")}`;
}

async function upload(
  lines: readonly BatchLine[],
  displayName: string,
  connection: Connection,
): Promise<string> {
  const { headers } = await connection.send(
    postJson(
      `${via("upload", connection.baseUrl)}/files`,
      { file: { displayName } },
      {
        "x-goog-upload-protocol": "resumable",
        "x-goog-upload-command": "start",
        "x-goog-upload-header-content-length": String(sum(lines.map(({ bytes }) => bytes))),
        "x-goog-upload-header-content-type": "application/jsonl",
      },
    ),
  );
  const { file } = await connection.json({
    url: connection.required(headers["x-goog-upload-url"]),
    headers: { "x-goog-upload-offset": "0", "x-goog-upload-command": "upload, finalize" },
    body: jsonLines(lines),
  });
  return connection.required(textOf(objectOf(file).name));
}

export const geminiBatches: Dialect = {
  keepsToken: true,
  listsNewestFirst: false,
  wrap: (id) => [`{"key":"${id}","request":`, "}"],
  async stage(lines, token, connection) {
    const displayName = `foliobench-${token}`;
    const fileName = await upload(lines, displayName, connection);
    const model = encodeURIComponent(bareName(connection.modelName));
    const url = `${connection.baseUrl}/models/${model}:batchGenerateContent`;
    const start = postJson(url, { batch: { displayName, inputConfig: { fileName } } });
    return { start, scanUrls: [connection.baseUrl + pathOf(fileName)] };
  },
  jobPath: pathOf,
  job(body, { baseUrl }) {
    const { state, displayName, createTime, batchStats, inputConfig, output } = objectOf(body.metadata);
    const input = textOf(objectOf(inputConfig).fileName);
    const { requestCount, successfulRequestCount, failedRequestCount } = objectOf(batchStats);
    const file = textOf(objectOf(body.response).responsesFile ?? objectOf(output).responsesFile);
    return {
      id: textOf(body.name),
      outcome: OUTCOMES.get(String(state).replace(/^(BATCH|JOB)_STATE_/, "")),
      reason: textOf(objectOf(body.error).message),
      token: textOf(displayName)?.replace(/^foliobench-/, ""),
      createdAt: Date.parse(String(createTime)),
      total: amountOf(requestCount),
      done: (amountOf(successfulRequestCount) ?? 0) + (amountOf(failedRequestCount) ?? 0),
      resultUrls: file === undefined ? [] : [`${via("download", baseUrl)}${pathOf(file)}:download?alt=media`],
      scanUrls: input === undefined ? [] : [baseUrl + pathOf(input)],
    };
  },
  async list(cursor, connection) {
    const page = cursor === undefined ? "" : `&pageToken=${encodeURIComponent(cursor)}`;
    const body = await connection.json({ url: `${connection.baseUrl}/batches?pageSize=${PAGE_SIZE}${page}` });
    // An empty list is left out.
    const isList =
      Array.isArray(body.operations) || Object.keys(body).every((key) => key === "nextPageToken");
    return { jobs: isList ? objectsOf(body.operations) : undefined, next: textOf(body.nextPageToken) };
  },
  row(line) {
    const id = textOf(line.key);
    if (line.response) return { id, status: 200, text: JSON.stringify(line.response) };
    const error = objectOf(line.error ?? line.status);
    const code = amountOf(error.code) ?? 0;
    return { id, status: code >= 400 ? code : (STATUSES[code] ?? 500), text: JSON.stringify({ error }) };
  },
};
