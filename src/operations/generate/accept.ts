import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { BENCHMARK_FILE } from "../../benchmark/project.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { groupBy } from "../../support/collections.ts";
import type { JsonObject } from "../../support/json.ts";
import {
  collecting,
  error,
  InputError,
  type Problem,
  throwOnErrors,
  warning,
} from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";
import { count, listed } from "../../support/words.ts";
import { writeNew } from "../authoring/project-files.ts";
import { answerIn, decisionOf, isUpToDate, optionsIn, type SheetRow } from "./row.ts";
import { PICTURES_FOLDER, readSheet, SHEET_FILE } from "./sheet.ts";

export interface Review {
  /** Questions, and translations of them, that are in the benchmark. */
  accepted: number;
  acceptedTranslations: number;
  /** Rows of the sheet. */
  rejected: number;
  undecided: number;
  /** The benchmark's file, once a question is accepted. */
  benchmark: string | null;
}

const ITEMS_FILE = "accepted.jsonl";
const SHELVED_FILE = `.${BENCHMARK_FILE}`;
const MARK = "model-drafted";
const isAccepted = (row: SheetRow): boolean => ["accept", "edit"].includes(decisionOf(row) ?? "");

/** What keeps an accepted row from being a question. */
export function faultIn(row: SheetRow, original: SheetRow, folder: string): string | undefined {
  const options = optionsIn(row);
  const letters = Object.keys(options);
  if (row.question === "" || letters.length < 2) return "this needs a question and two options or more.";
  if (row.id === "" || row.language === "") return "this needs an id and a language, such as own1 and en.";
  if ([row.question, ...Object.values(options)].some((text) => /\?{3}/.test(text)))
    return 'characters have turned into "???". Delete the row to have it written again, and save as "CSV UTF-8".';
  if (row !== original) {
    const isAlike = letters.join() === Object.keys(optionsIn(original)).join();
    return isAlike
      ? undefined
      : `this translation needs the same options as its original on line ${original.line}.`;
  }
  if (!answerIn(row)) return `the answer "${row.answer}" is no option. Write one of ${letters.join(", ")}.`;
  if (row.picture === "" || !existsSync(join(folder, PICTURES_FOLDER, row.picture)))
    return `there is no picture "${row.picture}" in the folder ${PICTURES_FOLDER}. Correct the name, or put it there.`;
  return undefined;
}

function recordOf(original: SheetRow, rows: SheetRow[]): JsonObject {
  const { id, picture, category, explanation, source, model } = original;
  const wordings = rows.map((row) => [row.language, { question: row.question, options: optionsIn(row) }]);
  return {
    id,
    picture,
    answer: answerIn(original) ?? "",
    ...(category && { category }),
    groups: { origin: model ? MARK : "expert" },
    explanation,
    source,
    model,
    languages: Object.fromEntries(wordings),
  };
}

function declaration(name: string): string {
  return stringify({
    title: name,
    description: "Picture questions drafted by a model, then accepted or edited by a reviewer.",
    tags: [MARK],
    documents: PICTURES_FOLDER,
    items: ITEMS_FILE,
    reply: "text",
    prompt:
      "{{question}}\n{{options}}\nEnd your reply with the letter of the right option, written as [[X]].",
    fields: { answer: "choice" },
  });
}

/** An empty benchmark would be an error in every command, so its declaration is shelved until there is a question. */
async function writeBenchmark(name: string, folder: string, records: JsonObject[]): Promise<string | null> {
  const [items, file, shelved] = [
    join(folder, ITEMS_FILE),
    join(folder, BENCHMARK_FILE),
    join(folder, SHELVED_FILE),
  ];
  if (records.length === 0) {
    if (existsSync(file)) renameSync(file, shelved);
    rmSync(items, { force: true });
    return null;
  }
  await replaceFile(items, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  if (existsSync(shelved) && !existsSync(file)) renameSync(shelved, file);
  writeNew(file, declaration(name));
  return file;
}

/** Throws if `folder` holds a benchmark that did not come from a sheet. */
export function refuseOtherBenchmark(folder: string): void {
  const file = join(folder, BENCHMARK_FILE);
  if (existsSync(file) && !readText(file).includes(ITEMS_FILE))
    throw new InputError("this benchmark was not generated. Give the new questions another name.", { file });
}

/** Makes the benchmark in `folder` hold the rows that its sheet accepts. */
export async function acceptDrafts(name: string, folder: string, warnings: Problem[]): Promise<Review> {
  const file = join(folder, SHEET_FILE);
  const sheet = await readSheet(folder);
  const problems = sheet
    .filter((row) => !decisionOf(row))
    .map(({ decision, file, line }) =>
      error(`"${decision}" is no decision. Write accept, edit or reject.`, { file, line }),
    );
  const records: JsonObject[] = [];
  const outdated: string[] = [];
  let acceptedTranslations = 0;
  for (const rows of groupBy(sheet.filter(isAccepted), ({ id }) => id).values()) {
    const original = rows.find(({ translates }) => !translates);
    if (!original) continue;
    const kept = rows.filter((row) => !row.translates || isUpToDate(row, original));
    for (const row of rows)
      if (!kept.some(({ language }) => language === row.language))
        outdated.push(`${row.id} (${row.language})`);
    for (const row of kept) {
      const twin = kept.find(
        (other) => other.language === row.language || (!other.translates && !row.translates),
      );
      const fault =
        twin === row
          ? faultIn(row, original, folder)
          : `line ${twin?.line} has this id too. Reject one, or change its id.`;
      if (fault) problems.push(error(fault, { file: row.file, line: row.line }));
    }
    records.push(recordOf(original, kept));
    acceptedTranslations += kept.length - 1;
  }
  throwOnErrors(problems);
  if (outdated.length > 0) {
    const message = `${count(outdated.length, "translation")} left out, as the original was reworded since: ${listed(outdated)}. Revise each and write "edit", or draft again for a new one.`;
    warnings.push(warning(message, { file }));
  }

  const benchmark = await writeBenchmark(name, folder, records);
  const decided = (decision: string): number => sheet.filter((row) => decisionOf(row) === decision).length;
  return {
    accepted: records.length,
    acceptedTranslations,
    rejected: decided("reject"),
    undecided: decided("undecided"),
    benchmark,
  };
}

/** As `acceptDrafts`, after work that has succeeded: a fault elsewhere in the sheet is only a warning. */
export async function acceptIfSound(
  name: string,
  folder: string,
  warnings: Problem[],
): Promise<Review | null> {
  const problems: Problem[] = [];
  const review = await collecting(problems, () => acceptDrafts(name, folder, warnings));
  for (const { message, ...place } of problems)
    warnings.push({
      ...place,
      severity: "warning",
      message: `${message} Until then the benchmark stays as it is.`,
    });
  return review ?? null;
}
