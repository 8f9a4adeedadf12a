import { isUtf8 } from "node:buffer";
import { findNodeAtLocation } from "jsonc-parser";
import type { Json } from "../../support/json.ts";
import { decodeText } from "../../support/text-file.ts";
import { startOfLine, writtenCells } from "../tables/csv.ts";
import type { Table } from "../tables/table.ts";
import { type JsonPath, parseJsonTree } from "./json-file.ts";

/** `text` in the encoding of `original`, with its mark. What Windows-1252 lacks becomes `?`. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const mark = original.toString("hex", 0, 3);
  if (mark.startsWith("fffe")) return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (mark.startsWith("feff")) return Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  if (mark === "efbbbf") return Buffer.from(`\uFEFF${text}`);
  if (isUtf8(original)) return Buffer.from(text);
  const alphabet = decodeText(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const bytes = new Map([...alphabet].map((character, byte) => [character, byte]));
  return Buffer.from(Array.from(text, (character) => bytes.get(character) ?? 0x3f));
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function csvCell(cell: string, separator: string, isQuoted = false): string {
  return isQuoted || cell.includes(separator) || /["\r\n]/.test(cell)
    ? `"${cell.replaceAll('"', '""')}"`
    : cell;
}

function rowAt(
  text: string,
  { separator = "," }: Table,
  line: number,
): { written: string[]; start: number; end: number; next: number } {
  const start = startOfLine(text, line);
  const written = writtenCells(text, start, separator);
  const end = start + written.join(separator).length;
  return { written, start, end, next: end + (text.startsWith("\r\n", end) ? 2 : 1) };
}

function joinCells(table: Table, written: string[], cells: Map<number, string>, quotesAll: boolean): string {
  const { separator = ",", positions } = table;
  const all = [...written];
  // Quotes that a value needed say nothing about the file's habit.
  const quotesByHabit = written.some((cell) => /^\s*"[^"\r\n]*"\s*$/.test(cell) && !cell.includes(separator));
  for (const [column, cell] of cells) {
    const at = positions[column] ?? column;
    all[at] = csvCell(cell, separator, quotesAll || (quotesByHabit && /^\s*"/.test(all[at] ?? "")));
  }
  return all.join(separator);
}

/** Sets cells, by column, of the row that starts on `line`. */
export function setCells(text: string, table: Table, line: number, cells: Map<number, string>): string {
  const { written, start, end } = rowAt(text, table, line);
  return text.slice(0, start) + joinCells(table, written, cells, false) + text.slice(end);
}

export function removeRow(text: string, table: Table, line: number): string {
  const { start, next } = rowAt(text, table, line);
  return text.slice(0, start) + text.slice(next);
}

/** Adds a row below the last, above any notes. */
export function addRow(text: string, table: Table, cells: Map<number, string>): string {
  const { written, end } = rowAt(text, table, table.rows.at(-1)?.line ?? table.headerLine);
  const quotesAll = written.every((cell) => cell.startsWith('"'));
  const row = joinCells(
    table,
    written.map(() => (quotesAll ? '""' : "")),
    cells,
    quotesAll,
  );
  return text.slice(0, end) + lineEndOf(text) + row + text.slice(end);
}

/** Sets, adds or (given undefined) removes the value at `path`, and moves nothing else. */
export function setJson(
  file: string,
  text: string,
  path: JsonPath,
  value: Json | undefined,
): string | undefined {
  const tree = parseJsonTree(file, text);
  const splice = (start: number, end: number, inserted: string): string =>
    text.slice(0, start) + inserted + text.slice(end);
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
  const step = /\n([ \t]+)\S/.exec(text)?.[1];
  // Python writes ä as \u00e4, and an edit is not to respell the members around it.
  const isEscaped = /\\u(?!00[0-7])[\da-f]{4}/.test(text) && !/\P{ASCII}/u.test(text);
  const spelt = (json: string): string =>
    isEscaped
      ? json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      : json;
  const write = (json: Json, offset: number): string =>
    spelt(JSON.stringify(json, null, step)).replaceAll("\n", lineEndOf(text) + indentAt(offset));

  const node = findNodeAtLocation(tree, path);
  if (node && value !== undefined)
    return splice(node.offset, node.offset + node.length, write(value, node.offset));
  if (node?.parent?.type === "property") {
    const { parent: member } = node;
    const siblings = member.parent?.children ?? [];
    const at = siblings.indexOf(member);
    const [before, after, end] = [siblings[at - 1], siblings[at + 1], member.offset + member.length];
    return before
      ? splice(before.offset + before.length, end, "")
      : splice(member.offset, after?.offset ?? end, "");
  }
  const [outer, key] = [path.slice(0, -1), path.at(-1)];
  if (value === undefined || key === undefined) return undefined;
  const parent = findNodeAtLocation(tree, outer);
  if (parent === undefined) return setJson(file, text, outer, Object.fromEntries([[key, value]]));
  if (parent.type !== (typeof key === "number" ? "array" : "object")) return undefined;
  const last = parent.children?.at(-1);
  const member =
    (typeof key === "number" ? "" : `${JSON.stringify(key)}: `) + write(value, (last ?? parent).offset);
  if (last === undefined) return splice(parent.offset + 1, parent.offset + 1, member);
  const isSpread = text.slice(parent.offset, last.offset).includes("\n");
  const end = last.offset + last.length;
  return splice(end, end, `,${isSpread ? lineEndOf(text) + indentAt(last.offset) : " "}${member}`);
}
