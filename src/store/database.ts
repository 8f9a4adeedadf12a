import { mkdirSync, realpathSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { obtain } from "../support/collections.ts";
import { InputError, messageOf } from "../support/problems.ts";
import { MIGRATIONS } from "./migrations.ts";

export const IN_MEMORY = ":memory:";
const WAIT_FOR_WRITER_MS = 10_000;

/** Linux's numbers for NFS, SMB (three), Lustre, GPFS, BeeGFS, Ceph, PanFS, AFS, 9P and FUSE. */
const NETWORK_FILE_SYSTEMS = new Set([
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x0bd00bd0, 0x47504653, 0x19830326, 0x00c36400, 0xaad7aaea,
  0x5346414f, 0x01021997, 0x65735546,
]);

export type Parameter = StoredText | number | null;

/** The driver ends a text at its first NUL, so a text that has one is stored as bytes. */
export type StoredText = string | Uint8Array;
export const storedText = (text: string): StoredText => (text.includes("\0") ? Buffer.from(text) : text);
export const textIn = (stored: StoredText): string =>
  typeof stored === "string" ? stored : Buffer.from(stored).toString();

/** The SQLite driver, wrapped so that it can be exchanged and so that its errors say what to do. */
export interface Database {
  all<Row>(sql: string, ...parameters: Parameter[]): Row[];
  /** Rows as lists of their columns, which the driver makes faster than objects. */
  lists<Row extends unknown[]>(sql: string, ...parameters: Parameter[]): Row[];
  /** For results too large to hold. */
  each<Row>(sql: string, ...parameters: Parameter[]): Iterable<Row>;
  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: Parameter[]): number;
  transaction<T>(work: () => T): T;
  /** For many lookups in a row, which then share one lock. */
  reading<T>(work: () => T): T;
  close(): void;
}

function isOnNetwork(folder: string): boolean {
  if (process.platform === "linux") return NETWORK_FILE_SYSTEMS.has(statfsSync(folder).type >>> 0);
  return /^(\\\\|\/Volumes\/|\/net\/)/.test(realpathSync.native(folder));
}

export function explained(cause: unknown, file: string): InputError {
  const reason = messageOf(cause);
  const advice = /full|ENOSPC|EDQUOT|I\/O error/.test(reason)
    ? "the disk is full or cannot be written. Free some space and run again; the stored answers are safe"
    : /locked|busy/.test(reason)
      ? "another program holds this store locked. Close it and run again"
      : /malformed|not a database|corrupt/.test(reason)
        ? 'this store is damaged, and has been left as it is. Restore a backup, or move it away and import your exported answers; "sqlite3 FILE .recover" can rescue most of it'
        : "this store cannot be used. Check that you may write to its folder, or set FOLIOBENCH_STORE to another file";
  return new InputError(`${advice} (${reason}).`, { file });
}

export function openDatabase(file: string): Database {
  const guarded = <T>(work: () => T): T => {
    try {
      return work();
    } catch (cause) {
      throw cause instanceof InputError ? cause : explained(cause, file);
    }
  };
  const connection = guarded(() => {
    if (file !== IN_MEMORY) mkdirSync(dirname(file), { recursive: true });
    return new DatabaseSync(file, { timeout: WAIT_FOR_WRITER_MS });
  });
  const statements = new Map<string, ReturnType<typeof connection.prepare>>();
  // The driver's iterator does not keep its statement alive, and crashes the process once that is collected.
  const iterating = new Set<object>();
  const prepared = (sql: string): ReturnType<typeof connection.prepare> =>
    obtain(statements, sql, () => connection.prepare(sql));
  const within = <T>(begin: string, work: () => T): T => {
    if (connection.isTransaction) return work();
    database.run(begin);
    try {
      const result = work();
      database.run("COMMIT");
      return result;
    } finally {
      if (connection.isTransaction) connection.exec("ROLLBACK");
    }
  };
  // WAL needs memory shared between processes, which machines on a network do not have.
  const isLocal = file !== IN_MEMORY && !isOnNetwork(dirname(file));
  const database: Database = {
    all: (sql, ...parameters) => guarded(() => prepared(sql).all(...parameters)),
    lists: (sql, ...parameters) =>
      guarded(() => {
        const statement = prepared(sql);
        statement.setReturnArrays(true);
        return statement.all(...parameters);
      }),
    *each(sql, ...parameters) {
      const statement = guarded(() => connection.prepare(sql));
      iterating.add(statement);
      try {
        yield* statement.iterate(...parameters);
      } catch (cause) {
        throw explained(cause, file);
      } finally {
        iterating.delete(statement);
      }
    },
    run: (sql, ...parameters) => guarded(() => Number(prepared(sql).run(...parameters).changes)),
    transaction: (work) => within("BEGIN IMMEDIATE", work),
    // Without WAL, a long read would lock a running process out of storing its answers.
    reading: (work) => (isLocal ? within("BEGIN", work) : work()),
    close() {
      // The driver lets go of the file only once its statements are collected, so fold the log in now.
      try {
        connection.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
      } catch {
        // The log is then read by the next process.
      }
      connection.close();
    },
  };

  const version = (): number =>
    database.all<{ user_version: number }>("PRAGMA user_version")[0]?.user_version ?? 0;
  try {
    if (version() > MIGRATIONS.length) {
      throw new InputError("this store was written by a newer foliobench. Update foliobench to open it.", {
        file,
      });
    }
    database.all(`PRAGMA journal_mode = ${isLocal ? "WAL" : "DELETE"}`);
    if (isLocal) database.all("PRAGMA synchronous = NORMAL");
    if (version() < MIGRATIONS.length) {
      database.transaction(() => {
        for (const migration of MIGRATIONS.slice(version())) guarded(() => connection.exec(migration));
        database.all(`PRAGMA user_version = ${MIGRATIONS.length}`);
      });
    }
  } catch (cause) {
    connection.close();
    throw cause;
  }
  return database;
}
