import type { QueuePage } from "../page-data.ts";
import type { OpenBoard } from "../shelf.ts";
import type { Queue } from "./queue.ts";
import { unlabelled } from "./unlabelled.ts";

/** A new queue is one file and one line here. */
const QUEUES: Record<string, Queue> = { unlabelled };

export function queuesPage(open: OpenBoard): Promise<QueuePage[]> {
  const pageOf = async ([name, queue]: [string, Queue]): Promise<QueuePage> => ({
    name,
    title: queue.title,
    entries: await queue.entries(open),
  });
  return open.keep(["queues"], () => Promise.all(Object.entries(QUEUES).map(pageOf)));
}
