import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parseIfJson } from "../../../fields/loose-values.ts";
import { digest } from "../../../support/digest.ts";
import { isObject } from "../../../support/json.ts";
import { readText } from "../../../support/text-file.ts";
import type { QueueEntry, SavedChange } from "../page-data.ts";

/** In the benchmark's folder. As a dotfile it is never taken for a document or for truth. */
export const DISMISSALS = ".dismissed.jsonl";
const PREFIX = "dismissed-";

export const isDismissal = (id: string): boolean => id.startsWith(PREFIX);

/** Another suggestion for the same cell is another entry, and comes up again. */
export function dismissalOf(queue: string, { item, field, suggested }: QueueEntry): string {
  return PREFIX + digest(JSON.stringify([queue, item, field, suggested]));
}

export function readDismissals(folder: string): Set<string> {
  const file = join(folder, DISMISSALS);
  const dismissed = new Set<string>();
  for (const line of existsSync(file) ? readText(file).split("\n") : []) {
    const record = parseIfJson(line);
    if (isObject(record)) dismissed[record.undone ? "delete" : "add"](String(record.id));
  }
  return dismissed;
}

export function logDismissal(folder: string, id: string, about: QueueEntry | { undone: true }): SavedChange {
  const record = { id, time: new Date().toISOString(), ...about };
  appendFileSync(join(folder, DISMISSALS), `${JSON.stringify(record)}\n`);
  return { id, file: DISMISSALS };
}
