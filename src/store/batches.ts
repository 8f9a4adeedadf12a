import type { JsonObject } from "../support/json.ts";
import type { Database } from "./database.ts";

/** Requests handed to a provider's batch service, kept from before they are sent until they are collected. */
export interface StoredBatch {
  /** Ours; the provider keeps it as a label, by which a batch is found after a crash. */
  token: string;
  /** The provider's; null until it has confirmed the batch. */
  id: string | null;
  model: string;
  endpoint: string;
  submittedAt: string;
  /** How many answers it gave, once they are stored. It stays open until its scans are seen to. */
  stored?: number | null;
}

export interface BatchRequest<Ticket> {
  callId: string;
  ticket: Ticket;
  sent: JsonObject;
}

export class Batches {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add({ token, id, model, endpoint, submittedAt }: StoredBatch, requests: BatchRequest<unknown>[]): void {
    const database = this.#database;
    database.transaction(() => {
      database.run(
        "INSERT INTO batches VALUES (?, ?, ?, ?, ?, NULL)",
        token,
        id,
        model,
        endpoint,
        submittedAt,
      );
      for (const request of requests) {
        database.run(
          "INSERT INTO batchRequests VALUES (?, ?, ?)",
          token,
          request.callId,
          JSON.stringify(request),
        );
      }
    });
  }

  confirm(token: string, id: string): void {
    this.#database.run("UPDATE batches SET id = ? WHERE token = ?", id, token);
  }

  markStored(token: string, answers: number): void {
    this.#database.run("UPDATE batches SET stored = ? WHERE token = ?", answers, token);
  }

  /** Its provider's id stays known, so that a search for another batch does not take this one for it. */
  close(token: string): void {
    this.#database.run("DELETE FROM batchRequests WHERE token = ?", token);
  }

  open(): StoredBatch[] {
    return this.#database.all(
      "SELECT * FROM batches WHERE token IN (SELECT token FROM batchRequests) ORDER BY submittedAt",
    );
  }

  knownIds(): string[] {
    return this.#database.all<{ id: string }>("SELECT id FROM batches WHERE id NOT NULL").map(({ id }) => id);
  }

  requestsOf<Ticket>(token: string): BatchRequest<Ticket>[] {
    const select = "SELECT request FROM batchRequests WHERE token = ? ORDER BY rowid";
    return this.#database.all<{ request: string }>(select, token).map(({ request }) => JSON.parse(request));
  }

  /** The calls that are with a provider already, and must not be asked again. */
  heldCalls(): Set<string> {
    const select = "SELECT callId FROM batchRequests JOIN batches USING (token) WHERE stored IS NULL";
    return new Set(this.#database.all<{ callId: string }>(select).map(({ callId }) => callId));
  }
}
