import type { Audit, Suspect, SystematicField } from "../../operations/audit.ts";
import { cellName, count, listed } from "../../support/words.ts";
import { nearPath } from "../output.ts";
import { shortened, valueText, wrapped } from "./prose.ts";

const MOST_WORDS = 4;
const MOST_PATTERNS = 4;

function differenceLines({ truth, suggested, words, change }: Suspect): string[] {
  if (!words) {
    return [
      `truth      ${change === "add" ? "(lacks this entry)" : valueText(truth)}`,
      `suggested  ${change === "remove" ? "(remove this entry)" : valueText(suggested)}`,
    ];
  }
  const lines = words
    .slice(0, MOST_WORDS)
    .flatMap(({ before, truth: was, suggested: is, after }) => [
      `truth      ${valueText(`${before}«${was}»${after}`)}`,
      `suggested  ${valueText(`${before}«${is}»${after}`)}`,
    ]);
  const more = words.length - MOST_WORDS;
  return more > 0 ? [...lines, `and ${count(more, "more place")} in this text; --json lists them`] : lines;
}

function suspectLines(suspect: Suspect): string[] {
  const { id, item, path, models, of, families, forTruth, scans } = suspect;
  const loyal = forTruth > 0 ? `, ${forTruth} for the truth` : "";
  const details = [
    ...differenceLines(suspect),
    `agreeing   ${models.length} of ${of} models from ${count(families, "family", "families")}${loyal}`,
    `scan       ${scans.length > 0 ? listed(scans.map(nearPath), 3) : "(not in this project)"}`,
  ];
  return ["", `${id}  ${item}: ${cellName(path)}`, ...details.map((line) => `  ${line}`)];
}

function systematicLines({ field, disputed, checked, patterns }: SystematicField): string[] {
  const lines = patterns.slice(0, MOST_PATTERNS).map(({ description, cases, cells: [one] }) => {
    const { truth = null, suggested = null } = one?.words?.[0] ?? one ?? {};
    const example = one ? ` (${one.item}: ${valueText(truth, 30)} → ${valueText(suggested, 30)})` : "";
    return `  ${count(cases, "time")} ${shortened(description, 80)}${example}`;
  });
  const more = patterns.length - MOST_PATTERNS;
  return [
    `${field}: the models agree against ${disputed.toLocaleString("en")} of ${count(checked, "value")}`,
    ...lines,
    ...(more > 0 ? [`  and ${count(more, "more pattern")}`] : []),
  ];
}

export function auditLines(audit: Audit, top: number): string[] {
  const { benchmark, models, families, items, suspects, systematic, dismissed, accepted, nowDismissed } =
    audit;
  if (accepted.length + nowDismissed.length > 0) {
    return [
      ...accepted.map(({ item, path, file }) => `Changed ${item}: ${cellName(path)} in ${file}.`),
      ...nowDismissed.map(({ item, path }) => `Dismissed ${item}: ${cellName(path)}.`),
      `${count(suspects.length, "suspect")} left.`,
    ];
  }
  const [first] = suspects;
  const heard = `${count(models.length, "model")} from ${count(families, "family", "families")}`;
  const hidden = dismissed > 0 ? `, besides ${dismissed} dismissed` : "";
  const shown = suspects.length > top ? ` These are the first ${top}; --top shows more.` : "";
  return [
    ...wrapped(
      `${benchmark}: ${count(suspects.length, "suspect")} in ${count(items, "item")}${hidden}, going by ${heard}.${shown}`,
    ),
    ...suspects.slice(0, top).flatMap(suspectLines),
    ...(systematic.length > 0
      ? [
          "",
          ...wrapped(
            'Systematic differences. These point to a convention: state it in the prompt, or set it aside with "ignore" or "equate".',
          ),
          "",
          ...systematic.flatMap(systematicLines),
        ]
      : []),
    "",
    ...wrapped(
      first
        ? `Nothing was changed. Models share mistakes, so decide from the scan: in "foliobench view" under Review, or with --accept ${first.id} or --dismiss ${first.id}.`
        : "A slip goes unseen where the models misread the cell too.",
    ),
  ];
}
