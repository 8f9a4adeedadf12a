import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type AnswerRecord, replyAmong } from "../../answers/answer.ts";
import type { Reply, Usage } from "../../answers/reply.ts";
import type { Benchmark } from "../../benchmark/benchmark.ts";
import type { DatedPrice } from "../../formats/rise/checkout/pricing.ts";
import { type ExportedAnswer, type ExportedRun, runFiles, runFolder } from "../../formats/rise/export-run.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { importedEntries } from "../../run/imported-entries.ts";
import { groupBy } from "../../support/collections.ts";
import { InputError, messageOf, warning } from "../../support/problems.ts";
import { count, listed } from "../../support/words.ts";
import { writeNew } from "../authoring/project-files.ts";
import { isNamed, loadBoards } from "../boards.ts";
import { type Attempt, attemptsOf } from "../results/attempts.ts";
import { isFromRise, recordedIn, riseScoringOf } from "../results/published/rise.ts";
import { tallyOf } from "../results/tally.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";

/** Marks a folder whose results an export began, and which another may therefore replace. */
const MARKER = ".foliobench-export";

function replyOf(
  { kind, text, cause }: Pick<AnswerRecord, "kind" | "text" | "cause">,
  usage: Usage | undefined,
): Reply {
  return kind === "failed"
    ? { kind, failure: { cause: cause ?? "server", message: text }, usage }
    : { kind, text, usage };
}

/** A run from RISE, with every request file that it had, even those for items that no ranking covers. */
function recordedRun({ store }: Workspace, entry: Entry, isWanted: (item: string) => boolean): ExportedRun {
  const byItem = groupBy(store.records(entry.recipe.own[0]), ({ input }) => input);
  const records = [...byItem]
    .filter(([item]) => isWanted(item))
    .map(([, own]) => (replyAmong(own) ?? own.at(-1)) as AnswerRecord);
  return {
    date: entry.imported?.date ?? "",
    testId: entry.imported?.testId ?? "",
    model: entry.model,
    price: records[0]?.provenance.rate as DatedPrice | undefined,
    answers: records.map((record) => ({
      item: record.input,
      reply: replyOf(record, record.provenance.usage),
      recorded: recordedIn(record),
      costUsd: record.costUsd,
      seconds: record.seconds,
      time: record.at,
    })),
  };
}

function answerOf(attempt: Attempt): ExportedAnswer {
  const { result, failure, spent } = attempt.outcome;
  const { inputTokens, outputTokens, costUsd, secondsPerItem } = tallyOf([attempt]);
  const usage = inputTokens === null || outputTokens === null ? undefined : { inputTokens, outputTokens };
  const outcome = result?.read().outcome;
  const kind = outcome === "truncated" || outcome === "refused" ? outcome : "answered";
  return {
    item: attempt.item.id,
    reply: replyOf(failure ?? { kind, text: result?.text ?? "", cause: null }, usage),
    costUsd,
    seconds: secondsPerItem,
    time: spent.at(-1)?.at ?? "",
  };
}

/** One run for each repeat, under the day of its last answer. */
function ownRuns({ store, project }: Workspace, board: Board, entry: Entry): ExportedRun[] {
  const isTest = Object.hasOwn(project.config.tests, entry.id);
  const id = isTest ? entry.id : `${board.benchmark.name}-${entry.id}`.replaceAll("/", "-");
  const asked = attemptsOf(board, entry, store.ledger()).filter(({ outcome }) => outcome.state !== "open");
  return [...groupBy(asked, ({ repeat }) => repeat)].map(([repeat, attempts]) => {
    const answers = attempts.map(answerOf);
    const last =
      answers
        .map(({ time }) => time)
        .sort()
        .at(-1) ?? "";
    const testId = repeat === 0 ? id : `${id}-repeat${repeat + 1}`;
    return { date: last.slice(0, 10), testId, model: entry.model, answers };
  });
}

function* runsOf(
  workspace: Workspace,
  benchmark: Benchmark,
  boards: Board[],
  { models = [], where = {} }: ExportOptions,
): Iterable<ExportedRun> {
  const chosen = new Set(boards.flatMap(({ items }) => items.map(({ id }) => id)));
  const isWanted = (item: string): boolean => Object.keys(where).length === 0 || chosen.has(item);
  for (const entry of importedEntries(workspace, benchmark).filter(isFromRise)) {
    if (models.length === 0 || models.some((name) => isNamed(entry, name)))
      yield recordedRun(workspace, entry, isWanted);
  }
  for (const board of boards) {
    for (const entry of board.entries) if (!isFromRise(entry)) yield* ownRuns(workspace, board, entry);
  }
}

/** The run under an id that no other has on its day, even where letter case is not told apart. */
function apart(run: ExportedRun, taken: Set<string>): ExportedRun {
  let renamed = run;
  for (let n = 2; taken.has(runFolder(renamed).toLowerCase()); n++)
    renamed = { ...run, testId: `${run.testId}-${n}` };
  taken.add(runFolder(renamed).toLowerCase());
  return renamed;
}

function write(folder: string, files: Map<string, string>): string[] {
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    return [...files.keys()].map((name) => join(folder, name));
  } catch (cause) {
    throw new InputError(`it cannot be written (${messageOf(cause)}). Choose another --out.`, {
      file: folder,
    });
  }
}

export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  const { boards, problems: warnings } = await loadBoards(workspace, options);
  const mayReplace = existsSync(join(out, MARKER)) || !existsSync(join(out, "results"));
  const written: string[][] = [];
  const taken = new Set<string>();
  const unscored = new Set<string>();
  let kept = 0;
  for (const [benchmark, own] of groupBy(boards, (board) => board.benchmark)) {
    const scoring = riseScoringOf(benchmark);
    for (const found of runsOf(workspace, benchmark, own, options)) {
      if (found.answers.length === 0) continue;
      const run = apart(found, taken);
      const folder = join(out, runFolder(run));
      if (!mayReplace && existsSync(folder)) {
        kept++;
        continue;
      }
      if (mayReplace) writeNew(join(out, MARKER), "");
      if (!scoring) unscored.add(benchmark.name);
      written.push(write(folder, runFiles(run, scoring)));
    }
  }
  if (taken.size === 0)
    throw new InputError('There are no answers to export. "foliobench run" collects some.');
  if (unscored.size > 0) {
    const names = listed([...unscored]);
    warnings.push(warning(`foliobench has no scorer of RISE's for ${names}, so their files hold no scores.`));
  }
  if (kept > 0) {
    const message = `it already held ${count(kept, "run")}, left as found. To write all anew, choose an empty folder.`;
    warnings.push(warning(message, { file: join(out, "results") }));
  }
  const files = written.flat();
  const answers = count(files.length - written.length, "answer");
  return {
    files,
    summary: `Wrote ${count(written.length, "run")} with ${answers} to ${join(out, "results")}.`,
    warnings,
  };
}
