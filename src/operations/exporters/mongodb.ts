import { setImmediate as nextTurn } from "node:timers/promises";
import type { Connection, Document } from "../../formats/mongodb/connection.ts";
import { COLLECTIONS, documentOf } from "../../formats/mongodb/documents.ts";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { selectedRecords } from "../cluster/selected-records.ts";
import { withDatabase } from "../mongodb/connect.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";

const BATCH = 1000;

async function* answerDocuments(workspace: Workspace, options: ExportOptions): AsyncIterable<Document> {
  for (const record of await selectedRecords(workspace, options)) yield documentOf(record);
}

/** The next batch is made while the database writes the last. */
async function addAll(
  connection: Connection,
  collection: string,
  documents: AsyncIterable<Document | null>,
): Promise<{ added: number; tooLarge: number; all: number }> {
  const totals = { added: 0, tooLarge: 0, all: 0 };
  const batch: Document[] = [];
  let writing = Promise.resolve();
  const write = async (): Promise<void> => {
    await writing;
    writing = connection.add(collection, batch.splice(0)).then(({ added, tooLarge }) => {
      totals.added += added;
      totals.tooLarge += tooLarge;
    });
    // A failure is met at the next `await`, and is not unhandled meanwhile.
    writing.catch(() => undefined);
    await nextTurn();
  };
  for await (const document of documents) {
    totals.all++;
    if (document && batch.push(document) === BATCH) await write();
  }
  await write();
  await writing;
  return totals;
}

export function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  if (out) throw new InputError("MongoDB's address comes from MONGODB_URI. Leave out --out.");
  const { shape = "foliobench" } = options;
  return withDatabase(workspace, async (connection) => {
    const warnings: Problem[] = [];
    const documents =
      shape === "stanford"
        ? (await import("../mongodb/stanford.ts")).outputDocuments(workspace, connection, options, warnings)
        : answerDocuments(workspace, options);
    const { added, tooLarge, all } = await addAll(connection, COLLECTIONS[shape], documents);
    if (tooLarge > 0)
      warnings.push(warning(`Left out: ${count(tooLarge, "answer")} over MongoDB's limit of 16 MB.`));
    const present = all - added - tooLarge;
    const rest = present > 0 ? `; ${count(present, "was", "were")} there already` : "";
    const summary = `Added ${count(added, "answer")} to ${COLLECTIONS[shape]} in ${connection.address}${rest}.`;
    return { files: [], summary, warnings };
  });
}
