import stringWidth from "string-width";
import type { AlignedSpan } from "../../scoring/align-characters.ts";

interface Block {
  truth: string;
  answer: string;
  marks: string;
}

/** A word, or as much of a long one as is sure to fit on a line. */
const PIECE = /(?:[^\s\p{M}]\p{M}*){1,12}|./gsu;

function piecesOf(text: string): string[] {
  return text.replaceAll("\n", "↵").replace(/\s/g, " ").match(PIECE) ?? [];
}

/** Truth above answer in blocks of `width` columns, with ^ below each difference. Blocks with none are left out. */
export function alignmentLines(spans: AlignedSpan[], width: number): string[] {
  let block: Block = { truth: "", answer: "", marks: "" };
  const blocks = [block];
  for (const span of spans) {
    const [wanted, given] = [piecesOf(span.truth), piecesOf(span.answer)];
    for (let at = 0; at < Math.max(wanted.length, given.length); at++) {
      const [truth = "", answer = ""] = [wanted[at], given[at]];
      const columns = Math.max(stringWidth(truth), stringWidth(answer), 1);
      const padded = (text: string): string => text + "·".repeat(columns - stringWidth(text));
      if (block.marks.length + columns > width) {
        block = { truth: "", answer: "", marks: "" };
        blocks.push(block);
      }
      block.truth += padded(truth);
      block.answer += padded(answer);
      block.marks += (span.kind === "same" ? " " : "^").repeat(columns);
    }
  }
  const differs = (one: Block | undefined): boolean => one?.marks.includes("^") ?? true;
  return blocks.flatMap((one, at) => {
    if (!differs(one)) return differs(blocks[at - 1]) ? ["…"] : [];
    return [`truth   ${one.truth}`, `answer  ${one.answer}`, `        ${one.marks}`].map((line) =>
      line.trimEnd(),
    );
  });
}
