import { DISMISSALS, dismiss, restore, suggestionId } from "../../../benchmark/truth/dismissals.ts";
import type { QueueEntry, SavedChange } from "../page-data.ts";

const PREFIX = "dismissed-";

export const isDismissal = (id: string): boolean => id.startsWith(PREFIX);

/** Another suggestion for the same cell is another entry, and comes up again. */
export function idsOf(queue: string, { ids, item, field, suggested }: QueueEntry): string[] {
  return ids ?? [suggestionId(queue, item, field, suggested)];
}

export function dismissEntry(folder: string, queue: string, entry: QueueEntry): SavedChange {
  const ids = idsOf(queue, entry);
  for (const id of ids) dismiss(folder, { ...entry, id });
  return { id: PREFIX + ids.join("-"), file: DISMISSALS };
}

export function restoreEntry(folder: string, id: string): SavedChange {
  for (const one of id.slice(PREFIX.length).split("-")) restore(folder, one);
  return { id, file: DISMISSALS };
}
