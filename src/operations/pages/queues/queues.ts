import { audit } from "./audit.ts";
import { drafts } from "./drafts.ts";
import { extracted } from "./extracted.ts";
import type { Queue } from "./queue.ts";
import { unlabelled } from "./unlabelled.ts";

/** A new queue is one file and one line here. */
export const QUEUES: Record<string, Queue> = {
  drafts,
  audit,
  unlabelled,
  extracted,
};
