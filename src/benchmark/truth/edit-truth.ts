import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { Field } from "../../fields/field.ts";
import { isUnlabelled } from "../../fields/loose-values.ts";
import { readValue } from "../../fields/read-value.ts";
import { shapeOf } from "../../fields/shape.ts";
import { settleTruth } from "../../fields/truth-values.ts";
import { hasChanged } from "../../support/disk.ts";
import type { Json } from "../../support/json.ts";
import { InputError, messageOf } from "../../support/problems.ts";
import { addedBy, removalRewrites } from "./additions.ts";
import { CORRECTIONS } from "./corrections.ts";
import { EDIT_LOG, readEdits, type TruthEdit } from "./edit-log.ts";
import type { TruthInput } from "./entry.ts";
import { gather, writtenIn } from "./gather.ts";
import { settle, type Truth } from "./load-truth.ts";
import { isLackOfTruth } from "./report.ts";
import { type Change, correctionRewrites, ownRewrites, type Rewrite } from "./rewrites.ts";

export interface EditRequest {
  item: string;
  /** Top-level. */
  field: string;
  /** Undefined makes it unlabelled. */
  value: Json | undefined;
  /** From `Truth.version`. */
  expectedVersion: string;
  reason: string;
  /** Set where models suggested the value. */
  origin?: TruthEdit["origin"];
}

const CHANGED = "the truth has changed since it was read. Reload it, and make the edit again.";

function valueIn(truth: Truth, item: string, field: string): Json | undefined {
  const values = truth.values.get(item);
  return values && Object.hasOwn(values, field) ? values[field] : undefined;
}

function meaningOf(field: Field, value: Json | undefined): string | undefined {
  return value === undefined || isUnlabelled(value)
    ? undefined
    : readValue(shapeOf(field), value, { isTruth: true }).key;
}

/** Whether the truth now says what was asked, and all else is as it was. */
function isExact(
  { subject, name, field, value }: Change,
  before: Truth,
  after: Truth,
  stored: Json | undefined,
  mayNotParse: boolean,
): boolean {
  const others = (truth: Truth, id: string): unknown =>
    Object.entries(truth.values.get(id) ?? {}).filter(([key]) => id !== subject.id || key !== name);
  const errors = ({ problems }: Truth): number =>
    problems.filter((problem) => problem.severity === "error" && !isLackOfTruth(problem)).length;
  const now = meaningOf(field, valueIn(after, subject.id, name));
  const written = value === undefined ? undefined : settleTruth(field, [value])[0]?.value;
  const isWritten = isDeepStrictEqual(stored, value);
  return (
    (now === meaningOf(field, written) || (now !== undefined && isWritten)) &&
    // Undoing may bring back a value that does not parse.
    (mayNotParse || errors(after) <= errors(before)) &&
    [...before.values.keys(), ...after.values.keys()].every((id) =>
      isDeepStrictEqual(others(before, id), others(after, id)),
    )
  );
}

function commit(
  folder: string,
  { file, bytes }: Rewrite,
  original: Buffer | undefined,
  edit: TruthEdit,
): void {
  if (hasChanged(file, original)) throw new InputError(CHANGED, { file });
  const log = resolve(folder, EDIT_LOG);
  try {
    // An edit that could not be logged is not made.
    appendFileSync(log, "");
    mkdirSync(dirname(file), { recursive: true });
    if (bytes) writeFileAtomic.sync(file, bytes);
    else rmSync(file);
    appendFileSync(log, `${JSON.stringify(edit)}\n`);
  } catch (cause) {
    throw new InputError(
      `the edit cannot be saved (${messageOf(cause)}). Close the file in other programs, and try again.`,
      { file },
    );
  }
}

async function apply(
  input: TruthInput,
  request: Omit<EditRequest, "expectedVersion">,
  isCurrent: (truth: Truth, old: Json | undefined) => boolean,
  undone?: TruthEdit,
): Promise<TruthEdit> {
  const { item, field: name, value, reason } = request;
  const gathered = await gather(input);
  const before = settle(gathered);
  const subject = gathered.matched.get(item);
  const field = Object.hasOwn(input.fields, name) ? input.fields[name] : undefined;
  if (!subject || !field)
    throw new InputError(`there is no ${subject ? `field "${name}"` : `item "${item}"`} to edit.`);
  const old = writtenValue(subject, name);
  if (!isCurrent(before, old)) throw new InputError(CHANGED);

  const change = { gathered, subject, name, field, value };
  const removals = undone?.added
    ? removalRewrites(change, resolve(input.folder, undone.file), undone.added)
    : [];
  const own = subject.corrections?.has(name) ? [] : ownRewrites(change);
  const rewrites = [...removals, ...own, ...correctionRewrites(change)];
  for (const rewrite of rewrites) {
    const tried = await gather(input, new Map([[rewrite.file, rewrite.bytes]]));
    const after = settle(tried);
    const mayNotParse = undone !== undefined && (value !== undefined || !removals.includes(rewrite));
    if (!isExact(change, before, after, writtenValue(tried.matched.get(item), name), mayNotParse)) continue;
    const file = relative(input.folder, rewrite.file).split(sep).join("/");
    const edit: TruthEdit = {
      id: randomUUID(),
      time: new Date().toISOString(),
      item,
      field: name,
      old,
      new: value,
      reason,
      origin: subject.drafted?.has(name) && !undone ? "draft" : request.origin,
      file,
      version: after.version(item, name),
      added: addedBy(change, rewrite),
      undoes: undone?.id,
    };
    commit(input.folder, rewrite, gathered.contents.get(rewrite.file), edit);
    return edit;
  }
  const problem = settleTruth(field, [value ?? null])[0]?.problem;
  throw new InputError(
    problem ?? `the edit cannot be stored in ${CORRECTIONS}. Save that file as "CSV UTF-8", and try again.`,
  );
}

function writtenValue(subject: Change["subject"] | undefined, name: string): Json | undefined {
  const value = writtenIn(subject, name);
  return value === undefined || isUnlabelled(value) ? undefined : value;
}

/** Sets one value in the file that holds it or, where that cannot be done cleanly, in corrections.csv. */
export function editTruth(input: TruthInput, edit: EditRequest): Promise<TruthEdit> {
  return apply(input, edit, (truth) => truth.version(edit.item, edit.field) === edit.expectedVersion);
}

/** Puts back what an edit replaced, unless the value has been changed again since. */
export async function undoEdit(input: TruthInput, id: string): Promise<TruthEdit> {
  const edit = readEdits(input.folder).find((logged) => logged.id === id);
  const field = edit && Object.hasOwn(input.fields, edit.field) ? input.fields[edit.field] : undefined;
  if (!edit || !field) throw new InputError(`there is no edit "${id}" to undo.`);
  const settled = edit.new === undefined ? undefined : settleTruth(field, [edit.new])[0]?.value;
  const isCurrent = (truth: Truth, written: Json | undefined): boolean =>
    isDeepStrictEqual(written, edit.new) ||
    meaningOf(field, valueIn(truth, edit.item, edit.field)) === meaningOf(field, settled);
  return apply(
    input,
    { item: edit.item, field: edit.field, value: edit.old, reason: "undo" },
    isCurrent,
    edit,
  );
}
