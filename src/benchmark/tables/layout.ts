import { error, InputError } from "../../support/problems.ts";
import { checkTableSize, headerKey, type Table, type TableRow } from "./table.ts";

/** The header is looked for among this many filled rows. */
export const TOP_ROWS = 60;

const filled = (row: TableRow): number => row.cells.filter(Boolean).length;

export function knownHeadings(row: TableRow, known: Set<string>): number {
  return new Set(row.cells.map(headerKey).filter((key) => known.has(key))).size;
}

function isTitle(row: TableRow, below: TableRow[]): boolean {
  const size = filled(row);
  const first = row.cells.find(Boolean) ?? "";
  if (/^(?:#\s*\p{L}|\/\/)/u.test(first) && row.cells.length !== below.at(-1)?.cells.length) return true;
  const widerAt = below.findIndex((other) => filled(other) > size);
  const wider = below[widerAt];
  if (wider === undefined) return false;
  const isApart = wider.line - (below[widerAt - 1] ?? row).line > 1;
  const mostAreWider = below.filter((other) => filled(other) > size).length * 2 > below.length;
  return size === 1 || (mostAreWider && (isApart || first.endsWith(":") || size * 2 <= filled(wider)));
}

/** The row with the most known headings or, failing that, the first that is not a title. */
export function findHeader(rows: TableRow[], known: Set<string>): number {
  const top = rows.slice(0, TOP_ROWS);
  const untitled = top.findIndex((row, at) => !isTitle(row, top.slice(at + 1)));
  const hits = top.map((row) => knownHeadings(row, known));
  const most = Math.max(0, ...hits);
  // One known word may as well be a title or a value.
  if (most > 1) return hits.indexOf(most);
  const isOnlyColumn = most === 1 && hits[untitled] === 0 && hits.indexOf(1) < untitled;
  return isOnlyColumn ? hits.indexOf(1) : Math.max(0, untitled);
}

/** Where the remarks begin: lone cells at the end, set off from a table that has no other gaps. */
function notesStart(rows: TableRow[]): number {
  const isLone = (row: TableRow): boolean => filled(row) === 1 && row.cells[0] !== "";
  const lastLine = (row: TableRow): number => row.line + row.cells.join("").split("\n").length - 1;
  const tail = rows.findLastIndex((row) => !isLone(row)) + 1;
  if (tail === 0 || tail === rows.length) return rows.length;
  const gap = rows.findIndex((row, at) => at > 0 && row.line > lastLine(rows[at - 1] ?? row) + 1);
  return gap >= tail ? gap : rows.length;
}

function refuseOverlong(file: string, header: TableRow, body: TableRow[], separator: string): void {
  const width = header.cells.length;
  const overlong = body.filter(({ cells }) => cells.length > width && cells.slice(width).some(Boolean));
  if (overlong.length === 0) return;
  const mark = separator === "\t" ? "a tab" : `"${separator}"`;
  const remedy = `Put quotation marks around a value that has ${mark} in it, or add the missing heading.`;
  throw new InputError(
    overlong
      .slice(0, 20)
      .map(({ cells, line }) =>
        error(
          `this row has ${cells.length} cells, but the header on line ${header.line} has ${width}. ${remedy}`,
          { file, line },
        ),
      ),
  );
}

/**
 * Joins a header of two rows, where "Author" spans "Last" and "First", into "Author Last" and "Author First".
 * Undefined if `lower` is no part of the header: it must have words under each span, and nothing new elsewhere.
 */
function joinedHeader(upper: TableRow, lower: TableRow | undefined): TableRow | undefined {
  if (lower === undefined || lower.cells.some((cell) => /^\P{L}+$/u.test(cell))) return undefined;
  const width = Math.max(upper.cells.length, lower.cells.length);
  const continues = (column: number): boolean => !upper.cells[column] && Boolean(lower.cells[column]);
  const cells: string[] = [];
  let [span, spans, singles] = ["", 0, 0];
  for (let column = 0; column < width; column++) {
    const [above = "", below = ""] = [upper.cells[column], lower.cells[column]];
    if (!continues(column)) span = below && continues(column + 1) ? above : "";
    if (span) spans++;
    else if (below && below !== above) return undefined;
    else if (above) singles++;
    cells.push(span ? `${span} ${below}` : above);
  }
  return spans > 0 && singles > 0 ? { line: lower.line, cells } : undefined;
}

/** Finds the table among a sheet's filled rows. */
export function layOut(
  origin: Pick<Table, "file" | "separator" | "sheet">,
  all: TableRow[],
  known: Set<string>,
): Table {
  const { file, separator } = origin;
  const at = findHeader(all, known);
  const upper = all[at];
  if (upper === undefined)
    throw new InputError("the table is empty. Give it a row of headings, with the values below.", { file });
  const joined = joinedHeader(upper, all[at + 1]);
  const header = joined ?? upper;
  const isHeaderAgain = ({ cells }: TableRow): boolean =>
    header.cells.length > 1 && header.cells.every((heading, column) => heading === cells[column]);
  const body = all.slice(at + (joined ? 2 : 1)).filter((row) => !isHeaderAgain(row));
  const notes = body.splice(notesStart(body));
  if (separator !== undefined) refuseOverlong(file, header, body, separator);

  const used: boolean[] = [];
  for (const { cells } of [header, ...body])
    for (let column = 0; column < cells.length; column++) used[column] ||= Boolean(cells[column]);
  const positions = [...used.keys()].filter((column) => used[column]);
  checkTableSize(file, { columns: positions.length, cells: positions.length * body.length });
  const compact = (row: TableRow): TableRow => ({
    line: row.line,
    cells: positions.map((column) => row.cells[column] ?? ""),
    ...(row.numbers && { numbers: positions.map((column) => row.numbers?.[column]) }),
  });
  return {
    ...origin,
    header: compact(header).cells,
    headerLine: header.line,
    positions,
    rows: body.map(compact),
    notes,
  };
}
