import { setTimeout as sleep } from "node:timers/promises";
import type { Failure, Reply } from "../../answers/reply.ts";
import { isFault, isPassing } from "../../answers/reply.ts";
import { sum } from "../../support/collections.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseJson } from "../../support/json.ts";
import { ChatModel } from "../chat-model.ts";
import type { Model, ModelRequest } from "../model.ts";
import { objectOf } from "../wire.ts";
import { anthropicBatches } from "./anthropic-batches.ts";
import { Connection } from "./connection.ts";
import { BatchError, type BatchLine, type Dialect, type Job, type Outcome, type Row } from "./dialect.ts";
import { mistralBatches, openAiBatches } from "./file-batches.ts";
import { geminiBatches } from "./gemini-batches.ts";

export type Submission =
  | { kind: "submitted"; id: string }
  /** Certainly not started, and safe to submit again. */
  | { kind: "not-submitted"; failure: Failure }
  /** It may be running: only `find` can tell. */
  | { kind: "unknown"; failure: Failure };

export type Search =
  | { kind: "found"; id: string }
  | { kind: "absent" }
  | { kind: "unknown"; reason: string; isPassing: boolean };

export interface BatchProgress {
  /** Absent while the batch runs. Whatever the outcome, `results` may hold answers that were paid for. */
  outcome: Outcome | undefined;
  done: number;
  total: number | undefined;
}

export interface BatchOptions {
  signal: AbortSignal;
  /** How long `find` gives a batch that was sent just before a crash to appear in the provider's list. */
  settleMs?: number;
}

const DIALECTS = new Map([
  ["openai", openAiBatches],
  ["anthropic", anthropicBatches],
  ["google", geminiBatches],
  ["mistral", mistralBatches],
]);
/** Anthropic's rule, which is the strictest. */
const ID = /^[\w-]{1,64}$/;
/** This computer's clock may be off by a time zone. */
const CLOCK_ERROR_MS = 86_400_000;
const RECENT_MS = 3_600_000;
const SETTLE_MS = 10_000;
const MOST_PAGES = 200;
/** About the longest string that Node can hold. */
const MAX_RESULT_BYTES = 500_000_000;

function failureOf(error: unknown): Failure {
  if (error instanceof BatchError) return error.failure;
  throw error;
}

function leftBehind({ status }: Failure): string {
  const why = status === undefined ? "no reply" : `HTTP ${status}`;
  return `The uploaded scans could not be deleted at the provider (${why}): delete them in its console.`;
}

/** One model's batches. It retries nothing, and keeps nothing between calls. */
export class BatchApi {
  /** Within every provider's own limits, and small enough that a batch and its results fit in memory. */
  readonly limits = { bytes: 190_000_000, count: 10_000 };
  readonly #model: ChatModel;
  readonly #dialect: Dialect;
  readonly #options: BatchOptions;
  readonly #connection: Connection;

  constructor(model: ChatModel, dialect: Dialect, options: BatchOptions) {
    this.#model = model;
    this.#dialect = dialect;
    this.#options = options;
    this.#connection = new Connection(model, options.signal);
  }

  /** `id` is up to 64 letters, digits, `_` and `-`, and unique within its batch. */
  async encode(id: string, request: ModelRequest): Promise<BatchLine> {
    if (!ID.test(id)) throw new RangeError(`"${id}" cannot identify a request in a batch.`);
    const { body, headers, sent } = await this.#model.prepare(request);
    const [before, after] = this.#dialect.wrap(id, this.#connection);
    const pieces = [Buffer.from(before), ...body, Buffer.from(after)];
    const bytes = sum(pieces.map(({ length }) => length)) + 1;
    return { pieces, bytes, sent, group: headers["anthropic-version"] ?? "" };
  }

  /** Record `token`, the time and the lines' ids first: they are what `find` needs after a crash. */
  async submit(lines: readonly BatchLine[], token: string): Promise<Submission> {
    if (new Set(lines.map(({ group }) => group)).size !== 1)
      throw new RangeError("A batch needs lines, all of one group.");
    let mayHaveStarted = false;
    let uploaded: string[] = [];
    try {
      const { start, scanUrls } = await this.#dialect.stage(lines, token, this.#connection);
      uploaded = scanUrls;
      mayHaveStarted = !this.#options.signal.aborted;
      const { id } = this.#dialect.job(await this.#connection.json(start), this.#connection);
      return { kind: "submitted", id: this.#connection.required(id) };
    } catch (error) {
      const failure = failureOf(error);
      const isInDoubt = isFault(failure) || (failure.status ?? 0) >= 500;
      if (mayHaveStarted && isInDoubt) return { kind: "unknown", failure };
      const left = await this.#delete(uploaded);
      const message = left ? `${failure.message} ${left}` : failure.message;
      return { kind: "not-submitted", failure: { ...failure, message } };
    }
  }

  /**
   * Looks for a batch whose submission was not confirmed. Only "absent" allows submitting it again.
   * `known` are the ids of batches already accounted for, which may hold the same requests.
   */
  async find(
    token: string,
    submittedAt: number,
    ids: readonly string[],
    known: readonly string[] = [],
  ): Promise<Search> {
    const look = async (): Promise<Search> => {
      const jobs = await this.#jobsSince(submittedAt - CLOCK_ERROR_MS);
      if (!this.#dialect.keepsToken)
        return this.#findByRows(
          jobs.filter(({ id = "" }) => !known.includes(id)),
          ids,
        );
      const job = jobs.find((candidate) => candidate.token === token);
      return job ? { kind: "found", id: this.#connection.required(job.id) } : { kind: "absent" };
    };
    try {
      const search = await look();
      if (search.kind !== "absent" || Date.now() - submittedAt > RECENT_MS) return search;
      const { signal, settleMs = SETTLE_MS } = this.#options;
      await sleep(settleMs, undefined, { signal }).catch(() => "the next request reports the abort");
      return await look();
    } catch (error) {
      const failure = failureOf(error);
      return { kind: "unknown", reason: failure.message, isPassing: isPassing(failure) };
    }
  }

  /** Throws a `BatchError` if the provider cannot be asked; its status is 404 if the batch is gone. */
  async poll(id: string): Promise<BatchProgress> {
    const { outcome, done, total } = await this.#job(id);
    return { outcome, done, total };
  }

  /**
   * One reply for each request of an ended batch, given as its id and `sent`; a request that was not run
   * is failed. A download that fails throws a `BatchError` instead, so that nothing paid for is asked again.
   */
  async *results(
    batchId: string,
    requests: ReadonlyMap<string, JsonObject>,
  ): AsyncGenerator<{ id: string; reply: Reply }> {
    const job = await this.#job(batchId);
    if (!job.outcome) throw this.#connection.error("server", "has not finished the batch. Run again later.");
    if (job.outcome === "completed") this.#connection.required(job.resultUrls[0]);
    const left = new Map(requests);
    for await (const { id = "", ...row } of this.#rows(job)) {
      const sent = left.get(id);
      if (!sent) continue;
      left.delete(id);
      yield {
        id,
        reply: "notRun" in row ? this.#notRun(row.notRun) : this.#model.read({ ...row, headers: {} }, sent),
      };
    }
    const reason =
      job.reason ??
      (job.outcome === "completed" ? "it is not in the results" : `the batch ended as ${job.outcome}`);
    for (const id of left.keys()) yield { id, reply: this.#notRun(reason) };
  }

  /** Deletes an ended batch's scans at the provider, and with Anthropic its results too. Says so if it cannot. */
  async deleteScans(batchId: string): Promise<string | undefined> {
    try {
      return await this.#delete((await this.#job(batchId)).scanUrls);
    } catch (error) {
      return leftBehind(failureOf(error));
    }
  }

  async #delete(urls: string[]): Promise<string | undefined> {
    for (const url of urls) {
      const failure = await this.#connection.send({ url, method: "DELETE" }).then(() => undefined, failureOf);
      if (failure && failure.status !== 404) return leftBehind(failure);
    }
    return undefined;
  }

  #notRun(reason: string): Reply {
    const { failure } = this.#connection.error("server", `did not run the request (${reason}). Run again.`);
    return { kind: "failed", failure };
  }

  async #job(id: string): Promise<Job> {
    const url = this.#connection.baseUrl + this.#dialect.jobPath(id);
    return this.#dialect.job(await this.#connection.json({ url }), this.#connection);
  }

  async *#rows({ resultUrls }: Job): AsyncGenerator<Row> {
    for (const url of resultUrls) {
      const { text } = await this.#connection.send({ url, maxReplyBytes: MAX_RESULT_BYTES });
      let isResults = !/\S/.test(text);
      for (const [line] of text.matchAll(/[^\n]+/g)) {
        const row = this.#dialect.row(objectOf(parseJson(line)));
        if (row.id === undefined) continue;
        isResults = true;
        yield row;
      }
      this.#connection.required(isResults || undefined);
    }
  }

  async #jobsSince(time: number): Promise<Job[]> {
    const found: Job[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MOST_PAGES; page++) {
      const { jobs, next } = await this.#dialect.list(cursor, this.#connection);
      const listed = this.#connection.required(jobs).map((body) => this.#dialect.job(body, this.#connection));
      const recent = listed.filter(({ createdAt }) => !(createdAt < time));
      found.push(...recent);
      if (next === undefined || (this.#dialect.listsNewestFirst && recent.length < listed.length))
        return found;
      cursor = next;
    }
    throw this.#connection.error("rejected", "lists too many batches to search. Look in its console.");
  }

  /** Without a token, a batch can be told from another of its size only by the ids in its results. */
  async #findByRows(jobs: Job[], ids: readonly string[]): Promise<Search> {
    const candidates = jobs.filter(({ total = ids.length }) => total === ids.length);
    const wanted = new Set<string | undefined>(ids);
    for (const job of candidates.filter(({ outcome }) => outcome)) {
      let matching = 0;
      for await (const { id } of this.#rows(job)) if (wanted.has(id)) matching++;
      if (matching === ids.length) return { kind: "found", id: this.#connection.required(job.id) };
    }
    const running = candidates.find(({ outcome }) => !outcome);
    if (!running) return { kind: "absent" };
    return {
      kind: "unknown",
      reason: `Batch ${running.id} may be the one; that will show when it has ended. Run again later.`,
      isPassing: true,
    };
  }
}

/** Undefined for a model whose provider has no batch API that takes images. */
export function batchApiFor(model: Model, options: BatchOptions): BatchApi | undefined {
  const dialect = DIALECTS.get(model.provider);
  return dialect && model instanceof ChatModel ? new BatchApi(model, dialect, options) : undefined;
}
