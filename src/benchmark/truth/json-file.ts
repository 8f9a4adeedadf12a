import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Json } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";
import { LINE_BREAK } from "../tables/csv.ts";

const MAX_NESTING = 100;

export type JsonPath = (string | number)[];

/** Gives the line of an offset, for offsets that do not decrease. */
export function lineCounter(text: string, firstLine = 1): (offset: number) => number {
  let [passed, line] = [0, firstLine];
  return (offset) => {
    line += text.slice(passed, offset).match(LINE_BREAK)?.length ?? 0;
    passed = offset;
    return line;
  };
}

function isTooDeep(text: string): boolean {
  let [depth, inString] = [0, false];
  for (let at = 0; at < text.length && depth <= MAX_NESTING; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
  }
  return depth > MAX_NESTING;
}

/** JSON with the place of each value. Comments and trailing commas are allowed. */
export function parseJsonTree(file: string, text: string, firstLine = 1): Node {
  if (isTooDeep(text))
    throw new InputError(`the JSON is nested more than ${MAX_NESTING} levels deep. Flatten it.`, {
      file,
      line: firstLine,
    });
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (tree && !fault) return tree;
  const fence = text.search(/^[ \t]*```/m);
  if (fence !== -1) {
    const message =
      "this line of backticks (a Markdown fence) came along when the JSON was copied. Remove it, and keep only what stands between the fences.";
    throw new InputError(message, { file, line: lineCounter(text, firstLine)(fence) });
  }
  const what = fault
    ? printParseErrorCode(fault.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()
    : "no value";
  const line = lineCounter(text, firstLine)(fault?.offset ?? 0);
  const word = fault && /^(?:NaN|-?Infinity|None)\b/.exec(text.slice(fault.offset, fault.offset + 10))?.[0];
  const remedy = word
    ? `Write null in place of ${word}.`
    : "Check the commas, brackets and straight double quotation marks.";
  throw new InputError(`this is not valid JSON (${what}). ${remedy}`, { file, line });
}

export function membersOf(node: Node): { key: string; value: Node }[] {
  if (node.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [{ key: String(key.value), value }] : [],
  );
}

/** A node's value. A key given twice is refused, since one of its values would be lost. */
export function valueOfNode(node: Node, file: string, text: string, firstLine = 1): Json {
  const inner = (child: Node): Json => valueOfNode(child, file, text, firstLine);
  if (node.type === "array") return (node.children ?? []).map(inner);
  if (node.type === "object") {
    const members = new Map<string, Json>();
    for (const { key, value } of membersOf(node)) {
      if (members.has(key)) {
        const line = lineCounter(text, firstLine)(value.offset);
        throw new InputError(`the key "${key}" is given twice. Remove one of them.`, { file, line });
      }
      members.set(key, inner(value));
    }
    return Object.fromEntries(members);
  }
  // A long catalogue number would lose its last digits.
  const isLong = node.type === "number" && Number.isInteger(node.value) && !Number.isSafeInteger(node.value);
  return isLong ? text.slice(node.offset, node.offset + node.length) : node.value;
}

/** The value of a user's JSON, read as by `parseJsonTree` and `valueOfNode`. */
export function parseJsonValue(file: string, text: string, firstLine = 1): Json {
  return valueOfNode(parseJsonTree(file, text, firstLine), file, text, firstLine);
}
