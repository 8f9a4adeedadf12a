import { createHash } from "node:crypto";
import { accessSync, constants, createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import type { Fields } from "../../fields/field.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { digest } from "../../support/digest.ts";
import { realPath } from "../../support/disk.ts";
import { InputError, messageOf } from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";
import type { Workspace } from "../workspace.ts";

const RECORD_FILE = "written.json";

/** What foliobench remembers of an output. Paths are relative to the project, which may be moved. */
export interface OutputRecord {
  benchmark: string;
  fields: Fields;
  out: string;
  /** By file name, the digests of the last two versions: a crash may leave either in place. */
  digests: Record<string, string[]>;
}

export const extractionsFolder = ({ stateFolder }: Workspace): string => join(stateFolder, "extractions");

function recordIn(folder: string): OutputRecord | undefined {
  const file = join(folder, RECORD_FILE);
  return existsSync(file) ? JSON.parse(readText(file)) : undefined;
}

/** Every output that has been written in this project. */
export function outputRecords(workspace: Workspace): OutputRecord[] {
  const folder = extractionsFolder(workspace);
  return existsSync(folder) ? readdirSync(folder).flatMap((name) => recordIn(join(folder, name)) ?? []) : [];
}

async function digestOfFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

/** An output file with those that belong to it. `cards.csv` and `cards.xlsx` share their corrections. */
export class Destination {
  readonly file: string;
  readonly corrections: string;
  /** Where foliobench keeps what it knows of this output. */
  readonly folder: string;
  /** The cells that wait for review. */
  readonly queue: string;
  readonly #root: string;
  readonly #stem: string;

  constructor(workspace: Workspace, out: string) {
    if (!/\.(?:csv|xlsx|jsonl)$/i.test(out))
      throw new InputError("the name must end in .csv, .xlsx or .jsonl, which sets the format.", {
        file: out,
      });
    this.#root = workspace.project.root;
    this.file = join(realPath(dirname(resolve(out))), basename(out));
    this.#stem = this.file.slice(0, -extname(out).length);
    this.corrections = `${this.#stem}.corrections.csv`;
    this.folder = join(extractionsFolder(workspace), digest(relative(this.#root, this.#stem)));
    this.queue = join(this.folder, "queue.jsonl");
  }

  /** The file of a further table. A workbook holds them all. */
  fileOf(table: string): string {
    return /\.xlsx$/i.test(this.file) ? this.file : `${this.#stem}.${table}${extname(this.file)}`;
  }

  /** All that has been written under this name, in any format. */
  get written(): string[] {
    return Object.keys(recordIn(this.folder)?.digests ?? {}).map((name) => join(dirname(this.file), name));
  }

  /** Throws unless `file` can be written, and is absent or just as foliobench left it. Gives its digest. */
  async requireReplaceable(file: string): Promise<string | undefined> {
    let folder = dirname(file);
    while (!existsSync(folder)) folder = dirname(folder);
    if (!statSync(folder).isDirectory())
      throw new InputError("this is a file, not a folder. Give --out another place.", { file: folder });
    try {
      accessSync(folder, constants.W_OK);
    } catch (cause) {
      throw new InputError(`it cannot be written (${messageOf(cause)}). Give --out another place.`, { file });
    }
    if (!existsSync(file)) return undefined;
    if (!statSync(file).isFile()) throw new InputError("it is a folder. Name a file.", { file });
    const known = recordIn(this.folder)?.digests[basename(file)];
    const found = known && (await digestOfFile(file));
    if (found && known.includes(found)) return found;
    const cause = known ? "it has been edited since foliobench wrote it" : "foliobench did not write it";
    throw new InputError(
      `${cause}, so it is not replaced. Rename it, or give --out another name. No answer is asked for twice.`,
      { file },
    );
  }

  /** To be called just before `draft` takes the place of `file`, which may have been edited during a long run. */
  async claim(file: string, draft: string, about: Pick<OutputRecord, "benchmark" | "fields">): Promise<void> {
    const next = await digestOfFile(draft);
    const last = await this.requireReplaceable(file);
    const digests = { ...recordIn(this.folder)?.digests, [basename(file)]: last ? [next, last] : [next] };
    const record: OutputRecord = { ...about, out: relative(this.#root, this.file), digests };
    await replaceFile(join(this.folder, RECORD_FILE), JSON.stringify(record));
  }
}
