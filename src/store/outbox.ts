import type { AnswerRecord } from "../answers/answer.ts";
import type { Database } from "./database.ts";
import { type RecordRow, recordOf } from "./store.ts";

/** The stored answers that a copy elsewhere has not been sent yet. Ad-hoc ones are never sent. */
export class Outbox {
  readonly #database: Database;
  readonly #destination: string;
  #row: number;

  constructor(database: Database, destination: string) {
    this.#database = database;
    this.#destination = destination;
    const select = "SELECT row, adhoc FROM pushed WHERE destination = ?";
    const [mark] = database.all<{ row: number; adhoc: number }>(select, destination);
    // An ad-hoc answer that was passed over may have been adopted since.
    this.#row = mark && mark.adhoc === this.#count("adhoc AND rowid <= ?", mark.row) ? mark.row : 0;
  }

  get waiting(): number {
    return this.#count("NOT adhoc AND rowid > ?", this.#row);
  }

  /** The oldest few. They stay until `sent` is called. */
  next(most: number): { records: AnswerRecord[]; sent(): void } {
    const select = "SELECT rowid AS row, * FROM answers WHERE rowid > ? AND NOT adhoc ORDER BY rowid LIMIT ?";
    const rows = this.#database.all<RecordRow & { row: number }>(select, this.#row, most);
    return {
      records: rows.map(({ row: _, ...rest }) => recordOf(rest)),
      sent: () => {
        this.#row = rows.at(-1)?.row ?? this.#row;
        const adhoc = this.#count("adhoc AND rowid <= ?", this.#row);
        this.#database.run(
          "INSERT OR REPLACE INTO pushed VALUES (?, ?, ?)",
          this.#destination,
          this.#row,
          adhoc,
        );
      },
    };
  }

  #count(condition: string, row: number): number {
    const select = `SELECT count(*) AS rows FROM answers WHERE ${condition}`;
    return this.#database.all<{ rows: number }>(select, row)[0]?.rows ?? 0;
  }
}
