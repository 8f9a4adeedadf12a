import { basename } from "node:path";
import type { Ledger } from "../../answers/answer.ts";
import type { Item } from "../../benchmark/item.ts";
import { variableOf } from "../../benchmark/prompt.ts";
import { shownOptions } from "../../benchmark/shown-options.ts";
import type { Options } from "../../fields/choice/options.ts";
import { alternativesIn } from "../../fields/loose-values.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { type Board, truthOf } from "../../run/board.ts";
import { obtain } from "../../support/collections.ts";
import type { JsonObject } from "../../support/json.ts";
import { InputError, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";
import { loadBoards } from "../boards.ts";
import { attemptsOf } from "../results/attempts.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";
import { spareTruth } from "./tables/spare-truth.ts";

/** The name of the board's one field, if that is a question's answer. */
function answerField({ fields }: Board): string | undefined {
  const [first, second] = Object.entries(fields);
  return first && !second && ["choice", "judged"].includes(first[1].type) ? first[0] : undefined;
}

/** An open question's key is its options' text by now, and the evaluator wants their letters. */
function openKey(item: Item, key: string): { key: string; options: Options } {
  const named = Object.entries(item.options ?? {}).find(([, text]) => text.trim() === key);
  return named && item.options ? { key: named[0], options: item.options } : { key: "A", options: { A: key } };
}

/** One record for each question, order of its options and repeat, with the replies of all who answered it. */
function recordsOf(board: Board, field: string, ledger: Ledger): JsonObject[] {
  const records = new Map<string, { about: JsonObject; results: [string, JsonObject][] }>();
  const isOpen = board.fields[field]?.type === "judged";
  for (const entry of board.entries) {
    for (const { item, repeat, outcome } of attemptsOf(board, entry, ledger)) {
      const truth = truthOf(board, item)[field] ?? null;
      if (!outcome.result || truth === null || alternativesIn(truth)) continue;
      const { options: shown = {}, original } = shownOptions(entry.task, item);
      const right = String(truth).split(",");
      const moved = Object.keys(shown).filter((letter) => right.includes(original([letter])[0] ?? ""));
      const { key, options } = isOpen
        ? openKey(item, String(truth))
        : { key: moved.join() || right.join(), options: shown };
      const about = {
        id: item.document,
        ...(item.groups?.language && { language: item.groups.language.join() }),
        ...(repeat > 0 && { repeat: repeat + 1 }),
        pic_path: basename(item.names[0] ?? ""),
        question: variableOf(item, "question") ?? "",
        category: item.groups?.category?.[0] ?? "",
        correct_answer: key,
        options,
      };
      const { results } = obtain(records, JSON.stringify([item.id, repeat, options]), () => ({
        about,
        results: [],
      }));
      results.push([entry.id, { output: outcome.result.text }]);
    }
  }
  return [...records.values()].map(({ about, results }) => ({
    ...about,
    results: Object.fromEntries(results),
  }));
}

export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  const { boards, problems } = await loadBoards(workspace, options);
  const ledger = workspace.store.ledger();
  const answered = boards.flatMap((board) => {
    const field = answerField(board);
    const records = field === undefined ? [] : recordsOf(board, field, ledger);
    return records.length > 0 ? [{ board, records, type: board.fields[field ?? ""]?.type }] : [];
  });
  const names = [...new Set(answered.map(({ board }) => board.benchmark.name))];
  if (names.length === 0) {
    throw new InputError(
      'There is no stored reply to export. This format needs a benchmark with one field, of the type choice or judged, and "foliobench run".',
    );
  }
  if (names.length > 1)
    throw new InputError(`A file holds one benchmark. Name one of: ${listed(names, 20)}.`);
  // The evaluator marks a whole file either as choices or as open answers.
  const kept = answered.filter(({ type }) => type === answered[0]?.type);
  for (const { board } of answered.filter((one) => !kept.includes(one))) {
    const message = `${board.name} is left out, as a file holds either choices or open answers. Export its contenders with -m.`;
    problems.push(warning(message));
  }
  const records = kept.flatMap((one) => one.records);
  await spareTruth(workspace, [out]);
  await replaceFile(out, JSON.stringify(records, null, 2));
  return { files: [out], summary: `Wrote ${out} (${count(records.length, "record")}).`, warnings: problems };
}
