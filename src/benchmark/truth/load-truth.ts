import { resolve } from "node:path";
import type { Field, Values } from "../../fields/field.ts";
import { isUnlabelled } from "../../fields/loose-values.ts";
import { settleTruth } from "../../fields/truth-values.ts";
import { obtain } from "../../support/collections.ts";
import { digest } from "../../support/digest.ts";
import type { Json } from "../../support/json.ts";
import { error, type Problem, warning } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import { rowAsObject } from "../tables/table.ts";
import { placeOf } from "./combine.ts";
import { CORRECTIONS, correctionCell } from "./corrections.ts";
import type { Content, TruthInput } from "./entry.ts";
import { type Gathered, gather, type Subject, writtenIn } from "./gather.ts";
import { MODEL_DRAFTS, type ModelDraft } from "./model-drafts.ts";
import { condensed, reportUnlabelled } from "./report.ts";

export type { TruthInput } from "./entry.ts";

export interface Truth {
  /** By item id. Only items with at least one labelled field. */
  values: Map<string, Values>;
  /** Truth with no document, by its name less extension. */
  unmatched: Map<string, Values>;
  /** The record as written, before `root`, `from` and corrections. Also for the names in `unmatched`. */
  raw(id: string): Json | undefined;
  /** Changes when a file that holds this value does. An edit must present it. */
  version(id: string, field: string): string;
  /** What models have drafted, confirmed or not, by item id. */
  drafts: ReadonlyMap<string, ModelDraft>;
  /** Whether this value rests on a confirmed row of the drafts. */
  isFromDraft(id: string, field: string): boolean;
  /** Every file read. */
  files: string[];
  problems: Problem[];
}

type Settled = Map<Subject, [string, Json][]>;

/** Each spelling is read once, however many rows have it. */
function settleColumn(field: Field, values: Json[]): ReturnType<typeof settleTruth> {
  const places = new Map<Json, number>();
  const placed = values.map((value) => obtain(places, value, () => places.size));
  const distinct = settleTruth(field, [...places.keys()]);
  return placed.map((place) => distinct[place] ?? { value: null });
}

function settleField(
  { loading }: Gathered,
  subjects: Subject[],
  name: string,
  field: Field,
  settled: Settled,
): boolean {
  const keep = (subject: Subject, value: Json): void => {
    if (isUnlabelled(value)) return;
    // A first push would make room for seventeen.
    if (!settled.get(subject)?.push([name, value])) settled.set(subject, [[name, value]]);
  };
  const report = field.score === false ? warning : error;
  const labelled = subjects.filter(({ claims }) => claims.has(name));
  const column = settleColumn(
    field,
    labelled.map(({ claims }) => claims.get(name)?.value ?? null),
  );
  for (const [at, subject] of labelled.entries()) {
    const [claim, { value = null, problem } = {}] = [subject.claims.get(name), column[at]];
    if (claim === undefined || subject.corrections?.has(name)) continue;
    keep(subject, value);
    if (problem && subject.item)
      loading.problems.push(report(`"${name}" of "${subject.id}": ${problem}`, placeOf(loading, claim)));
  }

  // These are settled apart: their files need not write numbers and dates as the truth does.
  const settleApart = (file: string, group: Subject[], kind: "corrections" | "drafted"): void => {
    const written = group.map((subject) => subject[kind]?.get(name));
    const values = settleTruth(
      field,
      written.map((one) => one?.value ?? null),
    );
    for (const [at, subject] of group.entries()) {
      const { value = null, problem } = values[at] ?? {};
      const place = { file: resolve(loading.folder, file), line: written[at]?.line };
      keep(subject, value);
      if (problem) loading.problems.push(report(`"${name}" of "${subject.id}": ${problem}`, place));
    }
  };
  const drafted = subjects.filter((one) => one.drafted?.has(name) && !one.corrections?.has(name));
  const corrected = subjects.filter(({ corrections }) => corrections?.has(name));
  settleApart(MODEL_DRAFTS, drafted, "drafted");
  settleApart(CORRECTIONS, corrected, "corrections");
  for (const subject of corrected) {
    const correction = subject.corrections?.get(name);
    const place = { file: resolve(loading.folder, CORRECTIONS), line: correction?.line };
    const claim = subject.claims.get(name);
    if (correction?.was && correction.was !== correctionCell(claim ? claim.value : "?")) {
      const message = `the truth for "${name}" of "${subject.id}" has changed since this correction, which still overrides it. Remove the row if it is no longer needed.`;
      loading.problems.push(warning(message, place));
    }
  }
  return labelled.length + corrected.length + drafted.length > 0;
}

function asWritten(content: Content): Json {
  if (content.kind !== "table") return content.kind === "json" ? content.record : content.text;
  const rows = content.rows.map((row) => rowAsObject(content.table, row));
  return content.itemColumn !== undefined && rows.length === 1 ? (rows[0] ?? null) : rows;
}

export function settle(gathered: Gathered): Truth {
  const { loading, matched, unmatched, contents } = gathered;
  const subjects = [...matched.values(), ...unmatched.values()];
  const settled: Settled = new Map();
  const unlabelled = Object.entries(loading.fields)
    .filter(
      ([name, field]) => !settleField(gathered, subjects, name, field, settled) && field.score !== false,
    )
    .map(([name]) => name);
  const drafts = gathered.sheet?.drafts ?? new Map<string, ModelDraft>();
  // The viewer must open for a person to confirm them.
  const awaited = unlabelled.filter((name) => [...drafts.values()].some(({ values }) => values.has(name)));
  if (awaited.length > 0) {
    const message = `no draft of ${listed(awaited)} is confirmed yet, so there is nothing to score it by. Check the drafts against the scans.`;
    loading.problems.push(warning(message, { file: resolve(loading.folder, MODEL_DRAFTS) }));
  }
  if (!gathered.isIncomplete && unlabelled.length > awaited.length)
    reportUnlabelled(
      loading,
      unlabelled.filter((name) => !awaited.includes(name)),
      subjects.flatMap(({ entries }) => entries),
    );

  const valuesOf = (group: Map<string, Subject>): Map<string, Values> => {
    const values = new Map<string, Values>();
    for (const [id, subject] of group) {
      const fields = settled.get(subject);
      if (fields) values.set(id, Object.fromEntries(fields));
    }
    return values;
  };
  const digests = new Map<string, string>();
  const digestOf = (file: string): string => obtain(digests, file, () => digest(contents.get(file) ?? ""));
  return {
    values: valuesOf(matched),
    unmatched: valuesOf(unmatched),
    raw(id) {
      const subject = matched.get(id) ?? unmatched.get(id);
      const [entry] = subject?.entries ?? [];
      return entry ? asWritten(entry.content) : subject?.item?.truth;
    },
    version(id, field) {
      const subject = matched.get(id);
      const files = [...loading.collections, ...(subject?.entries ?? [])].map(({ file }) => digestOf(file));
      return digest(JSON.stringify([files, subject?.claims.get(field)?.value, writtenIn(subject, field)]));
    },
    drafts,
    isFromDraft: (id, field) => matched.get(id)?.drafted?.has(field) ?? false,
    files: [...contents.keys()],
    problems: condensed(loading.problems),
  };
}

/** Collects what is wrong in `problems`, and does not throw for bad input. */
export async function loadTruth(input: TruthInput): Promise<Truth> {
  return settle(await gather(input));
}
