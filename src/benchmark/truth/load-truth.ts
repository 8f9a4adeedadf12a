import { resolve } from "node:path";
import type { Field, Values } from "../../fields/field.ts";
import { isUnlabelled } from "../../fields/loose-values.ts";
import { settleTruth } from "../../fields/truth-values.ts";
import { obtain } from "../../support/collections.ts";
import { digest } from "../../support/digest.ts";
import type { Json } from "../../support/json.ts";
import { error, type Problem, warning } from "../../support/problems.ts";
import { rowAsObject } from "../tables/table.ts";
import { placeOf } from "./combine.ts";
import { CORRECTIONS, correctionCell } from "./corrections.ts";
import type { Content, TruthInput } from "./entry.ts";
import { type Gathered, gather, type Subject } from "./gather.ts";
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
    if (!isUnlabelled(value)) obtain(settled, subject, () => []).push([name, value]);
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

  // Corrections are settled apart: their file need not write numbers and dates as the truth does.
  const corrected = subjects.filter(({ corrections }) => corrections?.has(name));
  const corrections = settleTruth(
    field,
    corrected.map((subject) => subject.corrections?.get(name)?.value ?? null),
  );
  for (const [at, subject] of corrected.entries()) {
    const [correction, { value = null, problem } = {}] = [subject.corrections?.get(name), corrections[at]];
    const place = { file: resolve(loading.folder, CORRECTIONS), line: correction?.line };
    keep(subject, value);
    if (problem) loading.problems.push(report(`"${name}" of "${subject.id}": ${problem}`, place));
    const claim = subject.claims.get(name);
    if (correction?.was && correction.was !== correctionCell(claim ? claim.value : "?")) {
      const message = `the truth for "${name}" of "${subject.id}" has changed since this correction, which still overrides it. Remove the row if it is no longer needed.`;
      loading.problems.push(warning(message, place));
    }
  }
  return labelled.length + corrected.length > 0;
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
  if (!gathered.isIncomplete && unlabelled.length > 0)
    reportUnlabelled(
      loading,
      unlabelled,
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
      return digest(
        JSON.stringify([files, subject?.claims.get(field)?.value, subject?.corrections?.get(field)?.value]),
      );
    },
    files: [...contents.keys()],
    problems: condensed(loading.problems),
  };
}

/** Collects what is wrong in `problems`, and does not throw for bad input. */
export async function loadTruth(input: TruthInput): Promise<Truth> {
  return settle(await gather(input));
}
