import { InputError, messageOf } from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";
import { parsePythonJson, type Value } from "./python-json.ts";

export function readJsonFile(file: string): Value {
  const text = readText(file);
  try {
    return parsePythonJson(text);
  } catch (cause) {
    throw new InputError(`this is not valid JSON (${messageOf(cause)}). Repair or remove the file.`, {
      file,
    });
  }
}
