import type { Page } from "../../../benchmark/item.ts";
import type { Fields, Values } from "../../../fields/field.ts";
import type { QueueEntry, SavedChange, TruthChange } from "../page-data.ts";
import type { OpenBoard } from "../shelf.ts";

type Maybe<T> = T | Promise<T>;

/** A document that is no item of the benchmark, with its values as they stand. */
export interface Subject {
  pages: Page[];
  values: Values;
  /** Default: the benchmark's. */
  fields?: Fields;
}

/** Where a queue's values go, if not into the truth. The `id` of a change is whatever `undo` needs. */
export interface Keeper {
  save(open: OpenBoard, entry: QueueEntry, change: TruthChange): Maybe<SavedChange>;
  undo(open: OpenBoard, id: string): Maybe<SavedChange>;
}

/** Values that wait for a person. The viewer shows each beside its scan, to accept, edit, dismiss or skip. */
export interface Queue {
  title: string;
  /** What to do when it is empty, such as the command that fills it. */
  whenEmpty?: string;
  /** The label of a button that takes an entry off the queue for good, and changes no value. */
  dismissal?: string;
  /** The most pressing first. Worked out again when the benchmark's folder, its answers or `files` change. */
  entries(open: OpenBoard): Maybe<QueueEntry[]>;
  /** What `entries` reads outside the benchmark's folder. */
  files?(open: OpenBoard): string[];
  /** Default: the benchmark's item. Asked only about the items of `entries`. */
  subject?(open: OpenBoard, item: string): Maybe<Subject>;
  /** Default: the value is saved as an edit of the truth. */
  keeper?: Keeper;
  /** Logged with an edit of the truth, for `cite` to count. */
  origin?: TruthChange["origin"];
}
