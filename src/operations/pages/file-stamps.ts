import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { stampOf as stampOfFile } from "../../media/inspector.ts";
import { statOf } from "../../support/disk.ts";
import type { OpenBenchmark } from "./shelf.ts";

/** Beyond this many documents only their folders are watched, which shows additions and removals. */
const MOST_DOCUMENTS = 1000;

/** Changes when any of these files or folders does. */
export function stampOf(paths: string[]): string {
  return paths
    .map(statOf)
    .map((stats) => stats && stampOfFile(stats))
    .join();
}

function filesUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Everything that a benchmark was read from, or that a problem points to. */
export function pathsBehind(folder: string, { boards, problems }: OpenBenchmark): string[] {
  const items = boards[0]?.board.benchmark.items ?? [];
  const documents = new Set(items.flatMap(({ pages }) => pages.map(({ file }) => file.path)));
  const truths = boards.flatMap(({ board }) => board.truth.files);
  return [
    ...new Set([
      folder,
      ...filesUnder(folder).filter((path) => !documents.has(path)),
      ...(documents.size > MOST_DOCUMENTS ? [] : documents),
      ...truths,
      ...[...documents, ...truths].map((path) => dirname(path)),
      ...problems.flatMap(({ file }) => file ?? []),
    ]),
  ];
}
