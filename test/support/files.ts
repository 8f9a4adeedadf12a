import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(root, name), isRaw ? content : JSON.stringify(content));
  }
}

/** A new folder holding `files` (path to text, bytes or a value to save as JSON), removed after the tests. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(process.env.FOLIOBENCH_TEST_SCRATCH, "case-")));
  writeFiles(root, files);
  return root;
}
