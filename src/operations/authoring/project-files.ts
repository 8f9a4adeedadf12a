import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Document, isMap, isSeq, parseDocument, visit } from "yaml";
import { findProjectRoot, PROJECT_FILE } from "../../benchmark/project.ts";
import { InputError, messageOf } from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";
import { plainName } from "../init/headings.ts";

/** The project around `start`. If there is none, one is started there. */
export function ensureProject(start: string): string {
  const found = findProjectRoot(start);
  if (found) return found;
  writeNew(join(start, ".gitignore"), ".env\n.foliobench/\n");
  mkdirSync(join(start, "benchmarks"), { recursive: true });
  return realpathSync(start);
}

/** A name must do as a folder on every system, and as one word of a command. */
export function requireBenchmarkName(name: string): void {
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}(?<!\.)$/u.test(name)) return;
  throw new InputError(
    `"${name}" cannot name a benchmark. Use letters, digits, - and _, as in ${plainName(name) || "letters"}.`,
  );
}

function create(file: string, write: () => void): boolean {
  if (existsSync(file)) return false;
  try {
    mkdirSync(dirname(file), { recursive: true });
    write();
    return true;
  } catch (cause) {
    throw new InputError(`it cannot be written (${messageOf(cause)}). Check the folder and the disk.`, {
      file,
    });
  }
}

/** Writes a file unless one is there, and says whether it did: what the user has is never overwritten. */
export function writeNew(file: string, content: string | Uint8Array): boolean {
  return create(file, () => writeFileSync(file, content, { flag: "wx" }));
}

/** As `writeNew`. The copy can be edited even if the original is read-only. */
export function copyNew(from: string, file: string): boolean {
  return create(file, () => {
    copyFileSync(from, file, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    chmodSync(file, 0o644);
  });
}

export interface ProjectAdditions {
  models?: unknown[];
  endpoints?: Record<string, unknown>;
  prices?: Record<string, unknown>;
  tests?: Record<string, unknown>;
}

/** Adds to foliobench.yaml what it lacks, keeping the user's entries and comments. */
export async function extendProjectFile(root: string, additions: ProjectAdditions): Promise<void> {
  const file = join(root, PROJECT_FILE);
  const document: Document = existsSync(file) ? parseDocument(readText(file)) : new Document({});
  let isChanged = false;
  const oneLine = (value: unknown): unknown => {
    const node = document.createNode(value, { aliasDuplicateObjects: false });
    visit(node, { Map: (_, map) => void Object.assign(map, { flow: true }) });
    return node;
  };
  for (const [section, entries] of Object.entries(additions)) {
    if (Object.keys(entries ?? {}).length === 0) continue;
    const present = document.get(section);
    if (!isMap(present) && !isSeq(present))
      document.set(section, document.createNode(Array.isArray(entries) ? [] : {}));
    const listed = new Set(isSeq(present) ? present.toJSON().map((entry) => JSON.stringify(entry)) : []);
    for (const [key, value] of Object.entries(entries)) {
      if (Array.isArray(entries) ? listed.has(JSON.stringify(value)) : document.hasIn([section, key]))
        continue;
      document.addIn(
        [section],
        Array.isArray(entries) ? oneLine(value) : document.createPair(key, oneLine(value)),
      );
      isChanged = true;
    }
  }
  if (!isChanged) return;
  const { default: writeFile } = await import("write-file-atomic");
  await writeFile(file, document.toString({ lineWidth: 0 }));
}
