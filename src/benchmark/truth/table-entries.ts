import { error, InputError, warning } from "../../support/problems.ts";
import { didYouMean, listed } from "../../support/words.ts";
import { findItemColumn } from "../tables/item-column.ts";
import type { Table } from "../tables/table.ts";
import { isTotalLabel, TOTAL_LEFT_OUT, totalsOf } from "../tables/totals.ts";
import { isUnitsRow } from "../tables/units.ts";
import type { TruthSource } from "./declaration.ts";
import type { Entry, Loading } from "./entry.ts";
import { columnNamed } from "./lookup.ts";
import { planOf } from "./table-values.ts";

export function itemColumnOf(loading: Loading, source: TruthSource, table: Table): number | undefined {
  if (source.column === undefined) return findItemColumn(table, (name) => loading.match(name)[0]?.item);
  const column = columnNamed(table, source.column);
  if (column !== undefined) return column;
  const hint = didYouMean(source.column, table.header);
  throw new InputError(
    `there is no column "${source.column}". The columns are ${listed(table.header, 12)}.${hint}`,
    {
      file: table.file,
      line: table.headerLine,
    },
  );
}

/** A table of all items. Where its rows fill a `rows` field, an item may have many. */
export function tableEntries(loading: Loading, source: TruthSource, table: Table): Entry[] {
  const { file } = table;
  const itemColumn = itemColumnOf(loading, source, table);
  if (itemColumn === undefined) {
    const message = `no column names the documents (the columns are ${listed(table.header, 12)}). Add a column "file" with each document's file name.`;
    throw new InputError(message, { file, line: table.headerLine });
  }
  loading.collections.push({ kind: "table", source, file, table, itemColumn });
  const plan = planOf(loading, source, table, itemColumn);
  const entries: Entry[] = [];
  const gathered = new Map<string, Table["rows"]>();
  const totals = totalsOf(table.rows, ({ cells }) => {
    const own = cells[itemColumn];
    // Without a name, a row of a `rows` field belongs to the document above it.
    return own
      ? isTotalLabel(own) && loading.match(own).length === 0
      : !plan.hasRows && cells.some(isTotalLabel);
  });
  let name = "";
  for (const row of table.rows) {
    const { line } = row;
    // People write a name once above its rows, or merge its cells.
    name = row.cells[itemColumn] || (plan.hasRows ? name : "");
    const matches = name === "" ? [] : loading.match(name);
    const [match] = matches;
    if (match === undefined && plan.isBlank(row)) continue;
    if (totals.has(row)) {
      loading.problems.push(warning(TOTAL_LEFT_OUT, { file, line }));
    } else if (!match && isUnitsRow(table, row, itemColumn) && (name === "" || source.unmatched !== "skip")) {
      const message = `this row names no document, and looks like units under the headings. Remove it, and give a unit in its field's description.`;
      loading.problems.push(error(message, { file, line }));
    } else if (name === "") {
      loading.problems.push(
        error(`this row names no document. Fill in its "${table.header[itemColumn]}", or remove it.`, {
          file,
          line,
        }),
      );
    } else {
      const key = plan.hasRows
        ? match && matches.length === 1
          ? `${match.page}/${match.item.id}`
          : name
        : undefined;
      const earlier = key === undefined ? undefined : gathered.get(key);
      const rows = earlier ?? [];
      rows.push(row);
      if (key !== undefined) gathered.set(key, rows);
      if (!earlier)
        entries.push({
          name,
          matches,
          source,
          file,
          line,
          isOwnFile: false,
          content: { kind: "table", table, rows, itemColumn },
        });
    }
  }
  return entries;
}
