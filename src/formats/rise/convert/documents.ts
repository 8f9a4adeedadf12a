import { join, posix } from "node:path";
import { readText } from "../../../support/text-file.ts";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import type { KnownBenchmark } from "../known/known-benchmark.ts";
import type { ConvertedBenchmark } from "./converted-benchmark.ts";

// An empty file or folder would be taken for a failed copy, and stop every command.
const NO_TEXT = "(This document is empty.)\n";
const NO_DOCUMENTS =
  "The checkout had no documents for this benchmark. Put them here, and delete this file.\n";

/** RISE allows gaps in page numbers, and a scan and a text of one name. Such an item's files are numbered anew. */
function placesOf(item: string, listed: string[]): [file: string, path: string][] {
  const pageOf = (file: string): number => Number(/_p(\d+)$/.exec(posix.parse(file).name)?.[1] ?? 0);
  const files = listed.toSorted((a, b) => pageOf(a) - pageOf(b));
  const isRegular = files.every((file, at) => pageOf(file) === pageOf(files[0] ?? file) + at);
  return files.map((file, at) => [
    file,
    isRegular ? file : `${posix.dirname(file)}/${item}_p${at + 1}${posix.extname(file)}`,
  ]);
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
    for (const [file, path] of placesOf(item, files)) place(file, path);
  }
  for (const file of context) place(file, file);
  if (items.size === 0) target.files.set("images/missing.txt", NO_DOCUMENTS);
}
