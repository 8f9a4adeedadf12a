import { resolve } from "node:path";
import { InputError } from "../support/problems.ts";
import { didYouMean } from "../support/words.ts";
import type { Exported, Exporter, ExportOptions } from "./exporters/exporter.ts";
import { withWorkspace } from "./workspace.ts";

const EXPORTERS = new Map<string, () => Promise<Exporter>>([
  ["csv", () => import("./exporters/csv.ts")],
  ["xlsx", () => import("./exporters/xlsx.ts")],
  ["jsonl", () => import("./exporters/jsonl.ts")],
  ["pages", () => import("./exporters/pages.ts")],
  ["rise", () => import("./exporters/rise.ts")],
  ["stanford", () => import("./exporters/stanford.ts")],
  ["hssbench", () => import("./exporters/hssbench.ts")],
  ["mongodb", () => import("./exporters/mongodb.ts")],
]);

export type { Exported, ExportOptions };

/** Writes stored answers, scores or prepared pages in another format. Sends nothing to a model. */
export async function exportTo(options: ExportOptions): Promise<Exported> {
  const { out } = options;
  const format = options.format.toLowerCase();
  const load = EXPORTERS.get(format);
  if (!load) {
    const known = [...EXPORTERS.keys()];
    throw new InputError(
      `There is no format "${format}".${didYouMean(format, known) || ` Use one of: ${known.join(", ")}.`}`,
    );
  }
  if (!out && format !== "mongodb") throw new InputError("Say where to write, with --out PATH.");
  const exporter = await load();
  return withWorkspace(options, (workspace) =>
    exporter.exportTo(workspace, out ? resolve(out) : "", options),
  );
}
