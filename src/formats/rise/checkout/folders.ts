import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../../../support/disk.ts";
import { byCodePoint } from "../python-json.ts";

function entriesIn(folder: string, kind: "isFile" | "isDirectory"): string[] {
  if (!isFolder(folder)) return [];
  // Links are left out: one in a downloaded checkout could lead to any file on this computer.
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry[kind]() && !/^\.|^__pycache__$|^Thumbs\.db$/.test(entry.name))
    .map((entry) => entry.name)
    .sort(byCodePoint);
}

export function filesIn(folder: string): string[] {
  return entriesIn(folder, "isFile");
}

export function foldersIn(folder: string): string[] {
  return entriesIn(folder, "isDirectory");
}

/** The files of a benchmark's subfolder, as paths from the benchmark with `/`. */
export function filesUnder(benchmarkFolder: string, subfolder: string): string[] {
  if (!foldersIn(benchmarkFolder).includes(subfolder)) return [];
  return filesIn(join(benchmarkFolder, subfolder)).map((name) => `${subfolder}/${name}`);
}
