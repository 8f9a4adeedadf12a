import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { AnswerRecord } from "../../answers/answer.ts";
import { lineOf, readAnswerLines } from "../../formats/jsonl/answer-lines.ts";
import { InputError, messageOf } from "../../support/problems.ts";
import type { Excerpt } from "./shards.ts";

/** Adds what earlier starts of a worker have written, as when Slurm requeues it. */
export async function readEarlier(
  files: { file: string; offset?: number }[],
  excerpt: Excerpt,
): Promise<void> {
  for (const { file, offset } of files) {
    for await (const { records } of readAnswerLines(file, offset))
      for (const record of records) excerpt.add(bare(record));
  }
}

function bare({ provenance: _, ...answer }: AnswerRecord): Omit<AnswerRecord, "provenance"> {
  return answer;
}

export const answersPrefix = (shard: number): string => `answers-${shard}-`;

/** Every start writes a new file, so that nothing is ever appended to a torn line. */
export function appenderIn(folder: string, shard: number, excerpt: Excerpt): (record: AnswerRecord) => void {
  const file = join(folder, `${answersPrefix(shard)}${randomUUID().slice(0, 8)}.jsonl`);
  const append = (text: string): void => {
    try {
      appendFileSync(file, text);
    } catch (cause) {
      throw new InputError(
        `answers cannot be written (${messageOf(cause)}). Free some space and run again; those already written are safe.`,
        { file },
      );
    }
  };
  mkdirSync(folder, { recursive: true });
  append("");
  return (record) => {
    append(lineOf(record));
    excerpt.add(bare(record));
  };
}
