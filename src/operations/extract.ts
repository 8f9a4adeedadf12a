import { resolve } from "node:path";
import type { Item } from "../benchmark/item.ts";
import { chooseBenchmarks } from "../benchmark/project.ts";
import { InputError } from "../support/problems.ts";
import { seededRandom, shuffled } from "../support/random.ts";
import { mergeShards } from "./cluster/jobs.ts";
import { chooseEntry, readerOf } from "./extracting/contender.ts";
import { Corrections } from "./extracting/corrections.ts";
import { Destination } from "./extracting/destination.ts";
import type { FlagPerformance } from "./extracting/error-rate.ts";
import { layoutOf } from "./extracting/layout.ts";
import { prepareExtraction } from "./extracting/prepare.ts";
import { tablesOf } from "./extracting/tables.ts";
import { filesOf, type Output, writeOutput } from "./extracting/write.ts";
import { requireWhole } from "./numbers.ts";
import { type Carried, type CarryOptions, carryOut, getReady } from "./running/carry-out.ts";
import { type ProjectOptions, withWorkspace } from "./workspace.ts";

export interface ExtractOptions extends ProjectOptions, Omit<CarryOptions, "adhoc" | "regenerate"> {
  benchmark: string;
  /** The folder of documents. This and `out` are relative to the working directory. */
  documents: string;
  /** Ends in .csv, .xlsx or .jsonl. */
  out: string;
  /** A contender's id, or a model. It may be left out if there is only one contender. */
  model?: string;
  /** Ask each item this many times, and flag what differs. Default: 1, whatever the project's repeats. */
  repeats?: number;
  /** Only the first so many items. */
  limit?: number;
  /** Draw this many items at random, for checking. */
  sample?: number;
  /** Default: 1. */
  seed?: number;
}

export interface Extraction extends Carried {
  benchmark: string;
  contender: string;
  repeats: number;
  /** Whether several readings are compared, by repeats or in a vote or cascade. */
  isCompared: boolean;
  items: number;
  /** Those that cannot be sent. */
  unreadable: number;
  /** Null for a dry run, a shard, and work that has all just gone to Slurm or a batch service. */
  output: Output | null;
  /** Null if the contender has not answered the benchmark's labelled items. */
  measured: FlagPerformance | null;
  sample: { seed: number; items: string[] } | null;
}

function requireCounts({ limit, sample, seed }: ExtractOptions): void {
  requireWhole("The limit", limit);
  requireWhole("The sample", sample);
  requireWhole("The seed", seed, 0);
  if (seed !== undefined && sample === undefined)
    throw new InputError("A seed is for drawing a sample. Add --sample with a number of items.");
}

/** Runs one contender over unlabelled documents, and writes what it read with the cells to review. */
export function extract(options: ExtractOptions): Promise<Extraction> {
  return withWorkspace(options, async (workspace) => {
    requireCounts(options);
    const { limit, seed = 1, dryRun, shard } = options;
    const destination = new Destination(workspace, options.out);
    const [name = ""] = chooseBenchmarks(workspace.project, [options.benchmark]);
    await getReady(workspace, options);
    await mergeShards(workspace);
    const chosen = await chooseEntry(workspace, await workspace.benchmark(name), options.model);
    const reader = readerOf(chosen, options.repeats);
    const except = [destination.file, destination.corrections, ...destination.written];
    const job = { benchmark: name, reader, folder: resolve(options.documents), except, limit };
    const prepared = await prepareExtraction(workspace, job, options);
    const { items, units } = prepared.collection;

    const sample = new Set<Item>(
      options.sample ? shuffled(items, seededRandom(seed)).slice(0, options.sample) : [],
    );
    const layout = layoutOf(chosen.task.fields);
    const isCompared = reader.repeats > 1 || chosen.members !== undefined;
    const tables = tablesOf(layout, {
      hasAgreement: isCompared,
      holdsLists: /\.jsonl$/i.test(destination.file),
      chance: options.sample && sample.size / items.length,
    });
    // Whatever would keep the output from being written is to be found before the money is spent.
    for (const file of filesOf(destination, tables)) await destination.requireReplaceable(file);
    await Corrections.read(destination.corrections);

    const carried = await carryOut(workspace, prepared.work, options);
    const isAllAway =
      (options.slurm || options.batch) && carried.unanswered === units.length && carried.failed === 0;
    const isWritten = !dryRun && !shard && !(isAllAway && units.length > 0);
    return {
      ...carried,
      benchmark: name,
      contender: reader.id,
      repeats: reader.repeats,
      isCompared,
      items: items.length,
      unreadable: items.length - units.length,
      output: isWritten
        ? await writeOutput(workspace, prepared, { destination, layout, tables, sample })
        : null,
      measured: shard ? null : prepared.measure(),
      sample: options.sample
        ? { seed, items: items.filter((item) => sample.has(item)).map(({ id }) => id) }
        : null,
    };
  });
}
