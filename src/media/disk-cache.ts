import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DIGEST_LENGTH, digest } from "../support/digest.ts";

/** What `writeCached` wrote, or nothing if the entry is missing or damaged. */
export function readCached(file: string): Buffer | undefined {
  try {
    const entry = readFileSync(file);
    const content = entry.subarray(DIGEST_LENGTH);
    return entry.toString("latin1", 0, DIGEST_LENGTH) === digest(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** Other processes see the whole entry or none. A full or read-only disk only means that the work is done again. */
export function writeCached(file: string, content: Buffer): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(draft, Buffer.concat([Buffer.from(digest(content)), content]));
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {}
}
