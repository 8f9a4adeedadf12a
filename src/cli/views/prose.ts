import type { Json } from "../../support/json.ts";

/** The width that tables and sentences keep to. */
export function screenWidth(): number {
  return process.stdout.columns || 120;
}

/** Each sentence or paragraph on lines of its own, broken between words to fit a terminal. */
export function wrapped(...paragraphs: string[]): string[] {
  // In a file or a pipe a sentence stays whole, so that it can be searched for.
  if (!process.stdout.columns) return paragraphs;
  return paragraphs.flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      const last = lines.at(-1);
      if (last !== undefined && last.length + word.length < screenWidth())
        lines[lines.length - 1] = `${last} ${word}`;
      else lines.push(word);
    }
    return lines;
  });
}

/** Blocks of lines, with an empty line between them. */
export function stacked(blocks: string[][]): string[] {
  return blocks.flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

export function shortened(text: string, most: number): string {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

export function valueText(value: Json, most = 2 * screenWidth()): string {
  if (value === null) return "(nothing)";
  return shortened(typeof value === "string" ? value : JSON.stringify(value), most);
}
