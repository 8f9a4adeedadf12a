import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "./problems.ts";
import { readBytes } from "./text-file.ts";

/** Undefined also where a path cannot exist, as below a file, for which `throwIfNoEntry` would still throw. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** With `onFault`, a folder that cannot be read is reported to it and counts as empty. */
export function entriesOf(folder: string, onFault?: (reason: string) => void): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (cause) {
    const reason = `this folder cannot be read (${messageOf(cause)}). Check its permissions and its name.`;
    if (!onFault) throw new InputError(reason, { file: folder });
    onFault(reason);
    return [];
  }
}

/** Whether a file is no longer as it was read. `original` is undefined if there was none. */
export function hasChanged(file: string, original: Buffer | undefined): boolean {
  return original ? !readBytes(file).equals(original) : statOf(file) !== undefined;
}

/** The real path of something that may not exist yet. On Windows even its drive may be missing. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
