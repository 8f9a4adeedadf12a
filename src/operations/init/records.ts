import { rowAsObject, type Table, type TableRow } from "../../benchmark/tables/table.ts";
import type { Entry } from "../../benchmark/truth/entry.ts";
import type { Gathered } from "../../benchmark/truth/gather.ts";
import { groupBy, obtain } from "../../support/collections.ts";
import { isObject, type Json, type JsonObject } from "../../support/json.ts";

/** The truth as records of values by heading, before any field is known. */
export interface Records {
  records: JsonObject[];
  /** The heading of the column that names the documents. */
  itemColumn?: string;
  /** The key under which JSON records have their values. */
  root?: string;
  /** Set if the truth of some documents is a whole text. */
  text?: "transcription" | "xml";
  /** Whether the records are a sheet's rows, in its order. */
  isSheet: boolean;
}

const WRAPPERS = /^(?:response_?text|ground_?truth|truth|gt|data|values|fields|answer|result|labels?)$/i;
/** If fewer documents than this have several rows, those are slips and not a table each. */
const LEAST_SHARE_WITH_ROWS = 0.3;

export function entriesIn({ matched }: Gathered): Entry[] {
  return [...matched.values()].flatMap(({ entries }) => entries);
}

/** Columns that never change within a document are its own values, and the others its rows. */
function withRows(groups: JsonObject[][]): JsonObject[] {
  const varying = new Set<string>();
  for (const [first = {}, ...others] of groups)
    for (const row of others)
      for (const [heading, value] of Object.entries(row))
        if (value !== "" && value !== first[heading]) varying.add(heading);
  const part = (row: JsonObject, isVarying: boolean): JsonObject =>
    Object.fromEntries(Object.entries(row).filter(([heading]) => varying.has(heading) === isVarying));
  return groups.map((rows) => ({
    ...part(rows[0] ?? {}, false),
    ...(varying.size > 0 && { rows: rows.map((row) => part(row, true)) }),
  }));
}

function sheetRecords({ loading }: Gathered, table: Table, itemColumn: number): JsonObject[] {
  const recordOf = (row: TableRow): JsonObject =>
    Object.fromEntries(
      Object.entries(rowAsObject(table, row)).filter(([heading]) => heading !== table.header[itemColumn]),
    );
  const groups = new Map<string, TableRow[]>();
  let name = "";
  for (const row of table.rows) {
    name = row.cells[itemColumn] || name;
    const [match] = loading.match(name);
    if (match) obtain(groups, `${match.page}/${match.item.id}`, () => []).push(row);
  }
  const all = [...groups.values()];
  const several = all.filter(({ length }) => length > 1);
  const hasRows =
    several.length >= all.length * LEAST_SHARE_WITH_ROWS &&
    (several.length > 1 || several.some(({ length }) => length > 2));
  return withRows(all.map((rows) => (hasRows ? rows : rows.slice(0, 1)).map(recordOf)));
}

function rootOf(records: Json[]): string | undefined {
  const keys = records.filter(isObject).flatMap((record) => {
    const inner = Object.keys(record).filter((key) => isObject(record[key]));
    return Object.keys(record).length === 1 ? inner : inner.filter((key) => WRAPPERS.test(key));
  });
  return [...groupBy(keys, (key) => key)].find(([, { length }]) => length * 2 > records.length)?.[0];
}

function jsonRecords(given: Json[], root: string | undefined, itemKey: string | undefined): JsonObject[] {
  return given.map((whole) => {
    const record = root !== undefined && isObject(whole) ? (whole[root] ?? whole) : whole;
    if (Array.isArray(record)) return { [record.some(isObject) ? "rows" : "values"]: record };
    if (!isObject(record)) return { value: record };
    return Object.fromEntries(Object.entries(record).filter(([key]) => key !== itemKey && key !== "$schema"));
  });
}

export function recordsOf(gathered: Gathered): Records {
  const entries = entriesIn(gathered);
  const { collections } = gathered.loading;
  const [itemColumn] = collections.map((one) =>
    one.kind === "table" ? one.table.header[one.itemColumn] : one.key,
  );
  const sheets = collections.flatMap((one) =>
    one.kind === "table" ? sheetRecords(gathered, one.table, one.itemColumn) : [],
  );
  const ownTables = entries.flatMap(({ content }) =>
    content.kind === "table" && content.itemColumn === undefined
      ? [content.rows.map((row) => rowAsObject(content.table, row))]
      : [],
  );
  const json = entries.flatMap(({ content }) => (content.kind === "json" ? [content.record] : []));
  const root = rootOf(json);
  const texts = entries.flatMap(({ content, file }) =>
    content.kind === "text" ? [!content.isXml && /\.xml$/i.test(file)] : [],
  );
  return {
    records: [...sheets, ...withRows(ownTables), ...jsonRecords(json, root, itemColumn)],
    itemColumn,
    root,
    text: texts.length === 0 ? undefined : texts.every(Boolean) ? "xml" : "transcription",
    isSheet: sheets.length > 0,
  };
}
