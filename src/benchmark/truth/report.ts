import { groupBy } from "../../support/collections.ts";
import { isObject } from "../../support/json.ts";
import { error, type Problem, warning } from "../../support/problems.ts";
import { count, didYouMean, listed } from "../../support/words.ts";
import { withoutExtension } from "../file-names.ts";
import { underRoot } from "./claims.ts";
import type { Entry, Loading } from "./entry.ts";
import { tidyName } from "./item-names.ts";
import { pathOf } from "./origins.ts";

/** Of one kind. Looking for a similar name takes a pass over all documents. */
const MOST_NAMED = 20;
const MOST_PER_FILE = 100;

export function reportAmbiguous(loading: Loading, { name, matches, file, line }: Entry): void {
  const ids = listed(matches.slice(0, 5).map(({ item }) => item.id));
  const message = `"${name}" could be any of ${count(matches.length, "item")} (${ids}). Write the one that is meant in full.`;
  loading.problems.push(error(message, { file, line }));
}

/** `bare` are the ids of the documents that nothing is said about. */
export function reportUnmatched(loading: Loading, entries: Entry[], bare: string[]): void {
  const reported = entries.filter(({ source }) => source.unmatched !== "skip");
  const candidates = bare.length > 0 ? bare : loading.items.map(({ id }) => id);
  for (const [isError, group] of groupBy(reported, ({ isOwnFile }) => !isOwnFile || bare.length > 0)) {
    const problem = isError ? error : warning;
    for (const { name, file, line } of group.slice(0, MOST_NAMED)) {
      const hint = didYouMean(withoutExtension(tidyName(name)).slice(0, 300), candidates);
      const remedy = "Correct the name, add the document, or put unmatched: skip beside the truth's path.";
      loading.problems.push(
        problem(`no document is named "${name.slice(0, 300)}".${hint} ${remedy}`, { file, line }),
      );
    }
    const rest = group.slice(MOST_NAMED).map(({ name }) => name);
    if (rest.length > 0)
      loading.problems.push(
        problem(
          `${count(rest.length, "more name")} in the truth match no document: ${listed(rest)}.`,
          loading.declaredAt,
        ),
      );
  }
}

function keysOf({ content, source }: Entry): string[] {
  if (content.kind === "table") return content.table.header;
  const record = content.kind === "json" ? underRoot(source, content.record).value : null;
  return isObject(record) ? Object.keys(record) : [];
}

/** Whether a problem is one of `reportUnlabelled`, which stands in the way of scoring but not of making truth. */
export function isLackOfTruth({ message }: Problem): boolean {
  return /^there is no truth to score|^the field ".*" has no truth for any document/s.test(message);
}

/** `names` are the scored fields that have no truth anywhere. */
export function reportUnlabelled(loading: Loading, names: string[], entries: Entry[]): void {
  const { fields, declaredAt, problems, collections, sources } = loading;
  if (names.length > 0 && sources.length === 0 && entries.length === 0) {
    problems.push(
      error(
        "there is no truth to score against. Add truth: with the path of a table or a folder.",
        declaredAt,
      ),
    );
    return;
  }
  const headers = collections.flatMap((collection) =>
    collection.kind === "table" ? collection.table.header : [],
  );
  const keys = [...new Set([...headers, ...entries.slice(0, 100).flatMap(keysOf)])].filter(Boolean);
  for (const [name, field] of Object.entries(fields).filter(([name]) => names.includes(name))) {
    const path = pathOf(name, field);
    const has = keys.length > 0 ? ` The truth has ${listed(keys, 12)}.` : "";
    const cause =
      path === undefined
        ? "Its pattern matches no file name. Correct it"
        : keys.includes(path)
          ? "Fill it in for some documents"
          : `${`${has}${didYouMean(path, keys)}`.trim()} Add it, say where it is with from: or root:`.trim();
    problems.push(
      error(
        `the field "${name}" has no truth for any document. ${cause}, or give the field score: false.`,
        declaredAt,
      ),
    );
  }
}

/** Drops repeats, and sums up what one file has beyond the first hundred. */
export function condensed(problems: Problem[]): Problem[] {
  const distinct = new Map(
    problems.map((problem) => [`${problem.file}\n${problem.line}\n${problem.message}`, problem]),
  );
  return [...groupBy(distinct.values(), ({ file }) => file)].flatMap(([file, all]) => {
    const rest = all.splice(MOST_PER_FILE);
    if (rest.length === 0) return all;
    const problem = rest.some(({ severity }) => severity === "error") ? error : warning;
    return [
      ...all,
      problem(`${count(rest.length, "more problem")} will be shown when these are put right.`, { file }),
    ];
  });
}
