import { headerKey } from "../../benchmark/tables/table.ts";
import { fieldsDeclaration } from "../../fields/declaration.ts";
import type { Field, Fields } from "../../fields/field.ts";
import { settleTruth } from "../../fields/truth-values.ts";
import type { Json } from "../../support/json.ts";
import { error, InputError } from "../../support/problems.ts";
import { didYouMean, listed } from "../../support/words.ts";
import { plainName, suggests } from "./headings.ts";
import { addField, columnsOf, inferField } from "./infer-field.ts";
import type { FieldChoice, InitOptions } from "./options.ts";
import type { Records } from "./records.ts";

export interface ChosenFields {
  fields: Fields;
  leftOut: { column: string; reason: string }[];
  /** Columns that were begun and not finished. */
  unfinished: string[];
}

export const NOT_CHOSEN = "you did not choose it";

const FILE_OR_LINK = /^https?:\/\/|\.(?:jpe?g|png|tiff?|webp|jp2|heic|pdf)$/i;

const PROGRESS = /^(?:done|checked|to ?do|in progress|erledigt|fertig|geprüft)$/i;

const isFilled = (value: Json | undefined): boolean => (value ?? "") !== "";

/** Reads `title, year:date`. */
export function fieldChoices(given: InitOptions["fields"] = []): FieldChoice[] {
  if (typeof given !== "string") return given;
  return given
    .split(/[,;]/)
    .filter((one) => one.trim() !== "")
    .map((one) => {
      const [name = "", type] = one.split(/:(?=[^:]*$)/).map((part) => part.trim());
      return { name, type: type || undefined };
    });
}

function chosenField({ name, type, description }: FieldChoice, inferred: Field = { type: "text" }): Field {
  const described = description ? { description } : {};
  if (type === undefined || type === inferred.type) return { ...inferred, ...described };
  const { data, error: fault } = fieldsDeclaration.safeParse({ field: type });
  if (data?.field) return { ...data.field, ...described };
  throw new InputError((fault?.issues ?? []).map(({ message }) => error(`Field "${name}": ${message}`)));
}

/** For a benchmark that has no truth yet. */
export function declaredFields(choices: FieldChoice[]): Fields {
  const fields: Fields = {};
  for (const choice of choices) {
    if (headerKey(choice.name) === "file")
      throw new InputError('The column "file" names the documents. Give the field another name.');
    addField(fields, plainName(choice.name), chosenField(choice));
  }
  return choices.length > 0 ? fields : { text: { type: "transcription" } };
}

function reasonToLeaveOut(heading: string, values: Json[]): string | undefined {
  const filled = values.filter(isFilled).map(String);
  if (heading === "") return "it has no heading";
  const isProgress = /^status$/i.test(heading) && filled.some((text) => PROGRESS.test(text));
  if (suggests(heading, "note") || isProgress) return "it looks like your own notes";
  if (suggests(heading, "container") && !values.some(Array.isArray))
    return "it says where the document is kept, which a model cannot see";
  if (filled.length > 0 && filled.every((text) => FILE_OR_LINK.test(text))) return "it names files or links";
  const counts = filled.length > 2 && filled.every((text, at) => Number(text) === Number(filled[0]) + at);
  return counts && Number(filled[0]) <= 1 && suggests(heading, "counter") ? "it numbers the rows" : undefined;
}

/** Whether a column is filled at the top and blank below, too neatly for its blanks to be the documents' own. */
function isUnfinished(filled: boolean[], columns: number): boolean {
  const [cells, reach] = [filled.filter(Boolean).length, filled.lastIndexOf(true) + 1];
  let chance = 1;
  for (let cell = 0; cell < cells; cell++) chance *= (reach - cell) / (filled.length - cell);
  return cells >= reach * 0.8 && chance < 0.05 / columns;
}

/** A spreadsheet counts dates in days since 1900, and saves these counts if the column loses its format. */
function refuseDayCounts(heading: string, values: Json[]): void {
  const counts = values.filter((value) => /^[1-9]\d{3,4}$/.test(String(value)) && Number(value) > 2200);
  if (!suggests(heading, "date") || counts.length * 2 <= values.filter(isFilled).length) return;
  throw new InputError(
    `"${heading}" holds numbers such as ${counts[0]}, which look like a spreadsheet's count of days. Format the column as dates and save again. If they are right, list your columns with --fields, and this one as "${heading}:text".`,
  );
}

/** Gives `dateOrder` to the dates that their column does not settle. */
async function settleDates(
  heading: string,
  field: Field,
  values: Json[],
  options: InitOptions,
): Promise<Field> {
  const open = settleTruth(field, values);
  if (!open.some(({ problem }) => problem) || !["date", "list", "rows", "object"].includes(field.type))
    return field;
  const ordered = settleTruth({ ...field, dateOrder: "dmy" }, values);
  const doubt = open.find(({ problem }, at) => problem && !ordered[at]?.problem)?.problem;
  if (doubt === undefined) return field;
  const question = `In "${heading}", ${doubt.replace(/ Give the field.*/s, "")}`;
  const dateOrder = options.dateOrder ?? (await options.askDateOrder?.(question));
  if (dateOrder) return { ...field, dateOrder };
  throw new InputError(`${question} Add --date-order dmy (day first) or --date-order mdy (month first).`);
}

function headingFor({ name }: FieldChoice, headings: string[]): string {
  const heading =
    headings.find((one) => one === name) ?? headings.find((one) => plainName(one) === plainName(name));
  if (heading !== undefined) return heading;
  throw new InputError(
    `The truth has no column "${name}".${didYouMean(name, headings) || ` It has: ${listed(headings, 20)}.`}`,
  );
}

/** The fields that the truth holds: those that the user chose, or all that look like answers. */
export async function chooseFields(
  { records, text, isSheet }: Records,
  options: InitOptions,
): Promise<ChosenFields> {
  const columns = columnsOf(records);
  // Keys such as page labels are answers themselves, and as fields they would be shown to the model.
  if (records.length > 2 && columns.size > 2 && [...columns.values()].every(({ length }) => length === 1)) {
    throw new InputError(
      `No two documents have the same key in their truth (${listed([...columns.keys()])}). Give them all the same keys, with what differs as values.`,
    );
  }
  const known = [...columns.keys(), ...(text ? ["text"] : [])];
  const choices = new Map(fieldChoices(options.fields).map((choice) => [headingFor(choice, known), choice]));
  const chosen: ChosenFields = { fields: {}, leftOut: [], unfinished: [] };
  const kept: string[] = [];
  if (text && !columns.has("text"))
    chosen.fields.text = chosenField(choices.get("text") ?? { name: "text" }, { type: text });
  for (const [heading, values] of columns) {
    const choice = choices.get(heading);
    const reason = choice ? undefined : choices.size > 0 ? NOT_CHOSEN : reasonToLeaveOut(heading, values);
    const inferred = inferField(heading, values);
    if (inferred && !reason) {
      if (!choice?.type) refuseDayCounts(heading, values);
      const field = choice ? chosenField(choice, inferred) : inferred;
      addField(chosen.fields, heading, await settleDates(heading, field, values, options), known);
      if (!field.empty?.includes("false")) kept.push(heading);
    } else if (choice) addField(chosen.fields, heading, { ...chosenField(choice), score: false }, known);
    else chosen.leftOut.push({ column: heading, reason: (inferred && reason) || "it is empty" });
  }
  const begun = records.filter((record) => kept.some((heading) => isFilled(record[heading])));
  chosen.unfinished = kept.filter(
    (heading) =>
      isSheet &&
      isUnfinished(
        begun.map((record) => isFilled(record[heading])),
        kept.length,
      ),
  );
  return chosen;
}
