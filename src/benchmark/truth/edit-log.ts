import { resolve } from "node:path";
import { z } from "zod";
import { parseIfJson } from "../../fields/loose-values.ts";
import { statOf } from "../../support/disk.ts";
import type { Json } from "../../support/json.ts";
import { readText } from "../../support/text-file.ts";

export const EDIT_LOG = "truth-edits.jsonl";

const loggedEdit = z.object({
  id: z.string(),
  time: z.string(),
  item: z.string(),
  field: z.string(),
  /** As it was written. Absent, here and in `new`, is unlabelled. */
  old: z.custom<Json>().optional(),
  new: z.custom<Json>().optional(),
  reason: z.string(),
  origin: z.enum(["draft", "audit"]).optional(),
  /** Relative to the benchmark's folder. */
  file: z.string(),
  /** The value's version after the edit. */
  version: z.string(),
  /** The text of the row, record or file that it created. */
  added: z.string().optional(),
  undoes: z.string().optional(),
});

export type TruthEdit = z.output<typeof loggedEdit>;

/** The logged edits, oldest first. */
export function readEdits(folder: string): TruthEdit[] {
  const file = resolve(folder, EDIT_LOG);
  const lines = statOf(file) ? readText(file).split("\n") : [];
  return lines.flatMap((line) => loggedEdit.safeParse(parseIfJson(line)).data ?? []);
}
