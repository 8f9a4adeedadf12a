import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { entriesOf } from "../support/disk.ts";
import { InputError, type Place } from "../support/problems.ts";
import { BENCHMARK_FILE } from "./project.ts";
import type { Guard } from "./trust.ts";

const MOST_LEVELS = 64;
/** What operating systems, Office and people leave in a folder of documents. */
const CLUTTER =
  /^(\.|~\$|__MACOSX$|@eaDir$|Icon\r$|(thumbs\.db|desktop\.ini)$|(readme|licen[cs]e)(\.(md|txt))?$)/i;
/** The documents may lie in the project's or the benchmark's own folder. */
const OWN_FILES = /^(?:(?:foliobench|benchmark)\.yaml|corrections\.csv|truth-edits\.jsonl|node_modules)$/;

export interface ListedFile {
  path: string;
  /** NFC, relative to the folder listed, with `/` between folders. */
  name: string;
}

/** For a listing that goes on where it would be refused. */
export interface Leniency {
  /** A link that cannot be followed. It is listed. */
  onBadLink(path: string): void;
  /** A subfolder that cannot be read. */
  onBadFolder(name: string, reason: string): void;
}

/** The files at or below `start`, with links followed as far as `guard` allows. */
export function listFiles(start: string, guard: Guard, declaredAt: Place, leniency?: Leniency): ListedFile[] {
  if (!existsSync(start)) {
    throw new InputError(
      `there is no folder or file ${start}. Correct the path, or put it there.`,
      declaredAt,
    );
  }
  guard.admit(start, declaredAt);
  if (!statSync(start).isDirectory()) return [{ path: start, name: basename(start).normalize("NFC") }];

  const files: ListedFile[] = [];
  const walk = (folder: string, prefix: string, above: string[]): void => {
    const entries = entriesOf(
      folder,
      leniency && prefix ? (reason) => leniency.onBadFolder(prefix, reason) : undefined,
    );
    if (entries.length === 0) return;
    const real = realpathSync(folder);
    if (above.includes(real)) return;
    if (above.length === MOST_LEVELS) {
      throw new InputError(`folders are nested more than ${MOST_LEVELS} deep. Move the files up.`, {
        file: start,
      });
    }
    for (const entry of entries) {
      if (CLUTTER.test(entry.name) || OWN_FILES.test(entry.name)) continue;
      const path = join(folder, entry.name);
      if (entry.name === "benchmarks" && entry.isDirectory() && holdsBenchmarks(path)) continue;
      const name = prefix + entry.name.normalize("NFC");
      try {
        if (entry.isSymbolicLink()) admitLink(path, guard);
      } catch (cause) {
        if (!leniency) throw cause;
        leniency.onBadLink(path);
        files.push({ path, name });
        continue;
      }
      const kind = entry.isSymbolicLink() ? statSync(path) : entry;
      if (kind.isDirectory()) walk(path, `${name}/`, [...above, real]);
      else if (kind.isFile()) files.push({ path, name });
    }
  };
  walk(start, "", []);
  return files;
}

function admitLink(path: string, guard: Guard): void {
  if (!existsSync(path)) throw new InputError("this link leads nowhere. Mend or remove it.", { file: path });
  guard.admit(path, { file: path });
}

function holdsBenchmarks(folder: string): boolean {
  return entriesOf(folder, () => {}).some(({ name }) => existsSync(join(folder, name, BENCHMARK_FILE)));
}
