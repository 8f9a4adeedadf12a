import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Page } from "../../../benchmark/item.ts";
import type { Field } from "../../../fields/field.ts";
import { isUnlabelled } from "../../../fields/loose-values.ts";
import { InputError } from "../../../support/problems.ts";
import { nameOfPath } from "../../extracting/cells.ts";
import { type CellName, Corrections } from "../../extracting/corrections.ts";
import { Destination, extractionsFolder, outputRecords } from "../../extracting/destination.ts";
import { declaredAt, type QueuedCell, type QueuedItem, stillWaiting } from "../../extracting/queue.ts";
import type { Flag } from "../../extracting/reading.ts";
import { valuesIn } from "../../extracting/spool.ts";
import { stampOf } from "../file-stamps.ts";
import type { QueueEntry } from "../page-data.ts";
import type { OpenBoard } from "../shelf.ts";
import type { Queue } from "./queue.ts";

const REASONS: Partial<Record<Flag, string>> = {
  "models differ": "The models differ.",
  "repeats differ": "The repeats differ.",
  unconfirmed: "Only one reply could be used.",
  "cut off": "The reply was cut off.",
  repaired: "The reply had to be repaired.",
  unparseable: "The reply could not be understood.",
  refused: "The model refused.",
  invalid: "This is not a value of the field's type.",
  ambiguous: "This can be read in two ways.",
};

interface Extraction {
  out: string;
  destination: Destination;
  whole: Field;
}

interface Waiting extends Extraction {
  queued: QueuedItem;
  cells: QueuedCell[];
}

function extractionsOf({ workspace, board }: OpenBoard): Extraction[] {
  return outputRecords(workspace)
    .filter(({ benchmark }) => benchmark === board.benchmark.name)
    .map(({ out, fields }) => ({
      out,
      destination: new Destination(workspace, resolve(workspace.project.root, out)),
      whole: { type: "object", fields },
    }));
}

function filesOf(open: OpenBoard): string[] {
  const own = extractionsOf(open).flatMap(({ destination }) => [destination.queue, destination.corrections]);
  return [extractionsFolder(open.workspace), ...own];
}

/** A large queue is not parsed again after every correction. */
const parsed = new Map<string, { stamp: string; items: QueuedItem[] }>();

async function queuedIn(file: string): Promise<QueuedItem[]> {
  const stamp = stampOf([file]);
  const known = parsed.get(file);
  if (known?.stamp === stamp) return known.items;
  const items: QueuedItem[] = [];
  if (existsSync(file)) for await (const item of valuesIn<QueuedItem>(file)) items.push(item);
  // The sample is short, and is of use only once all of it is checked.
  items.sort((a, b) => Number(b.isSampled) - Number(a.isSampled));
  parsed.set(file, { stamp, items });
  return items;
}

/** By the name that the viewer shows: the item's id, after its output's name where there are several. */
function waitingIn(open: OpenBoard): Promise<Map<string, Waiting>> {
  return open.keep(["extracted", stampOf(filesOf(open))], async () => {
    const extractions = extractionsOf(open);
    const waiting = new Map<string, Waiting>();
    for (const extraction of extractions) {
      const { out, destination, whole } = extraction;
      const corrections = await Corrections.read(destination.corrections);
      for (const queued of await queuedIn(destination.queue)) {
        const name = extractions.length > 1 ? `${out}: ${queued.item}` : queued.item;
        waiting.set(name, { ...extraction, queued, cells: stillWaiting(queued, corrections, whole) });
      }
    }
    return waiting;
  });
}

async function waitingAs(open: OpenBoard, name: string): Promise<Waiting> {
  return (await waitingIn(open)).get(name) ?? gone(name);
}

function gone(name: string): never {
  throw new InputError(`"${name}" is no longer in this queue. Reload the page.`);
}

function entryOf(item: string, { path, value, flags, alternatives }: QueuedCell): QueueEntry {
  return {
    item,
    field: nameOfPath(path),
    suggested: value,
    alternatives: alternatives.map((one) => ({ value: one.value, from: one.readers.join(", ") })),
    reason: flags.map((flag) => REASONS[flag]).join(" ") || "This document is in the random sample.",
  };
}

async function pagesOf({ workspace }: OpenBoard, { pages }: QueuedItem): Promise<Page[]> {
  const files = await workspace.media.inspect(pages.map(({ path }) => resolve(workspace.project.root, path)));
  return pages.flatMap(({ index, hash }, at) => {
    const file = files[at];
    // Another scan under the same name must not be taken for the one that was read.
    return file && "hash" in file && file.hash === hash ? [{ file, index }] : [];
  });
}

/** The flagged and sampled cells of this benchmark's extractions. A decision goes to the output's corrections. */
export const extracted: Queue = {
  title: "Extracted",
  whenEmpty:
    'Cells that "foliobench extract" flags appear here. Run it again to write your corrections into its output.',
  files: filesOf,
  async entries(open) {
    return [...(await waitingIn(open))].flatMap(([name, { cells }]) =>
      cells.map((cell) => entryOf(name, cell)),
    );
  },
  async subject(open, name) {
    const { queued, cells, whole } = await waitingAs(open, name);
    return {
      pages: await pagesOf(open, queued),
      values: Object.fromEntries(cells.map(({ path, value }) => [nameOfPath(path), value])),
      fields: Object.fromEntries(cells.map(({ path }) => [nameOfPath(path), declaredAt(whole, path)])),
    };
  },
  keeper: {
    async save(open, { item, field }, { value }) {
      if (value === undefined || isUnlabelled(value) || JSON.stringify(value).includes('{"anyOf":'))
        throw new InputError("A table holds one value here. Give that, or skip this cell.");
      const { out, destination, queued, cells } = await waitingAs(open, item);
      const cell = cells.find(({ path }) => nameOfPath(path) === field) ?? gone(item);
      const name: CellName = { item: queued.item, field, mark: cell.mark };
      const corrections = await Corrections.read(destination.corrections);
      if (corrections.of(name)) gone(item);
      await corrections.add(name, value, cell.value);
      const written = (await Corrections.read(destination.corrections)).of(name)?.cell;
      return { id: JSON.stringify([out, name, written]), file: basename(destination.corrections) };
    },
    async undo(open, id) {
      const [out, name, written]: [string, CellName, string] = JSON.parse(id);
      const { destination } = extractionsOf(open).find((one) => one.out === out) ?? gone(out);
      const corrections = await Corrections.read(destination.corrections);
      if (corrections.of(name)?.cell !== written)
        throw new InputError("this correction has been changed since. Edit it here.", {
          file: destination.corrections,
        });
      await corrections.add(name, "?", null);
      return { id, file: basename(destination.corrections) };
    },
  },
};
