import { type Stats, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { SourceFile } from "../benchmark/item.ts";
import { obtain } from "../support/collections.ts";
import { digest } from "../support/digest.ts";
import { InputError } from "../support/problems.ts";
import type { Decoders } from "./decoders/decoders.ts";
import { readCached, writeCached } from "./disk-cache.ts";
import { type Facts, readFacts } from "./read-facts.ts";
import { refusalOf } from "./refusals.ts";

/** The files of some folders, so that a small benchmark does not load the facts of a large collection. */
type Shard = Map<string, { stamp: string; facts: Facts }>;

export interface Inspector {
  /** Throws an InputError that names the file. */
  inspect(path: string): Promise<SourceFile>;
  /** Writes new facts to disk. */
  save(): void;
}

/** A file written within the last tick of its file system's clock could change again and keep its times. */
export function hasSettled({ ctimeMs }: Stats, readAt: number = Date.now()): boolean {
  const tickMs = ctimeMs % 10 === 0 ? 2000 : 20;
  return Math.abs(readAt - ctimeMs) > tickMs;
}

/** Changes whenever the file does. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

export function openInspector(folder: string, decoders: Decoders): Inspector {
  const shardFiles = new Map<string, string>();
  const shards = new Map<string, Shard>();
  const unsaved = new Map<string, Shard>();
  const load = (file: string): Shard => new Map(JSON.parse(readCached(file)?.toString() ?? "[]"));

  async function factsOf(path: string): Promise<Facts> {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new InputError("there is no such file. Check the name and the folder.");
    const stamp = stampOf(stats);
    const file = obtain(shardFiles, dirname(path), () => join(folder, digest(dirname(path)).slice(0, 2)));
    const shard = obtain(shards, file, () => load(file));
    const known = shard.get(path);
    if (known?.stamp === stamp) return known.facts;
    const settled = hasSettled(stats);
    const entry = { stamp, facts: await readFacts(path, stats.size, decoders) };
    if (settled) {
      shard.set(path, entry);
      obtain(unsaved, file, (): Shard => new Map()).set(path, entry);
    }
    return entry.facts;
  }

  return {
    async inspect(given) {
      const path = resolve(given);
      try {
        return { path, ...(await factsOf(path)) };
      } catch (cause) {
        throw refusalOf(cause, path);
      }
    },
    save() {
      // Read again, to keep what other processes have added.
      for (const [file, added] of unsaved)
        writeCached(file, Buffer.from(JSON.stringify([...new Map([...load(file), ...added])])));
      unsaved.clear();
    },
  };
}
