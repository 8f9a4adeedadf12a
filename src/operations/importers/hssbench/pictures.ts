import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { isFolder } from "../../../support/disk.ts";
import { InputError, messageOf, type Problem, warning } from "../../../support/problems.ts";
import { decodeText } from "../../../support/text-file.ts";
import { listed } from "../../../support/words.ts";
import { copyNew } from "../../authoring/project-files.ts";

const LARGEST_PICTURE = 200e6;

export interface Gathered {
  added: number;
  missing: string[];
  warnings: Problem[];
}

/** A search, unlike a listing of documents: what is hidden or cannot be read is passed over. */
function filesBelow(path: string, levels: number): string[] {
  try {
    if (!isFolder(path)) return [path];
    const names = levels < 0 ? [] : readdirSync(path).filter((name) => !name.startsWith("."));
    return names.sort().flatMap((name) => filesBelow(join(path, name), levels - 1));
  } catch {
    return [];
  }
}

/** Copies the pictures called `names` into `folder`, from wherever they lie in `source` or its zip files. */
export async function gatherPictures(
  names: string[],
  source: string,
  folder: string,
  levels = 8,
): Promise<Gathered> {
  if (!existsSync(source))
    throw new InputError("there is no such folder or file. Check the path.", { file: source });
  const wanted = new Set(names.filter((name) => !existsSync(join(folder, name))));
  const lacking = wanted.size;
  const warnings: Problem[] = [];
  const files = lacking > 0 ? filesBelow(source, levels) : [];
  for (const path of files) {
    const name = basename(path).normalize("NFC");
    if (wanted.delete(name)) copyNew(path, join(folder, name));
  }
  for (const path of files.filter((name) => /\.zip$/i.test(name))) {
    if (wanted.size === 0) break;
    const refused = await unpack(path, wanted, folder).catch((cause) => {
      const message = `it cannot be unpacked (${messageOf(cause)}). Check that it is complete and that the disk has room, then import again.`;
      warnings.push(warning(message, { file: path }));
      return [];
    });
    if (refused.length > 0)
      warnings.push(
        warning(`refused names that lead out of the folder: ${listed(refused)}.`, { file: path }),
      );
  }
  return { added: lacking - wanted.size, missing: [...wanted], warnings };
}

/** Streams the wanted entries to disk and strikes them off. Gives the names that it refused. */
async function unpack(file: string, wanted: Set<string>, folder: string): Promise<string[]> {
  const open = promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open);
  // Names are decoded here: many programs write UTF-8 without saying so.
  const zip = await open(file, { lazyEntries: true, decodeStrings: false, autoClose: false });
  const read = promisify<yauzl.Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
  const refused: string[] = [];

  async function take(entry: yauzl.Entry): Promise<void> {
    const path = decodeText(Buffer.from(entry.fileName)).replaceAll("\\", "/");
    const name = path.slice(path.lastIndexOf("/") + 1).normalize("NFC");
    if (yauzl.validateFileName(path) !== null) refused.push(path);
    else if (wanted.has(name)) {
      if (entry.uncompressedSize > LARGEST_PICTURE)
        throw new Error(`${name} is larger than ${LARGEST_PICTURE / 1e6} MB`);
      mkdirSync(folder, { recursive: true });
      const partial = join(folder, ".unpacking");
      try {
        await pipeline(await read(entry), createWriteStream(partial));
        renameSync(partial, join(folder, name));
        wanted.delete(name);
      } finally {
        rmSync(partial, { force: true });
      }
    }
  }

  await new Promise((resolve, reject) => {
    zip.on("entry", (entry) => take(entry).then(() => zip.readEntry(), reject));
    zip.on("end", resolve).on("error", reject).readEntry();
  }).finally(() => zip.close());
  return refused;
}
