import type { AnswerRecord } from "../../answers/answer.ts";
import type { Document } from "../../formats/mongodb/connection.ts";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import type { Imported, ImportOptions } from "./importer.ts";

export function recognises(path: string): boolean {
  if (/^mongodb(\+srv)?:\/\//i.test(path))
    throw new InputError('Put the address in MONGODB_URI in .env, and run "foliobench import mongodb".');
  return path.toLowerCase() === "mongodb";
}

export async function importInto(root: string, { shape = "foliobench" }: ImportOptions): Promise<Imported> {
  const { mergeInto } = await import("./jsonl.ts");
  const { withDatabase } = await import("../mongodb/connect.ts");
  const { answerInDocument, COLLECTIONS } = await import("../../formats/mongodb/documents.ts");
  return mergeInto(root, (merger, workspace) =>
    withDatabase(workspace, async (connection) => {
      const answerOf: (document: Document) => AnswerRecord | string | undefined =
        shape === "stanford"
          ? await (await import("../mongodb/stanford.ts")).outputReader(workspace)
          : answerInDocument;
      const faults = new Map<string, { first: string; times: number }>();
      let isEmpty = true;
      for await (const documents of connection.read(COLLECTIONS[shape])) {
        isEmpty = false;
        const records: AnswerRecord[] = [];
        for (const document of documents) {
          const found = answerOf(document);
          if (typeof found === "object") records.push(found);
          else if (found) {
            const { first, times } = faults.get(found) ?? { first: String(document._id), times: 0 };
            faults.set(found, { first, times: times + 1 });
          }
        }
        merger.add(records);
      }
      const warnings: Problem[] = [...faults].map(([reason, { first, times }]) =>
        warning(`Left out: ${count(times, "document")} such as "${first}", because ${reason}.`),
      );
      if (isEmpty) {
        const other = shape === "stanford" ? "" : `, or add --shape stanford for ${COLLECTIONS.stanford}`;
        const message = `There is nothing in ${COLLECTIONS[shape]} in ${connection.address}. Check the database's name${other}.`;
        warnings.push(warning(message));
      }
      return warnings;
    }),
  );
}
