import type { QueueEntry } from "../page-data.ts";
import type { OpenBoard } from "../shelf.ts";

/** Values that wait for a person. The viewer shows each beside its scan, to accept, edit or skip. */
export interface Queue {
  title: string;
  entries(open: OpenBoard): QueueEntry[] | Promise<QueueEntry[]>;
}
