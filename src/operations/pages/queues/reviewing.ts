import type { Page } from "../../../benchmark/item.ts";
import { dismissedIn } from "../../../benchmark/truth/dismissals.ts";
import { collecting, describeProblem, InputError, type Problem } from "../../../support/problems.ts";
import { saveChange, undoChange } from "../editing.ts";
import { stampOf } from "../file-stamps.ts";
import { findItem } from "../item.ts";
import type { QueueEntry, QueuePage, SavedChange, TruthChange } from "../page-data.ts";
import type { OpenBoard } from "../shelf.ts";
import { dismissEntry, idsOf, isDismissal, restoreEntry } from "./dismissals.ts";
import type { Queue, Subject } from "./queue.ts";
import { QUEUES } from "./queues.ts";

/** The browser gets the head of a queue; more follows as that is worked off. */
const MOST_SENT = 500;

function queueNamed(name: string): Queue {
  const queue = Object.hasOwn(QUEUES, name) ? QUEUES[name] : undefined;
  if (!queue) throw new InputError(`There is no queue "${name}".`);
  return queue;
}

function entriesOf(open: OpenBoard, name: string): Promise<QueueEntry[]> {
  const queue = queueNamed(name);
  return open.keep(["queue", name, stampOf(queue.files?.(open) ?? [])], async () => {
    const entries = await queue.entries(open);
    const dismissed = dismissedIn(open.board.benchmark.folder);
    return dismissed.size > 0
      ? entries.filter((entry) => !idsOf(name, entry).every((id) => dismissed.has(id)))
      : entries;
  });
}

async function entryOf(open: OpenBoard, name: string, item: string, field?: string): Promise<QueueEntry> {
  const entries = await entriesOf(open, name);
  const entry = entries.find((one) => one.item === item && (field === undefined || one.field === field));
  if (!entry) throw new InputError(`"${item}" is no longer in this queue. Reload the page.`);
  return entry;
}

/** A queue whose files are at fault says so, and leaves the others alone. */
export async function queuesPage(open: OpenBoard): Promise<QueuePage[]> {
  const pages: QueuePage[] = [];
  for (const [name, { title, whenEmpty, dismissal, subject }] of Object.entries(QUEUES)) {
    const problems: Problem[] = [];
    const entries = (await collecting(problems, () => entriesOf(open, name))) ?? [];
    pages.push({
      ...{ name, title, dismissal },
      whenEmpty: problems[0] ? describeProblem(problems[0]) : whenEmpty,
      hasOwnDocuments: subject !== undefined,
      total: entries.length,
      entries: entries.slice(0, MOST_SENT),
    });
  }
  return pages;
}

/** Only a document that is in the queue can be named, so no request reaches another file. */
export async function subjectOf(open: OpenBoard, name: string, item: string): Promise<Subject> {
  const { subject } = queueNamed(name);
  if (!subject) throw new InputError(`The queue "${name}" has no documents of its own.`);
  await entryOf(open, name, item);
  return subject(open, item);
}

export async function pagesOf(open: OpenBoard, item: string, queue: string): Promise<Page[]> {
  return (queue ? await subjectOf(open, queue, item) : (await findItem(open, item)).item).pages;
}

export async function decide(open: OpenBoard, change: TruthChange): Promise<SavedChange> {
  const { queue: name, item, field, dismiss } = change;
  const { keeper, origin } = (name && queueNamed(name)) || {};
  if (!name || !(dismiss || keeper)) return saveChange(open.board, { ...change, origin });
  const entry = await entryOf(open, name, item, field);
  if (keeper && !dismiss) return keeper.save(open, entry, change);
  return dismissEntry(open.board.benchmark.folder, name, entry);
}

export async function takeBack(open: OpenBoard, id: string, queue: string | undefined): Promise<SavedChange> {
  if (isDismissal(id)) return restoreEntry(open.board.benchmark.folder, id);
  const keeper = queue ? queueNamed(queue).keeper : undefined;
  return keeper ? keeper.undo(open, id) : undoChange(open.board, id);
}
