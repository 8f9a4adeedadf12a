import type { AnswerRecord } from "../../answers/answer.ts";
import { Connection, type Written } from "./connection.ts";
import { COLLECTIONS, documentOf } from "./documents.ts";

let connection: Connection | undefined;

/** Runs in a thread, which can be ended at once: closing the driver waits for a server that hangs. */
export function push({ uri, records }: { uri: string; records: AnswerRecord[] }): Promise<Written> {
  connection ??= new Connection(uri);
  return connection.add(COLLECTIONS.foliobench, records.map(documentOf));
}
