import type { Failure } from "../../answers/reply.ts";
import type { JsonObject } from "../../support/json.ts";
import type { HttpRequest } from "../http.ts";
import type { Connection } from "./connection.ts";

export interface BatchLine {
  /** Without a line end. Images are the caller's own buffers. */
  pieces: Buffer[];
  /** With the separator that follows it. */
  bytes: number;
  /** The settings and schema mode in it, to be kept for `results`. */
  sent: JsonObject;
  /** Only lines of one group can share a batch. It is the API version, where the settings decide that. */
  group: string;
}

export type Outcome = "completed" | "expired" | "cancelled" | "failed";

/** A batch as its provider describes it. */
export interface Job {
  id: string | undefined;
  /** Absent while it runs, and for a state that is not known to be final. */
  outcome: Outcome | undefined;
  /** The provider's words for what went wrong with the whole batch. */
  reason?: string;
  token?: string;
  createdAt: number;
  total?: number;
  done: number;
  resultUrls: string[];
  /** What holds its scans at the provider, and can be deleted. */
  scanUrls: string[];
}

export interface Staged extends Pick<Job, "scanUrls"> {
  /** The request that starts the batch. */
  start: HttpRequest;
}

/** One line of results: the response that the request got, or why it was never run. */
export type Row = { id: string | undefined } & ({ status: number; text: string } | { notRun: string });

/** All that is particular to one provider's batch API. */
export interface Dialect {
  /** Whether a batch carries the submitter's token. */
  keepsToken: boolean;
  listsNewestFirst: boolean;
  /** The JSON before and after a request's body. */
  wrap(id: string, connection: Connection): [string, string];
  /** Uploads whatever must go first, which costs nothing. */
  stage(lines: readonly BatchLine[], token: string, connection: Connection): Promise<Staged>;
  jobPath(id: string): string;
  job(body: JsonObject, connection: Connection): Job;
  /** One page of the account's batches; `jobs` is absent if the reply is no such list. */
  list(cursor: string | undefined, connection: Connection): Promise<{ jobs?: JsonObject[]; next?: string }>;
  row(line: JsonObject): Row;
}

/** A call to a batch API that did not work. The batch itself is as it was. */
export class BatchError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

const NEWLINE = Buffer.from("\n");

export function jsonLines(lines: readonly BatchLine[]): Buffer[] {
  return lines.flatMap(({ pieces }) => [...pieces, NEWLINE]);
}
