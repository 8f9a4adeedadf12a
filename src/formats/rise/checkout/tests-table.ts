import Papa from "papaparse";
import { InputError, type Problem, warning } from "../../../support/problems.ts";
import { readText } from "../../../support/text-file.ts";
import { type Dict, isDict, parsePythonJson } from "../python-json.ts";

/** One row of benchmarks_tests.csv, with RISE's defaults filled in. */
export interface RiseTest {
  id: string;
  benchmark: string;
  /** `provider/name`, under foliobench's names for providers. */
  model: string;
  /** The output class; none for a reply in free text. */
  dataclass?: string;
  temperature: number;
  system: string;
  promptFile: string;
  rules: Dict;
  retired: boolean;
}

const NEEDED = ["id", "name", "provider", "model"];
const DEFAULT_TEMPERATURE = 0.5;

export function modelId(provider: string, name: string): string {
  const lower = provider.toLowerCase();
  return `${lower === "genai" ? "google" : lower}/${name}`;
}

export function providerAndName(model: string): { provider: string; model: string } {
  const [provider = "", ...name] = model.split("/");
  return { provider: provider === "google" ? "genai" : provider, model: name.join("/") };
}

function rulesIn(cell: string): Dict | undefined {
  try {
    const rules = parsePythonJson(cell || "{}");
    return isDict(rules) ? rules : undefined;
  } catch {
    return undefined;
  }
}

function headingOf(cell: string): string {
  return cell.trim().toLowerCase().replace(/\s+/g, "_");
}

function rowsOf(file: string): { header: string[]; start: number; rows: string[][] } {
  const text = readText(file).replace(/\r\n?/g, "\n");
  for (const delimiter of [",", ";", "\t", "|"]) {
    const rows = Papa.parse<string[]>(text, { delimiter }).data;
    const start = rows.findIndex((row) => NEEDED.every((name) => row.map(headingOf).includes(name)));
    const header = rows[start]?.map(headingOf);
    if (header) return { header, start, rows };
  }
  throw new InputError(`no row has the headings ${NEEDED.join(", ")}. Restore the table's header.`, { file });
}

export function readTests(file: string, problems: Problem[]): RiseTest[] {
  const { header, start, rows } = rowsOf(file);
  const tests = new Map<string, RiseTest>();
  for (const [index, row] of rows.entries()) {
    if (index <= start || row.every((text) => text.trim() === "")) continue;
    const cell = (name: string): string => row[header.indexOf(name)]?.trim() ?? "";
    const leaveOut = (reason: string): void => {
      problems.push(
        warning(`${reason}, so this test is left out. Correct the row.`, { file, line: index + 1 }),
      );
    };
    const missing = NEEDED.find((name) => cell(name) === "");
    const [id, rules] = [cell("id"), rulesIn(cell("rules"))];
    const temperature = Number(cell("temperature").replace(",", ".") || Number.NaN);
    if (missing) leaveOut(`"${missing}" is empty`);
    else if (!rules) leaveOut("the rules are not a JSON object");
    else if (tests.has(id)) leaveOut(`an earlier row has the id ${id}`);
    else {
      if (cell("temperature") !== "" && !Number.isFinite(temperature)) {
        const message = `the temperature is not a number, so it is ${DEFAULT_TEMPERATURE}, as in RISE.`;
        problems.push(warning(message, { file, line: index + 1 }));
      }
      tests.set(id, {
        id,
        benchmark: cell("name"),
        model: modelId(cell("provider"), cell("model")),
        dataclass: ["", "default"].includes(cell("dataclass")) ? undefined : cell("dataclass"),
        temperature: Number.isFinite(temperature) ? temperature : DEFAULT_TEMPERATURE,
        system: cell("role_description"),
        promptFile: cell("prompt_file") || "prompt.txt",
        rules,
        // A spreadsheet saves true in the language of its menus.
        retired: /^(true|wahr|vrai|vero|verdadero|waar)$/i.test(cell("legacy_test")),
      });
    }
  }
  return [...tests.values()];
}
