import { hash } from "node:crypto";

export const DIGEST_LENGTH = 32;

/** 128 bits of SHA-256 in hex: short enough to store a million times, and safe in a file name. */
export function digest(content: string | Uint8Array): string {
  return hash("sha256", content, "hex").slice(0, DIGEST_LENGTH);
}
