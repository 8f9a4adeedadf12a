import { createReadStream } from "node:fs";
import { z } from "zod";
import type { AnswerRecord, Provenance } from "../../answers/answer.ts";
import { FAILURE_CAUSES } from "../../answers/reply.ts";
import { MOST_REPEATS } from "../../benchmark/project-file.ts";
import { InputError } from "../../support/problems.ts";

/** Every line begins with it, so that a file is known by its first line and can be cut or joined anywhere. */
const VERSION = 1;
const MOST_LINE_BYTES = 64 * 2 ** 20;
const NEWLINE = 0x0a;

const figure = z.number().min(0).nullable();
const line = z.object({
  foliobench: z.literal(VERSION),
  setup: z.string().min(1),
  input: z.string().min(1),
  generation: z.int().min(1),
  repeat: z.int().min(0).max(MOST_REPEATS),
  at: z.string(),
  id: z.string().min(1),
  kind: z.enum(["answered", "truncated", "refused", "failed"]),
  cause: z.enum(FAILURE_CAUSES).nullable(),
  inputTokens: figure,
  outputTokens: figure,
  costUsd: figure,
  seconds: figure,
  text: z.string(),
  adhoc: z.boolean().default(false),
  provenance: z.object({
    benchmark: z.string(),
    item: z.string(),
    model: z.string(),
    imported: z
      .object({
        source: z.string(),
        benchmark: z.string(),
        testId: z.string(),
        date: z.string(),
        model: z.string(),
      })
      .optional(),
  }),
});

/** An answer as it is exchanged, with its keys in a fixed order. */
export function exchangeForm(record: AnswerRecord): Record<string, unknown> {
  const {
    setup,
    input,
    generation,
    repeat,
    at,
    id,
    kind,
    cause,
    inputTokens,
    outputTokens,
    costUsd,
    seconds,
    text,
    provenance,
  } = record;
  const adhoc = record.adhoc || undefined;
  return {
    foliobench: VERSION,
    setup,
    input,
    generation,
    repeat,
    at,
    id,
    kind,
    cause,
    inputTokens,
    outputTokens,
    costUsd,
    seconds,
    adhoc,
    text,
    provenance,
  };
}

export function lineOf(record: AnswerRecord): string {
  return `${JSON.stringify(exchangeForm(record))}\n`;
}

/** The answer that `value` holds, or why it is none. */
export function answerIn(value: unknown): AnswerRecord | string {
  const { data, error } = line.safeParse(value);
  if (data) {
    // The time orders and identifies answers, so another tool's spelling of it is undone.
    const at = data.provenance.imported ? data.at : (new Date(data.at).toJSON() ?? data.at);
    // The provenance is kept whole, with whatever a later version has added to it.
    return { ...data, at, provenance: (value as { provenance: Provenance }).provenance };
  }
  const [issue] = error.issues;
  const isNewer = Number((value as { foliobench?: unknown } | null)?.foliobench) > VERSION;
  return isNewer
    ? "it was written by a newer foliobench"
    : `its "${issue?.path.join(".")}" is missing or wrong`;
}

export interface Chunk {
  records: AnswerRecord[];
  /** Lines that hold no answer. `line` counts from where reading began. */
  faults: { line: number; reason: string; isTorn: boolean }[];
  /** The offset in bytes up to which the file is read for good. */
  end: number;
}

function read(text: string): AnswerRecord | string {
  try {
    return answerIn(JSON.parse(text));
  } catch {
    return /^(<{7}|={7}|>{7})/.test(text) ? "it is a mark of a git conflict" : "it is not complete JSON";
  }
}

/** Streams a file of answers. A last line without its end may still be being written, so `end` stops before it. */
export async function* readAnswerLines(file: string, start = 0): AsyncGenerator<Chunk> {
  let rest: Buffer = Buffer.alloc(0);
  let [end, lineNumber] = [start, 0];
  const chunkOf = (bytes: Buffer, isTorn: boolean): Chunk => {
    const chunk: Chunk = { records: [], faults: [], end };
    for (const raw of bytes.toString().split(/\r?\n|\r(?!$)/)) {
      lineNumber++;
      const text = raw.trim();
      const found = text === "" ? undefined : read(text);
      if (typeof found === "string") chunk.faults.push({ line: lineNumber, reason: found, isTorn });
      else if (found) chunk.records.push(found);
    }
    return chunk;
  };
  for await (const block of createReadStream(file, { start, highWaterMark: 2 ** 22 })) {
    const bytes = Buffer.concat([rest, block]);
    const cut = bytes.lastIndexOf(NEWLINE) + 1;
    rest = bytes.subarray(cut);
    if (rest.length > MOST_LINE_BYTES) {
      throw new InputError("this line is longer than 64 MB, so it is no answer. Remove it.", {
        file,
        line: lineNumber + 1,
      });
    }
    end += cut;
    if (cut > 0) yield chunkOf(bytes.subarray(0, cut - 1), false);
  }
  if (rest.length > 0) yield chunkOf(rest, true);
}
