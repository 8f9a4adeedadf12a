import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { isObject, type Json, type JsonObject } from "../support/json.ts";
import { InputError, type Place, type Problem, warning } from "../support/problems.ts";
import { decodeText, readBytes } from "../support/text-file.ts";
import { expectBytes } from "../support/v8-flags.ts";
import { rowAsObject, TABLE_LIMITS } from "./tables/table.ts";
import { isBareTotal, TOTAL_LEFT_OUT, totalsOf } from "./tables/totals.ts";
import { parseJsonValue } from "./truth/json-file.ts";

export interface FiledRecord {
  value: Json;
  /** Counted from 1. */
  number: number;
  place: Place;
  isRow?: boolean;
}

const JSON_EXTENSIONS = [".json", ".jsonl", ".ndjson"];
/** A catalogue number this long would lose its last digits in `JSON.parse`. */
const LONG_NUMBER = /[:,[]\s*\d{16,}\s*[,\]}]/;

function parseJson(file: string, text: string, line: number): Json {
  try {
    if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  } catch {
    // The slower parser allows comments and trailing commas, and says where a fault is.
  }
  return parseJsonValue(file, text, line);
}

/** Line by line, since a large file decoded at once takes several times its size. */
function* linesOf(file: string, utf8: Buffer): Generator<FiledRecord> {
  const lineEnd = utf8.includes("\n") ? 10 : 13;
  let number = 0;
  for (let start = 0, line = 1; start < utf8.length; line++) {
    const end = utf8.indexOf(lineEnd, start) + 1 || utf8.length;
    const text = utf8.toString("utf8", start, end).trim();
    if (text !== "") yield { value: parseJson(file, text, line), number: ++number, place: { file, line } };
    start = end;
  }
}

/** The records of a JSON array, of an object that wraps one, or of JSON Lines. */
function jsonRecords(file: string, bytes: Buffer): Iterable<FiledRecord> {
  const utf8 = isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes));
  // Either kind gets saved under the other's extension.
  const start = utf8.toString("utf8", 0, 2 ** 16);
  const isNamedLines = extname(file).toLowerCase() !== ".json" && /^\s*\{ *"/.test(start);
  if (isNamedLines || /^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(start)) return linesOf(file, utf8);
  const whole = parseJson(file, decodeText(bytes), 1);
  const [only, another] = isObject(whole) ? Object.values(whole) : [whole];
  const list = isObject(whole) && Array.isArray(whole.items) ? whole.items : another === undefined && only;
  return (Array.isArray(list) ? list : [whole]).map((value, index) => ({
    value,
    number: index + 1,
    place: { file },
  }));
}

/** The records of a JSON, JSON Lines, CSV or Excel file. `headings` help to find a table's header. */
export async function readRecords(
  file: string,
  headings: string[] = [],
  problems: Problem[] = [],
): Promise<Iterable<FiledRecord>> {
  const bytes = readBytes(file);
  if (bytes.length > TABLE_LIMITS.bytes)
    throw new InputError(`the file is larger than ${TABLE_LIMITS.bytes / 1e6} MB. Split it.`, { file });
  expectBytes(bytes.length);
  if (JSON_EXTENSIONS.includes(extname(file).toLowerCase())) return jsonRecords(file, bytes);
  const { readTable } = await import("./tables/read-table.ts");
  const table = await readTable(file, { bytes, headings });
  const totals = totalsOf(table.rows, isBareTotal);
  for (const { line } of totals) problems.push(warning(TOTAL_LEFT_OUT, { file, line }));
  return table.rows
    .filter((row) => !totals.has(row))
    .map((row, index) => ({
      value: rowAsObject(table, row),
      number: index + 1,
      place: { file, line: row.line },
      isRow: true,
    }));
}

export function malformed({ number, place }: FiledRecord, message: string): InputError {
  return new InputError(`record ${number} ${message}`, place);
}

export function membersOfRecord(record: FiledRecord): JsonObject {
  if (isObject(record.value)) return record.value;
  throw malformed(record, 'is not an object. Write it as { "id": ..., ... }.');
}
