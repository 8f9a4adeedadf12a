import { type FiledRecord, malformed, membersOfRecord, readRecords } from "../../benchmark/item-records.ts";
import { isObject, type Json, type JsonObject } from "../../support/json.ts";
import { collecting, InputError, type Problem, throwOnErrors } from "../../support/problems.ts";
import { LANGUAGES, scenarioPrompt } from "./questions-prompts.ts";

export const ITEMS_FILE = "items.jsonl";
export const PICTURES_FOLDER = "pictures";
const MOST_PROBLEMS = 20;

interface Wording {
  question: string;
  options: Json;
}

export interface Question {
  id: string;
  /** A bare file name. */
  picture: string | undefined;
  key: string;
  groups: JsonObject;
  /** One wording, or one for each language. */
  text: Wording | { languages: Record<string, Wording> };
  /** What each model replied, in the evaluator's input format. */
  outputs: [model: string, output: string][];
}

export interface QuestionSet {
  file: string;
  /** Like data-all.json, like data-open.jsonl, or the evaluator's input. */
  kind: "all" | "open" | "answers";
  questions: Question[];
}

function wordingIn(record: FiledRecord, given: Json | undefined, where = ""): Wording {
  const { question, options = null } = isObject(given) ? given : {};
  if (typeof question !== "string") throw malformed(record, `has no "question"${where}. Add its text.`);
  if (typeof options !== "object")
    throw malformed(record, `has "options"${where} that are not like { "A": "..." }. Correct them.`);
  return { question, options };
}

function outputsIn(record: FiledRecord, results: Json | undefined): Question["outputs"] {
  const fault = 'has "results" that are not like { "model": { "output": "..." } }. Correct them.';
  if (results === undefined || results === null) return [];
  if (!isObject(results)) throw malformed(record, fault);
  return Object.entries(results).map(([model, result]) => {
    const output = (isObject(result) ? result.output : result) ?? "";
    if (typeof output === "object") throw malformed(record, fault);
    return [model, String(output)];
  });
}

function questionIn(record: FiledRecord): Question {
  const members = membersOfRecord(record);
  const { id = record.number, pic_path: path, correct_answer: key, category, type, results } = members;
  if (typeof id === "object") throw malformed(record, 'has an "id" that is no text. Correct it.');
  if (key === undefined) throw malformed(record, 'has no "correct_answer". Add it, or "" if there is none.');
  const languages = LANGUAGES.filter((language) => Object.hasOwn(members, language));
  const isTranslated = languages.length > 0 && members.question === undefined;
  const inLanguages = (): Record<string, Wording> =>
    Object.fromEntries(languages.map((code) => [code, wordingIn(record, members[code], ` in "${code}"`)]));
  return {
    id: String(id).trim().normalize("NFC") || String(record.number),
    picture: (typeof path === "string" && path.normalize("NFC").split(/[\\/]/).at(-1)?.trim()) || undefined,
    key: String(key ?? "").trim(),
    groups: { ...(category ? { category } : {}), ...(type ? { "sub-field": type } : {}) },
    text: isTranslated ? { languages: inLanguages() } : wordingIn(record, members),
    outputs: outputsIn(record, results),
  };
}

/** Throws, naming the malformed records, if there are any. */
export async function readQuestions(file: string): Promise<QuestionSet> {
  const questions = new Map<string, Question>();
  const problems: Problem[] = [];
  for (const record of await readRecords(file)) {
    await collecting(problems, () => {
      const question = questionIn(record);
      if (questions.has(question.id))
        throw malformed(record, `repeats the id "${question.id}". Change or remove one of the two.`);
      questions.set(question.id, question);
    });
    if (problems.length >= MOST_PROBLEMS) break;
  }
  throwOnErrors(problems);
  const all = [...questions.values()];
  if (all.length === 0) throw new InputError("this file holds no questions.", { file });
  const isTranslated = all.some(({ text }) => "languages" in text);
  const kind = all.some(({ outputs }) => outputs.length > 0) ? "answers" : isTranslated ? "all" : "open";
  return { file, kind, questions: all };
}

/** The questions as an `items:` file. `open` names those that make sense without their options. */
export function itemLines({ kind, questions }: QuestionSet, open?: ReadonlySet<string>): Buffer {
  // As one text, all lines would take two bytes for each character, and twice over.
  const lines = questions.map(({ id, picture, key, groups, text }) => {
    const line = JSON.stringify({
      id,
      // The evaluator's files name no picture. Without one, a question must not be asked as if it needed none.
      documents: picture ?? id,
      groups: { ...groups, language: kind === "open" ? "en" : undefined, open: open && String(open.has(id)) },
      ...text,
      answer: key,
    });
    return Buffer.from(`${line}\n`);
  });
  return Buffer.concat(lines);
}

/** The content of benchmark.yaml, with the four scenarios as prompts. */
export function questionsBenchmark({ kind }: QuestionSet, hasOpenGroup: boolean): JsonObject {
  const open = (manner: "direct" | "stepwise"): JsonObject => ({
    prompt: scenarioPrompt(manner, "open"),
    fields: { answer: "judged" },
    ...(hasOpenGroup ? { where: { open: true } } : {}),
  });
  return {
    title: { all: "HSSBench", open: "HSSBench, open set", answers: "HSSBench, recorded answers" }[kind],
    source: "HSSBench, by Zhaolu Kang, Junhao Gong, Jiaxu Yan and others (arXiv 2506.03922).",
    items: ITEMS_FILE,
    documents: PICTURES_FOLDER,
    blank: "unlabelled",
    reply: "text",
    fields: { answer: "choice" },
    published: "hssbench",
    prompts: {
      "direct-choice": { prompt: scenarioPrompt("direct", "choice") },
      "stepwise-choice": { prompt: scenarioPrompt("stepwise", "choice") },
      ...(kind === "answers" ? {} : { "direct-open": open("direct"), "stepwise-open": open("stepwise") }),
    },
  };
}
