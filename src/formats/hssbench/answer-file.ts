import { lettered, type Options, optionLetter, writtenKeyLetters } from "../../fields/choice/options.ts";
import { error, InputError, messageOf, type Problem, throwOnErrors } from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";
import { type Dict, isDict, member, membersOf, parsePythonJson, type Value } from "../rise/python-json.ts";

/** One model's reply to one question. Its marks are added to `result`, which is part of the record. */
export interface CollectedReply {
  model: string;
  output: string | null;
  result: Dict;
}

/** One record of the evaluator's input. */
export interface AnsweredQuestion {
  /** As it was read, with the keys that only pass through. */
  record: Dict;
  /** Counted from 1. */
  position: number;
  id: string | undefined;
  question: string;
  category: string;
  /** Trimmed and in capitals. */
  key: string;
  /** The letters of the key, sorted; none if it is something else. */
  right: string[];
  options: Options;
  replies: CollectedReply[];
}

const textOf = (value: Value): string => (value === null ? "" : String(value));
const isScalar = (value: Value): boolean => !isDict(value) && !Array.isArray(value);

function isTidy(options: Dict): options is Options {
  return Object.keys(options).every((name) => /^[A-Z]$/.test(name) && typeof options[name] === "string");
}

function optionsOf(value: Value, complain: (fault: string) => void): Options {
  if (Array.isArray(value)) return lettered(value.map(textOf));
  if (value !== null && isScalar(value)) complain('"options" should be like {"A": "...", "B": "..."}');
  if (isDict(value) && isTidy(value)) return value;
  const options: Options = {};
  for (const [name, text] of membersOf(value)) {
    const letter = optionLetter(name);
    if (letter) options[letter] = textOf(text);
    else complain(`the option "${name}" should be named by one letter`);
  }
  return options;
}

function repliesOf(results: Value, complain: (fault: string) => void): CollectedReply[] {
  const isEmpty = results === null || (Array.isArray(results) && results.length === 0);
  if (!isEmpty && !isDict(results)) complain('"results" should be like {"MODEL": {"output": "..."}}');
  return membersOf(results).flatMap(([model, result]) => {
    const output = member(result, "output");
    if (isDict(result) && isScalar(output))
      return [{ model, output: output === null ? null : String(output), result }];
    complain(`the result of "${model}" should be like {"output": "the reply"}`);
    return [];
  });
}

async function parse(file: string, text: string): Promise<Value> {
  try {
    return parsePythonJson(text);
  } catch (cause) {
    if (/^\s*\{.*\}[ \t\r]*\n\s*\{/.test(text))
      throw new InputError("this is JSON Lines. Put [ and ] around the records, and commas between them.", {
        file,
      });
    // The slower reader names the line of a fault.
    (await import("../../benchmark/truth/json-file.ts")).parseJsonTree(file, text);
    const reason = messageOf(cause).replace(/\s+/g, " ");
    throw new InputError(`this is not JSON (${reason}). Correct it, or save it again.`, { file });
  }
}

/** Reads a file in the input format of HSSBench's evaluator, and names every malformed record. */
export async function readAnswerFile(file: string): Promise<AnsweredQuestion[]> {
  const records = await parse(file, readText(file));
  if (!Array.isArray(records))
    throw new InputError("this should be a list of records. Put [ and ] around them.", { file });
  const problems: Problem[] = [];
  const questions = records.flatMap((record, index): AnsweredQuestion[] => {
    const position = index + 1;
    const id = textOf(member(record, "id")) || undefined;
    const complain = (fault: string): void => {
      problems.push(error(`record ${position}${id ? ` (id ${id})` : ""}: ${fault}.`, { file }));
    };
    if (!isDict(record)) {
      complain('it should be an object with "correct_answer", "options" and "results"');
      return [];
    }
    const key = member(record, "correct_answer");
    if (!(Array.isArray(key) ? key : [key ?? ""]).every((part) => typeof part === "string"))
      complain('"correct_answer" should be a letter in quotation marks, such as "A" or "A,D"');
    const written = textOf(key).trim().toUpperCase();
    return [
      {
        record,
        position,
        id,
        question: textOf(member(record, "question")),
        category: textOf(member(record, "category")),
        key: written,
        right: writtenKeyLetters(written) ?? [],
        options: optionsOf(member(record, "options"), complain),
        replies: repliesOf(member(record, "results"), complain),
      },
    ];
  });
  throwOnErrors(problems);
  return questions;
}

/** The ids in a JSON Lines file such as `data-open.jsonl`. */
export function readQuestionIds(file: string): Set<string> {
  const ids = new Set<string>();
  for (const [index, line] of readText(file)
    .split(/\r\n?|\n/)
    .entries()) {
    if (line.trim() === "") continue;
    let id = "";
    try {
      id = textOf(member(parsePythonJson(line), "id"));
    } catch {
      // The message below covers a line that is not JSON too.
    }
    if (id === "")
      throw new InputError('each line should be one JSON object with an "id".', { file, line: index + 1 });
    ids.add(id);
  }
  return ids;
}
