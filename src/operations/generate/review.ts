import { appendFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { benchmarkFolder, type Project } from "../../benchmark/project.ts";
import { isFolder } from "../../support/disk.ts";
import { InputError, messageOf, type Problem } from "../../support/problems.ts";
import { type ProjectOptions, projectAround } from "../workspace.ts";
import { acceptIfSound, faultIn, type Review, refuseOtherBenchmark } from "./accept.ts";
import {
  answerIn,
  type Decision,
  type Draft,
  decisionOf,
  isUpToDate,
  LETTERS,
  optionsIn,
  type SheetRow,
  versionOf,
} from "./row.ts";
import { hasSheet, PICTURES_FOLDER, readSheet, updateDraft } from "./sheet.ts";

/** One row of a sheet: a question in one language. */
export interface DraftedQuestion {
  benchmark: string;
  id: string;
  language: string;
  /** Names the row as it now stands, for `decideQuestion`. */
  version: string;
  decision: Decision;
  /** A translation has its original's picture, answer and explanation. It is outdated if that was reworded since. */
  kind: "original" | "translation" | "outdated translation";
  question: string;
  options: Record<string, string>;
  answer: string;
  /** The file's path; null if the row names none in the benchmark's folder of pictures. */
  picture: string | null;
  explanation: string;
  /** What the checks found. */
  note: string;
  source: string;
  passage: string;
}

export interface DraftDecision extends ProjectOptions {
  benchmark: string;
  /** From `draftedQuestions`. */
  version: string;
  /** `undecided` takes a decision back. */
  decision: Decision;
  /** `options` replaces all the options. */
  changes?: Partial<Pick<DraftedQuestion, "question" | "options" | "answer" | "explanation">>;
}

export interface Decided {
  /** Deciding again with this `decision` and wording undoes it. */
  before: DraftedQuestion;
  after: DraftedQuestion;
  /** Null while a fault elsewhere in the sheet keeps the benchmark as it was; `warnings` names it. */
  review: Review | null;
  warnings: Problem[];
}

const LOG_FILE = "draft-decisions.jsonl";

/** Those with a sheet of drafts. They have no benchmark.yaml until a question is accepted. */
export function draftedBenchmarks(project: Project): string[] {
  const folder = benchmarkFolder(project, "");
  return (isFolder(folder) ? readdirSync(folder) : []).filter((name) => hasSheet(join(folder, name))).sort();
}

function originalsIn(rows: SheetRow[]): (row: SheetRow) => SheetRow {
  const originals = new Map(rows.filter(({ translates }) => !translates).map((row) => [row.id, row]));
  return (row) => (row.translates ? (originals.get(row.id) ?? row) : row);
}

function shown(folder: string, row: SheetRow, original: SheetRow): DraftedQuestion {
  const { picture, explanation, note, source, passage } = original;
  return {
    benchmark: basename(folder),
    id: row.id,
    language: row.language,
    version: versionOf(row),
    decision: decisionOf(row) ?? "undecided",
    kind: !row.translates ? "original" : isUpToDate(row, original) ? "translation" : "outdated translation",
    question: row.question,
    options: optionsIn(row),
    answer: answerIn(original) ?? original.answer,
    picture: /^[^./\\][^/\\]*$/.test(picture) ? join(folder, PICTURES_FOLDER, picture) : null,
    ...{ explanation, note, source, passage },
  };
}

/** The project's drafted questions, decided or not, in the order of their sheets. */
export async function draftedQuestions(
  options: ProjectOptions & { benchmark?: string } = {},
): Promise<DraftedQuestion[]> {
  const project = projectAround(options.project);
  const questions: DraftedQuestion[] = [];
  for (const name of draftedBenchmarks(project).filter((one) => one === (options.benchmark ?? one))) {
    const folder = benchmarkFolder(project, name);
    const rows = await readSheet(folder);
    const originalOf = originalsIn(rows);
    for (const row of rows) questions.push(shown(folder, row, originalOf(row)));
  }
  return questions;
}

/** The cells that a decision changes. */
function cellsFor(row: SheetRow, { decision, changes = {} }: DraftDecision): Partial<Draft> {
  const { question, options, answer, explanation } = changes;
  if (!["accept", "edit", "reject", "undecided"].includes(decision))
    throw new InputError(`"${decision}" is no decision. Choose accept, edit or reject.`);
  if (Object.keys(options ?? {}).some((name) => !LETTERS.some((letter) => letter === name)))
    throw new InputError(`The options must be named ${LETTERS.join(", ")}.`);
  const cells = {
    decision: decision === "undecided" ? "" : decision,
    question,
    ...(options && Object.fromEntries(LETTERS.map((letter) => [letter, options[letter] ?? ""]))),
    ...(!row.translates && { answer, explanation }),
  };
  return Object.fromEntries(
    Object.entries(cells)
      .map(([name, value]) => [name, value?.replace(/\r\n?/g, "\n").trim()])
      .filter(([name, value]) => value !== undefined && value !== row[name as keyof Draft]),
  );
}

function log(folder: string, text: string): void {
  const file = join(folder, LOG_FILE);
  try {
    appendFileSync(file, text);
  } catch (cause) {
    throw new InputError(`the decision cannot be logged (${messageOf(cause)}). Check the folder.`, { file });
  }
}

async function decide(request: DraftDecision): Promise<Decided> {
  const { benchmark, version, decision } = request;
  const project = projectAround(request.project);
  if (!draftedBenchmarks(project).includes(benchmark))
    throw new InputError(`There are no drafted questions for "${benchmark}".`);
  const folder = benchmarkFolder(project, benchmark);
  refuseOtherBenchmark(folder);
  const rows = await readSheet(folder);
  const row = rows.find((one) => versionOf(one) === version);
  if (!row) throw new InputError("This question has changed meanwhile. Look at it again.");
  const cells = cellsFor(row, request);
  const [changed, original] = [{ ...row, ...cells }, originalsIn(rows)(row)];
  const changedOriginal = original === row ? changed : original;
  const fault = ["accept", "edit"].includes(decision) && faultIn(changed, changedOriginal, folder);
  if (fault) throw new InputError(fault, { file: row.file, line: row.line });

  // A decision that could not be logged is not made.
  log(folder, "");
  await updateDraft(row, cells);
  const old = Object.fromEntries(Object.keys(cells).map((name) => [name, row[name as keyof Draft]]));
  const { id, language } = row;
  log(folder, `${JSON.stringify({ time: new Date().toISOString(), id, language, old, new: cells })}\n`);
  const warnings: Problem[] = [];
  const review = await acceptIfSound(benchmark, folder, warnings);
  return {
    before: shown(folder, row, original),
    after: shown(folder, changed, changedOriginal),
    review,
    warnings,
  };
}

let lastDecision: Promise<unknown> = Promise.resolve();

/**
 * Records a decision in the sheet and brings the benchmark up to date. Refused if the row has changed meanwhile.
 * Decisions take turns, as each rewrites the sheet.
 */
export function decideQuestion(request: DraftDecision): Promise<Decided> {
  const decided = lastDecision.then(() => decide(request));
  lastDecision = decided.catch(() => undefined);
  return decided;
}
