import { resolve } from "node:path";
import type { Field } from "../../fields/field.ts";
import type { Json } from "../../support/json.ts";
import { parseJson } from "../../support/json.ts";
import { error, InputError, warning } from "../../support/problems.ts";
import { didYouMean } from "../../support/words.ts";
import { readTable } from "../tables/read-table.ts";
import { headerKey, type Table } from "../tables/table.ts";
import type { Loading } from "./entry.ts";
import { columnNamed } from "./lookup.ts";

export const CORRECTIONS = "corrections.csv";

export const CORRECTION_HEADINGS = ["item", "field", "value", "was"];

export interface Correction {
  item: string;
  field: string;
  /** `?` is unlabelled. */
  value: Json;
  /** The cell for what the truth said when it was corrected, if the file has that column. */
  was: string | undefined;
  line: number;
}

/** What a spreadsheet would run. */
export const FORMULA = /^(?:[=+@]|-(?![\d.,]*$))/;

/** A cell that no spreadsheet runs. Text that would not come back as it went in is written as JSON. */
export function correctionCell(value: Json): string {
  if (typeof value !== "string") return value === null ? "" : JSON.stringify(value);
  return FORMULA.test(value) || /^["\s]|\s$/.test(value) ? JSON.stringify(value) : value;
}

export function readCell(cell: string, field?: Field): Json {
  if (field?.type === "number" && /^-?\d+(?:\.\d+)?$/.test(cell) && String(Number(cell)) === cell)
    return Number(cell);
  return (cell.startsWith('"') ? parseJson(cell) : undefined) ?? cell;
}

export async function readCorrections(
  loading: Loading,
): Promise<{ table: Table; corrections: Correction[] }> {
  const file = resolve(loading.folder, CORRECTIONS);
  const table = await readTable(file, { bytes: loading.read(file), headings: CORRECTION_HEADINGS });
  const [items, fields, values, olds] = CORRECTION_HEADINGS.map((heading) => columnNamed(table, heading));
  if (items === undefined || fields === undefined || values === undefined)
    throw new InputError(
      "corrections need the columns item, field and value. Add them, or give this file another name.",
      { file, line: table.headerLine },
    );
  const names = Object.keys(loading.fields);
  const corrections = table.rows.flatMap(({ cells, line }): Correction[] => {
    const [name, typed] = [String(readCell(cells[items] ?? "")), String(readCell(cells[fields] ?? ""))];
    const [match, another] = loading.match(name);
    const field = names.includes(typed)
      ? typed
      : names.find((known) => headerKey(known) === headerKey(typed));
    if (match && !another && field !== undefined) {
      const value = readCell(cells[values] ?? "", loading.fields[field]);
      return [{ item: match.item.id, field, value, was: olds === undefined ? undefined : cells[olds], line }];
    }
    loading.problems.push(
      another
        ? error(`"${name}" could be several documents. Write its folder too.`, { file, line })
        : warning(
            `this correction is not used: there is no ${match ? `field "${typed}".${didYouMean(typed, names)}` : `document "${name}".`}`,
            { file, line },
          ),
    );
    return [];
  });
  return { table, corrections };
}
