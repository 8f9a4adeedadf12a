import { type LastLook, replaceFile } from "./replace-file.ts";
import type { Cell, OutputTable } from "./table.ts";

const CHARACTERS_AT_A_TIME = 2 ** 18;

/** Streams a line for each value to `file`, and returns their number. `lineOf` supplies the line's end. */
export async function writeLines<T>(
  file: string,
  values: Iterable<T> | AsyncIterable<T>,
  lineOf: (value: T) => string,
  lastLook?: LastLook,
): Promise<number> {
  let total = 0;
  async function* chunks(): AsyncIterable<string> {
    let waiting = "";
    for await (const value of values) {
      total++;
      waiting += lineOf(value);
      if (waiting.length < CHARACTERS_AT_A_TIME) continue;
      yield waiting;
      waiting = "";
    }
    yield waiting;
  }
  await replaceFile(file, chunks(), lastLook);
  return total;
}

/** Streams a table to `file` as one object a line, and returns its number of rows. */
export function writeJsonl(
  file: string,
  { columns, rows }: OutputTable,
  lastLook?: LastLook,
): Promise<number> {
  const lineOf = (row: readonly Cell[]): string =>
    `${JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, row[at] ?? null])))}\n`;
  return writeLines(file, rows, lineOf, lastLook);
}
