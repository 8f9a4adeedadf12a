import { resolve } from "node:path";
import { obtain } from "../../support/collections.ts";
import { statOf } from "../../support/disk.ts";
import type { Json } from "../../support/json.ts";
import { collecting, error, InputError, warning } from "../../support/problems.ts";
import { readBytes } from "../../support/text-file.ts";
import { listed } from "../../support/words.ts";
import { withoutExtension } from "../file-names.ts";
import type { Item } from "../item.ts";
import { ITEM_HEADINGS } from "../tables/item-column.ts";
import { TABLE_LIMITS, type Table } from "../tables/table.ts";
import { claimsOf } from "./claims.ts";
import { combine, reportDuplicates } from "./combine.ts";
import { CORRECTIONS, type Correction, readCorrections } from "./corrections.ts";
import type { Claim, Entry, Loading, TruthInput } from "./entry.ts";
import { nameMatcher, tidyName } from "./item-names.ts";
import { findIn } from "./lookup.ts";
import { type DraftSheet, MODEL_DRAFTS, readModelDrafts } from "./model-drafts.ts";
import { findField, fromFileName, headingsOf, isBlank, pathOf } from "./origins.ts";
import { readSource, sourcePath } from "./read-source.ts";
import { reportAmbiguous, reportUnmatched } from "./report.ts";

/** An item, or a name in the truth that has no document. */
export interface Subject {
  id: string;
  item?: Item;
  entries: Entry[];
  /** Its labelled fields as written, before corrections. */
  claims: Map<string, Claim>;
  corrections?: Map<string, Correction>;
  /** Its confirmed draft, for the fields that have no claim. */
  drafted?: Map<string, Pick<Correction, "value" | "line">>;
}

export interface Gathered {
  loading: Loading;
  matched: Map<string, Subject>;
  unmatched: Map<string, Subject>;
  contents: Map<string, Buffer>;
  correctionsTable?: Table;
  sheet?: DraftSheet;
  /** Whether some file could not be read, which explains truth that is missing. */
  isIncomplete: boolean;
}

function ownClaims(loading: Loading, item: Pick<Item, "id" | "names" | "truth">): [string, Claim][] {
  const fileName = item.names[0] ?? item.id;
  const record = (name: string): ReturnType<typeof findIn> => findIn(item.truth ?? null, name);
  return Object.entries(loading.fields).flatMap(([name, field]): [string, Claim][] => {
    const isInName = pathOf(name, field) === undefined;
    if (!isInName && item.truth === undefined) return [];
    const value = isInName
      ? fromFileName(field, fileName)
      : findField(name, field, record, { record, fileName })?.value;
    const isOpen = value === undefined || value === "?" || (loading.blank === "unlabelled" && isBlank(value));
    return isOpen ? [] : [[name, { value, isDerived: true }]];
  });
}

/**
 * Transkribus and eScriptorium export a file for every page, transcribed or not. Like a wholly blank row,
 * a document with no text at all is unlabelled, unless `blank: empty` says otherwise.
 */
function withoutUntranscribed(loading: Loading, entries: Entry[]): Entry[] {
  const isMeant = ({ content, source }: Entry): boolean =>
    content.kind === "text" && (content.text !== "" || (source.blank ?? loading.blank) === "empty");
  return entries.some(isMeant) ? entries : entries.filter(({ content }) => content.kind !== "text");
}

function claim(loading: Loading, subject: Subject, hasOwn: boolean): void {
  const { item, id } = subject;
  const said = new Map<string, Claim[]>();
  const add = (claims: [string, Claim][]): void => {
    for (const [name, one] of claims) obtain(said, name, () => []).push(one);
  };
  if (hasOwn || item?.truth) add(ownClaims(loading, item ?? { id, names: [] }));
  const all = withoutUntranscribed(loading, subject.entries).flatMap((entry) => {
    try {
      return [{ entry, claims: claimsOf(loading, entry) }];
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      if (item) loading.problems.push(...cause.problems);
      return [];
    }
  });
  const filled = all.filter(({ claims }) => claims.length > 0);
  const kept =
    item && filled.length > 1
      ? new Set(
          reportDuplicates(
            loading,
            filled.map(({ entry }) => entry),
          ),
        )
      : undefined;
  for (const { entry, claims } of filled) if (kept?.has(entry) ?? true) add(claims);
  for (const [name, claims] of said) {
    const [field, first] = [loading.fields[name], claims[0]];
    if (field && first)
      subject.claims.set(name, item ? combine(loading, id, name, field, first, claims) : first);
  }
}

function reportUnnamed(loading: Loading, subjects: Subject[], names: string[]): void {
  for (const name of names) {
    const missed = subjects.filter(({ claims }) => !claims.has(name)).map(({ id }) => id);
    if (missed.length === 0 || missed.length === subjects.length) continue;
    const message = `the pattern of "${name}" does not match the file name of ${listed(missed)}, so it is not scored there.`;
    loading.problems.push(warning(message, loading.declaredAt));
  }
}

/** Reads all sources. `rewrites` stand in for files, so that an edit can be tried before it is written. */
export async function gather(
  input: TruthInput,
  rewrites = new Map<string, Buffer | undefined>(),
): Promise<Gathered> {
  const contents = new Map<string, Buffer>();
  const read = (file: string): Buffer =>
    obtain(contents, file, () => {
      if ((statOf(file)?.size ?? 0) > TABLE_LIMITS.bytes)
        throw new InputError(
          `the file is larger than ${TABLE_LIMITS.bytes / 1e6} MB. Split it into several.`,
          { file },
        );
      return rewrites.get(file) ?? readBytes(file);
    });
  const headings = [...ITEM_HEADINGS, ...headingsOf(input.fields)];
  const loading: Loading = {
    ...input,
    match: nameMatcher(input.items),
    read,
    rewrites,
    headings,
    problems: [],
    collections: [],
  };
  const { problems } = loading;
  const subject = (id: string, item?: Item): Subject => ({ id, item, entries: [], claims: new Map() });
  const matched = new Map(input.items.map((item) => [item.id, subject(item.id, item)]));
  const unmatched = new Map<string, Subject>();

  for (const source of input.sources) {
    if (sourcePath(input.folder, source) === resolve(input.folder, MODEL_DRAFTS)) {
      const message = `${MODEL_DRAFTS} cannot be named as truth. Take it out here: its confirmed rows count by themselves.`;
      problems.push(error(message, input.declaredAt));
      continue;
    }
    for (const entry of (await collecting(problems, () => readSource(loading, source))) ?? []) {
      const [match, another] = entry.matches;
      if (another) reportAmbiguous(loading, entry);
      else if (match) matched.get(match.item.id)?.entries.push(entry);
      else {
        const id = withoutExtension(tidyName(entry.name));
        obtain(unmatched, id, () => subject(id)).entries.push(entry);
      }
    }
  }
  const inNames = Object.entries(input.fields).flatMap(([name, field]) =>
    pathOf(name, field) === undefined ? [name] : [],
  );
  const subjects = [...matched.values()];
  for (const one of [...subjects, ...unmatched.values()]) claim(loading, one, inNames.length > 0);
  const isIncomplete = problems.some(({ severity }) => severity === "error");
  reportUnnamed(loading, subjects, inNames);
  const bare = subjects
    .filter(({ entries, item }) => entries.length === 0 && !item?.truth)
    .map(({ id }) => id);
  reportUnmatched(
    loading,
    [...unmatched.values()].flatMap(({ entries }) => entries),
    bare,
  );

  const file = resolve(input.folder, CORRECTIONS);
  const isSource = input.sources.some((source) => sourcePath(input.folder, source) === file);
  const found =
    !isSource && (rewrites.has(file) ? rewrites.get(file) : statOf(file))
      ? await collecting(problems, () => readCorrections(loading))
      : undefined;
  for (const correction of found?.corrections ?? []) {
    const corrected = matched.get(correction.item);
    if (corrected)
      corrected.corrections = (corrected.corrections ?? new Map()).set(correction.field, correction);
  }
  const sheet = statOf(resolve(input.folder, MODEL_DRAFTS))
    ? await collecting(problems, () => readModelDrafts(loading))
    : undefined;
  for (const { item, line, isConfirmed, values } of sheet?.drafts.values() ?? []) {
    const drafted = matched.get(item);
    if (!drafted || !isConfirmed) continue;
    const open = [...values].filter(([name]) => !drafted.claims.has(name));
    drafted.drafted = new Map(open.map(([name, value]) => [name, { value, line }]));
  }
  return { loading, matched, unmatched, contents, correctionsTable: found?.table, sheet, isIncomplete };
}

/** A value as it was written in the file that has the last word on it. */
export function writtenIn(subject: Subject | undefined, name: string): Json | undefined {
  return (subject?.corrections?.get(name) ?? subject?.claims.get(name) ?? subject?.drafted?.get(name))?.value;
}
