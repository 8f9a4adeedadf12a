import { appendFileSync, existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { parseIfJson } from "../../fields/loose-values.ts";
import { digest } from "../../support/digest.ts";
import { InputError, messageOf } from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";

export const DISMISSALS = "dismissed.jsonl";

const line = z.object({ id: z.string(), restored: z.boolean().optional() });

/** A suggested value that a person has turned down. */
export interface Dismissal {
  id: string;
  item: string;
  field: string;
}

/** Short enough to type. It rests on the values, so it never comes to stand for another suggestion. */
export function suggestionId(...parts: unknown[]): string {
  return digest(JSON.stringify(parts)).slice(0, 8);
}

export function dismissedIn(folder: string): Set<string> {
  const file = resolve(folder, DISMISSALS);
  const ids = new Set<string>();
  for (const text of existsSync(file) ? readText(file).split("\n") : []) {
    const { data } = line.safeParse(parseIfJson(text));
    if (data?.restored) ids.delete(data.id);
    else if (data) ids.add(data.id);
  }
  return ids;
}

function log(folder: string, entry: object): void {
  const file = resolve(folder, DISMISSALS);
  try {
    const isOpenLine = existsSync(file) && /[^\n]$/.test(readText(file));
    const text = JSON.stringify({ ...entry, time: new Date().toISOString() });
    appendFileSync(file, `${isOpenLine ? "\n" : ""}${text}\n`);
  } catch (cause) {
    throw new InputError(`this cannot be saved (${messageOf(cause)}). Check its permissions.`, { file });
  }
}

export function dismiss(folder: string, { id, item, field }: Dismissal): void {
  log(folder, { id, item, field });
}

export function restore(folder: string, id: string): void {
  log(folder, { id, restored: true });
}
