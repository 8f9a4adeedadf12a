import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { InputError, messageOf } from "../support/problems.ts";
import { explained } from "./database.ts";

/** Locks `file` until the returned function is called. The lock is the operating system's, so it cannot outlive a crash. */
export function takeLock(file: string, kind: "exclusive" | "shared"): () => void {
  let lock: InstanceType<typeof DatabaseSync> | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    lock = new DatabaseSync(file);
    lock.exec(
      kind === "shared" ? "BEGIN; SELECT * FROM sqlite_master" : "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE",
    );
    return () => lock?.close();
  } catch (cause) {
    lock?.close();
    if (!/locked|busy/.test(messageOf(cause))) throw explained(cause, file);
    throw new InputError(
      'Another foliobench is already sending requests in this project. Wait for it to finish or stop it; "status" and "rank" work meanwhile.',
    );
  }
}
