import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The real path of something that may not exist yet. On Windows even its drive may be missing. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
