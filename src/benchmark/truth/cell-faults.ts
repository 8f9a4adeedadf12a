import type { Field } from "../../fields/field.ts";
import { error } from "../../support/problems.ts";
import type { Table } from "../tables/table.ts";
import type { Loading } from "./entry.ts";

const ERROR_CELL =
  /^#(?:DIV\/0!|N\/A|NV|NAME\?|NULL!|NUM!|ZAHL!|REF!|BEZUG!|VALUE!|WERT!|VALEUR!|SPILL!|#{4,})$/;
/** How Excel saves an ISBN or a barcode, having rounded it. */
const ROUNDED_CODE = /^\d[.,]\d+E\+[1-9]\d$/;
const REMINDER = /^(?:TODO|todo|TBD|tbd)$/;
const DITTO = /^(?:["〃”„]|''|ditt?o\.?|dto\.?)$/i;

export interface UsedColumn {
  column: number;
  field?: Field;
  /** In a document's own rows, a ditto mark or TBD may be what the page shows. */
  isInRows?: boolean;
}

function faultOf(cell: string, { field, isInRows }: UsedColumn): string | undefined {
  if (ERROR_CELL.test(cell))
    return `the spreadsheet error ${cell}. Put in the value, or ? if it is not known.`;
  if (field === undefined || field.empty?.includes(cell) || field.optional?.includes(cell)) return undefined;
  if (field.type !== "number" && ROUNDED_CODE.test(cell))
    return `${cell}, which a spreadsheet has rounded. Format the column as text, and type the value again.`;
  if (isInRows) return undefined;
  if (REMINDER.test(cell)) return `${cell}. Put in the value, or ? if it is not filled in yet.`;
  if (DITTO.test(cell))
    return `the ditto mark ${cell}, but a model sees each document alone. Write the value out.`;
  return undefined;
}

/** Cells that no model could match, because they are not the value that their author meant. */
export function reportCellFaults(loading: Loading, { file, header, rows }: Table, used: UsedColumn[]): void {
  for (const { cells, line } of rows)
    for (const one of used) {
      const fault = faultOf(cells[one.column] ?? "", one);
      if (fault) loading.problems.push(error(`"${header[one.column]}" holds ${fault}`, { file, line }));
    }
}
