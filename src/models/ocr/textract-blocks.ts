import type { Json, JsonObject } from "../../support/json.ts";
import { amountOf, objectsOf, textOf } from "../wire.ts";

type Blocks = Map<Json | undefined, JsonObject>;

function children(block: JsonObject, blocks: Blocks): JsonObject[] {
  return objectsOf(block.Relationships)
    .flatMap(({ Type, Ids }) => (Type === "CHILD" && Array.isArray(Ids) ? Ids : []))
    .map((id) => blocks.get(id))
    .filter((child) => child !== undefined);
}

function wording(words: JsonObject[]): string {
  const marks: Record<string, string> = { SELECTED: "[x]", NOT_SELECTED: "[ ]" };
  return words
    .flatMap(({ Text, SelectionStatus }) => textOf(Text) ?? marks[String(SelectionStatus)] ?? [])
    .join(" ");
}

/** The parts of a merged cell keep their own words, so that nothing appears twice. */
function markdownTable(table: JsonObject, blocks: Blocks): string {
  const cells = children(table, blocks);
  const rows: string[][] = [];
  let width = 0;
  for (const cell of cells) {
    const [row = 0, column = 0] = [cell.RowIndex, cell.ColumnIndex].map(amountOf);
    if (Math.min(row, column) < 1 || Math.max(row, column) > cells.length) continue;
    const texts = rows[row - 1] ?? [];
    texts[column - 1] = wording(children(cell, blocks)).replaceAll("|", "\\|");
    rows[row - 1] = texts;
    width = Math.max(width, column);
  }
  const line = (texts: string[] = []): string =>
    `| ${Array.from({ length: width }, (_, column) => texts[column] ?? "").join(" | ")} |`;
  const [head, ...body] = Array.from(rows, (texts) => line(texts));
  return [head, line(Array(width).fill("---")), ...body].join("\n");
}

/** A page's lines in Textract's order, with each table as Markdown where its first word stood. */
export function textOfBlocks(all: JsonObject[]): string {
  const blocks: Blocks = new Map(all.map((block) => [block.Id, block]));
  const unwritten = new Set(all.filter(({ BlockType }) => BlockType === "TABLE"));
  const tableOf = new Map<JsonObject, JsonObject>();
  for (const table of unwritten) {
    for (const word of children(table, blocks).flatMap((cell) => children(cell, blocks)))
      tableOf.set(word, table);
  }
  const lines: string[] = [];
  for (const line of all.filter(({ BlockType }) => BlockType === "LINE")) {
    const words = children(line, blocks);
    const outside = words.filter((word) => !tableOf.has(word));
    if (outside.length === words.length) lines.push(textOf(line.Text) ?? "");
    else if (outside.length > 0) lines.push(wording(outside));
    for (const table of words.map((word) => tableOf.get(word))) {
      if (table && unwritten.delete(table)) lines.push(`\n${markdownTable(table, blocks)}\n`);
    }
  }
  return lines.join("\n").trim();
}
