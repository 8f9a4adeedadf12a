import { randomUUID } from "node:crypto";
import { mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { codeOf, InputError, messageOf } from "../../support/problems.ts";

/** Sees the finished draft before it takes the place of `file`, and may throw to keep `file` as it is. */
export type LastLook = (file: string, draft: string) => void | Promise<void>;

/** Writes beside `file` and then renames, so that it is never half written. Unlike write-file-atomic, it streams. */
export async function replaceFile(
  file: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
  lastLook?: LastLook,
): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const draft = join(dirname(target), `.${randomUUID()}.part`);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, content);
    await lastLook?.(file, draft);
    await rename(draft, target);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined);
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const remedy =
      codeOf(cause) === "EISDIR"
        ? "it is a folder. Name a file."
        : `it cannot be written (${messageOf(cause)}). Close it if it is open, and check the folder and the disk.`;
    throw new InputError(remedy, { file });
  }
}
