import { setFlagsFromString } from "node:v8";

/** Below this many answers memory is no concern, and changing V8's settings would only slow start-up. */
const MANY_ANSWERS = 50_000;

/**
 * V8 lets its heap grow to four times what is in use, and takes the short-lived objects of a long loop for
 * lasting ones. Over a million answers that is a gigabyte of garbage.
 */
export function keepHeapSmall(answers: number): void {
  if (answers < MANY_ANSWERS) return;
  setFlagsFromString("--no-allocation-site-pretenuring");
  setFlagsFromString("--heap-growing-percent=20");
}

const LARGE_FILE = 20e6;

/** As `keepHeapSmall`, while a large file is read: nearly all of it is kept, so frequent collections find nothing. */
export function expectBytes(bytes: number): void {
  if (bytes >= LARGE_FILE) setFlagsFromString("--heap-growing-percent=100");
}

let isCompilingQuickly = false;

/**
 * Scoring runs much different code for a short while each, and inlining it costs V8 more time than it
 * saves: a quarter of the whole. Only over many answers does it pay.
 */
export async function withQuickCompiling<T>(answers: number, work: () => Promise<T>): Promise<T> {
  if (answers >= MANY_ANSWERS || isCompilingQuickly) return work();
  isCompilingQuickly = true;
  setFlagsFromString("--no-turbo-inlining");
  try {
    return await work();
  } finally {
    isCompilingQuickly = false;
    setFlagsFromString("--turbo-inlining");
  }
}
