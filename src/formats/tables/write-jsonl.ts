import { type LastLook, replaceFile } from "./replace-file.ts";
import type { OutputTable } from "./table.ts";

const CHARACTERS_AT_A_TIME = 2 ** 16;

/** Streams a table to `file` as one object a line, and returns its number of rows. */
export async function writeJsonl(
  file: string,
  { columns, rows }: OutputTable,
  lastLook?: LastLook,
): Promise<number> {
  let total = 0;
  async function* chunks(): AsyncIterable<string> {
    let waiting = "";
    for await (const row of rows) {
      total++;
      waiting += `${JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, row[at] ?? null])))}\n`;
      if (waiting.length < CHARACTERS_AT_A_TIME) continue;
      yield waiting;
      waiting = "";
    }
    yield waiting;
  }
  await replaceFile(file, chunks(), lastLook);
  return total;
}
