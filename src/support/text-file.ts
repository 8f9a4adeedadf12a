import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { codeOf, InputError, messageOf } from "./problems.ts";

/** Text as editors and spreadsheets save it: UTF-8, UTF-16 with its mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

export function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (cause) {
    const reason =
      codeOf(cause) === "ENOENT" ? "there is no such file" : `it cannot be read (${messageOf(cause)})`;
    throw new InputError(`${reason}. Check the name and the folder.`, { file });
  }
}

export function readText(file: string): string {
  return decodeText(readBytes(file));
}
