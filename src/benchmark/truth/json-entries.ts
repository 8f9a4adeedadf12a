import { findNodeAtLocation, type Node } from "jsonc-parser";
import { isObject, type Json, type JsonObject } from "../../support/json.ts";
import { collecting, error, InputError } from "../../support/problems.ts";
import { LINE_BREAK } from "../tables/csv.ts";
import { findItemColumn } from "../tables/item-column.ts";
import { headerKey } from "../tables/table.ts";
import type { TruthSource } from "./declaration.ts";
import type { Content, Entry, Loading } from "./entry.ts";
import {
  type JsonPath,
  lineCounter,
  membersOf,
  parseJsonTree,
  parseJsonValue,
  valueOfNode,
} from "./json-file.ts";
import { findIn } from "./lookup.ts";

type JsonContent = Extract<Content, { kind: "json" }>;
type Listed = { line: number; content: JsonContent };

async function parseLines(loading: Loading, file: string, text: string): Promise<Listed[]> {
  const records: Listed[] = [];
  const faultsBefore = loading.problems.length;
  for (const [at, line] of text.split(LINE_BREAK).entries()) {
    if (/^\s*(?:$|#|\/\/)/.test(line)) continue;
    const record = await collecting(loading.problems, () => parseJsonValue(file, line, at + 1));
    if (record !== undefined)
      records.push({ line: at + 1, content: { kind: "json", record, path: [], isLine: true } });
    else if (loading.problems.length - faultsBefore >= 10) break;
  }
  return records;
}

/** A file about one item. */
export async function jsonContent(
  loading: Loading,
  file: string,
  text: string,
  isLines: boolean,
): Promise<JsonContent> {
  if (isLines) {
    const records = (await parseLines(loading, file, text)).map(({ content }) => content.record);
    return { kind: "json", record: records, path: [] };
  }
  const lineOf = (path: JsonPath): number | undefined => {
    const node = findNodeAtLocation(parseJsonTree(file, text), path);
    return node && lineCounter(text)(node.offset);
  };
  return { kind: "json", record: text.trim() === "" ? {} : parseJsonValue(file, text), path: [], lineOf };
}

function nameIn(record: Json, key: string): string {
  const value = findIn(record, key)?.value;
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function itemKey(loading: Loading, source: TruthSource, file: string, records: Listed[]): string {
  if (source.column !== undefined) return source.column;
  const sample = records
    .slice(0, 2000)
    .map(({ content }) => content.record)
    .filter(isObject);
  const header = [...new Set(sample.flatMap((record: JsonObject) => Object.keys(record)))].slice(0, 200);
  const rows = sample.map((record) => ({ line: 0, cells: header.map((key) => nameIn(record, key)) }));
  const key = header[findItemColumn({ header, rows }, (name) => loading.match(name)[0]?.item) ?? -1];
  if (key !== undefined || records.length === 0) return key ?? "file";
  throw new InputError(
    'no key names the documents. Give each record a "file" with the name of its document.',
    { file },
  );
}

function named(
  loading: Loading,
  source: TruthSource,
  file: string,
  name: string,
  { line, content }: Listed,
): Entry[] {
  if (name !== "")
    return [{ name, matches: loading.match(name), source, file, line, isOwnFile: false, content }];
  loading.problems.push(
    error("this record does not name its document. Add the name, as the others have it.", { file, line }),
  );
  return [];
}

export async function jsonLinesEntries(
  loading: Loading,
  source: TruthSource,
  file: string,
  text: string,
): Promise<Entry[]> {
  const records = await parseLines(loading, file, text);
  const key = itemKey(loading, source, file, records);
  loading.collections.push({ kind: "lines", source, file, key });
  return records.flatMap((listed) =>
    named(loading, source, file, nameIn(listed.content.record, key), listed),
  );
}

/** Looks through a wrapper such as `{ "version": 2, "items": [...] }`. */
function recordsIn(loading: Loading, source: TruthSource, top: Node): { node: Node; path: JsonPath } {
  const members = membersOf(top);
  const namesItems = (node: Node): boolean =>
    membersOf(node).some(({ key }) => loading.match(key).length > 0);
  const holdsRecords = ({ value }: { value: Node }): boolean =>
    value.type === "array" ? value.children?.[0]?.type === "object" : namesItems(value);
  const inner = namesItems(top) ? [] : members.filter(holdsRecords);
  const wrapper =
    members.find(({ key }) => source.root !== undefined && headerKey(key) === headerKey(source.root)) ??
    (inner.length === 1 && loading.items.length > 0 ? inner[0] : undefined);
  return wrapper ? { node: wrapper.value, path: [wrapper.key] } : { node: top, path: [] };
}

/** A file of all items: a list of records, or an object keyed by item. */
export function jsonEntries(loading: Loading, source: TruthSource, file: string, text: string): Entry[] {
  const { node, path } = recordsIn(loading, source, parseJsonTree(file, text));
  const lineAt = lineCounter(text);
  const listed = (child: Node, step: string | number): Listed => ({
    line: lineAt(child.offset),
    content: { kind: "json", record: valueOfNode(child, file, text), path: [...path, step] },
  });
  if (node.type === "object" && source.column === undefined) {
    loading.collections.push({ kind: "json", source, file, path });
    return membersOf(node)
      .filter(({ key }) => key !== "$schema")
      .flatMap(({ key, value }) => named(loading, source, file, key, listed(value, key)));
  }
  if (node.children === undefined)
    throw new InputError("this is a single value. Make it a list of records, one for each document.", {
      file,
    });
  const records =
    node.type === "array"
      ? node.children.map(listed)
      : membersOf(node).map(({ key, value }) => listed(value, key));
  const key = itemKey(loading, source, file, records);
  loading.collections.push({ kind: "json", source, file, path, key });
  return records.flatMap((one) => named(loading, source, file, nameIn(one.content.record, key), one));
}
