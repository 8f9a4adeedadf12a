import { join, posix } from "node:path";
import { readText } from "../../../support/text-file.ts";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import type { KnownBenchmark } from "../known/known-benchmark.ts";
import type { ConvertedBenchmark } from "./converted-benchmark.ts";

// An empty file or folder would be taken for a failed copy, and stop every command.
const NO_TEXT = "(This document is empty.)\n";
const NO_DOCUMENTS =
  "The checkout had no documents for this benchmark. Put them here, and delete this file.\n";

/** A scan and a text of one name are sent together by RISE. Here, that takes page numbers. */
function placesOf(item: string, files: string[]): string[] {
  if (new Set(files.map((file) => posix.parse(file).name)).size === files.length) return files;
  return files.map((file, at) => `${posix.dirname(file)}/${item}_p${at + 1}${posix.extname(file)}`);
}

export function placeDocuments(
  { folder, items, context }: RiseBenchmark,
  { unwrap }: KnownBenchmark,
  target: ConvertedBenchmark,
): void {
  const place = (file: string, path: string): void => {
    const source = join(folder, file);
    const text = file.startsWith("texts/") ? readText(source) : undefined;
    const inner = text === undefined ? undefined : unwrap?.(text);
    if (text?.trim() === "") target.files.set(path, NO_TEXT);
    else if (inner?.trim()) target.files.set(path.replace(/\.json$/, ".txt"), inner);
    else target.copies.set(path, source);
  };
  for (const [item, files] of items) {
    for (const [at, path] of placesOf(item, files).entries()) place(files[at] ?? path, path);
  }
  for (const file of context) place(file, file);
  if (items.size === 0) target.files.set("images/missing.txt", NO_DOCUMENTS);
}
