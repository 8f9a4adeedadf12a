import type { Field } from "../../fields/field.ts";
import { isUnlabelled } from "../../fields/loose-values.ts";
import { obtain } from "../../support/collections.ts";
import { isObject, type Json } from "../../support/json.ts";
import { error, warning } from "../../support/problems.ts";
import { didYouMean } from "../../support/words.ts";
import { cellValue, type Table, type TableRow } from "../tables/table.ts";
import { reportCellFaults, type UsedColumn } from "./cell-faults.ts";
import type { TruthSource } from "./declaration.ts";
import type { Claim, Content, Entry, Loading } from "./entry.ts";
import { columnNamed, rowLookup, stepsOf } from "./lookup.ts";
import {
  fieldsOf,
  findField,
  isBlank,
  isRows,
  membersOfField,
  pathOf,
  patternOf,
  withoutUnmatched,
} from "./origins.ts";

/** Where a field is in a table: in one column, or member by member. Neither, if the file name gives it. */
export interface Placement {
  name: string;
  field: Field;
  column?: number;
  /** Whether the value is only a part of its cell. */
  isPart?: boolean;
  /** Those that the table lacks are `isMissing`. */
  members?: Placement[];
  isMissing?: boolean;
}

export interface Plan {
  placements: Placement[];
  /** Whether each row of the table is a row of a field. */
  hasRows: boolean;
  /** Whether a row says nothing about any field. */
  isBlank(row: TableRow): boolean;
}

export function columnsOf({ column, members = [] }: Placement): number[] {
  return column === undefined ? members.flatMap(columnsOf) : [column];
}

function usedBy({ column, field, members = [] }: Placement, isInRows: boolean): UsedColumn[] {
  if (column !== undefined) return [{ column, field, isInRows }];
  return members.flatMap((member) => usedBy(member, isInRows || isRows(field)));
}

function makePlan(loading: Loading, source: TruthSource, table: Table, itemColumn: number | undefined): Plan {
  const fields = fieldsOf(loading.fields, source.field);
  const place = (
    name: string,
    field: Field,
    prefix: string,
    isFree: (heading: string) => boolean,
  ): Placement => {
    const path = pathOf(name, field);
    if (path === undefined) return { name, field };
    const mayBeBare = field.from !== undefined || isFree(path);
    const column = columnNamed(table, prefix + path) ?? (mayBeBare ? columnNamed(table, path) : undefined);
    if (column !== undefined) return { name, field, column, isPart: patternOf(field) !== undefined };
    const members = Object.entries(membersOfField(field) ?? {}).map(([inner, member]) =>
      place(inner, member, `${prefix}${path}.`, isFree),
    );
    if (members.some((member) => columnsOf(member).length > 0)) return { name, field, members };
    const outer =
      field.from === undefined || stepsOf(path).length < 2
        ? undefined
        : columnNamed(table, stepsOf(path)[0] ?? "");
    return outer === undefined
      ? { name, field, isMissing: true }
      : { name, field, column: outer, isPart: true };
  };

  // A member may go by its bare name unless another field, or another's member, could mean that column too.
  const meanings = (heading: string): number =>
    fields.filter(([name, field]) => name === heading || Object.hasOwn(membersOfField(field) ?? {}, heading))
      .length;
  const placements = fields
    .map(([name, field]) => {
      const ownsRows =
        itemColumn === undefined && isRows(field) && fields.filter(([, other]) => isRows(other)).length === 1;
      return place(
        name,
        field,
        "",
        (heading) => ownsRows || (meanings(heading) <= 1 && columnNamed(table, heading) !== itemColumn),
      );
    })
    .filter(({ isMissing }) => !isMissing);

  const others = [...table.header.keys()].filter(
    (column) => column !== itemColumn && table.header[column] !== "",
  );
  const [only] = fields;
  if (placements.length === 0 && source.field !== undefined && only && others.length === 1)
    placements.push({ name: only[0], field: only[1], column: others[0] });

  const used = placements.flatMap(columnsOf).filter((column) => column !== itemColumn);
  const spare = table.header.filter((_, column) => column !== itemColumn && !used.includes(column));
  for (const { name, members = [] } of placements)
    for (const member of members.filter(({ isMissing, field }) => isMissing && field.score !== false)) {
      const message = `there is no column for "${name}.${member.name}", so it is not scored.${didYouMean(member.name, spare)}`;
      loading.problems.push(warning(message, { file: table.file, line: table.headerLine }));
    }
  const cells = placements.flatMap((placement) => usedBy(placement, itemColumn === undefined));
  reportCellFaults(
    loading,
    table,
    cells.filter(({ column }) => column !== itemColumn),
  );
  return {
    placements,
    hasRows: placements.some(({ field, members }) => members !== undefined && isRows(field)),
    isBlank: (row) => used.every((column) => row.cells[column] === ""),
  };
}

const plans = new WeakMap<Table, Plan>();

export function planOf(
  loading: Loading,
  source: TruthSource,
  table: Table,
  itemColumn: number | undefined,
): Plan {
  return obtain(plans, table, () => makePlan(loading, source, table, itemColumn));
}

function readPlaced(placement: Placement, table: Table, row: TableRow, fileName: string): Json {
  const { name, field, column, members } = placement;
  if (placement.isMissing) return "?";
  if (members) {
    return Object.fromEntries(
      members.map((member) => [member.name, readPlaced(member, table, row, fileName)]),
    );
  }
  const cell = column === undefined ? "" : cellValue(row, column);
  if (field.from === undefined && membersOfField(field) === undefined) return cell;
  const record = rowLookup(table, row);
  const isInCell =
    placement.isPart &&
    columnNamed(table, pathOf(name, field) ?? "") === undefined &&
    patternOf(field) === undefined;
  return (
    findField(name, field, isInCell ? record : () => ({ value: cell }), { record, fileName })?.value ?? ""
  );
}

/** The values that one item's rows give. */
export function tableClaims(
  loading: Loading,
  entry: Entry,
  { table, rows, itemColumn }: Extract<Content, { kind: "table" }>,
  fileName: string,
): [string, Claim][] {
  const plan = planOf(loading, entry.source, table, itemColumn);
  const isOwnTable = itemColumn === undefined;
  if (!isOwnTable && rows.every(plan.isBlank)) return [];
  return plan.placements.flatMap((placement): [string, Claim][] => {
    const { name, field } = placement;
    const read = (row: TableRow): Json => readPlaced(placement, table, row, fileName);
    const [first] = rows;
    const isRowByRow = placement.members !== undefined && isRows(field);
    if (first && rows.length === 1 && !isRowByRow && !(isOwnTable && field.type === "list"))
      return [[name, { value: read(first), entry }]];

    const columns = columnsOf(placement);
    const filled = rows.filter((row) => columns.some((column) => row.cells[column] !== ""));
    const values = filled.map(read);
    if (isRowByRow) {
      const isOpen =
        values.length > 0 && values.every((row) => isObject(row) && Object.values(row).every(isUnlabelled));
      return [[name, { value: isOpen ? "?" : values.length === 0 && !isOwnTable ? "" : values, entry }]];
    }
    if (first === undefined) return [];
    const distinct = [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
    const isList = field.type === "list" && (distinct.length > 1 || (isOwnTable && rows.length > 1));
    if (isList) {
      const members = distinct.filter((value) => !isBlank(value));
      const value = patternOf(field) === undefined ? members : withoutUnmatched(members);
      return [[name, { value, entry, isDerived: true }]];
    }
    if (!isOwnTable && distinct.length > 1) {
      const line =
        filled[values.findIndex((value) => JSON.stringify(value) !== JSON.stringify(values[0]))]?.line;
      const message = `"${name}" of "${entry.name}" differs from line ${filled[0]?.line}. Make the rows agree, or fill it in only once.`;
      loading.problems.push(error(message, { file: table.file, line }));
    }
    const value = isOwnTable ? read(first) : (values[0] ?? "");
    return [[name, { value, entry, isDerived: isOwnTable && rows.length > 1 }]];
  });
}
