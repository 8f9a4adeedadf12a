import { isDeepStrictEqual } from "node:util";
import { currentTruth } from "../../benchmark/benchmark.ts";
import type { Board } from "../../run/board.ts";
import { groupBy } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import { saveChange } from "../pages/editing.ts";
import { withSuggestions } from "./apply.ts";
import type { Suspect } from "./suspects.ts";

export interface Accepted extends Suspect {
  /** The logged edit, and the file that it changed, relative to the benchmark's folder. */
  edit: string;
  file: string;
}

export interface Chosen {
  board: Board;
  suspect: Suspect;
}

const fieldOf = ({ path }: Suspect): string => String(path[0]);

/** Two suggestions for one cell each rest on its old value, so the second would undo the first. */
function refuseRivals(chosen: Chosen[]): void {
  for (const { board, suspect } of chosen) {
    if (!board.benchmark.items.some(({ id }) => id === suspect.item))
      throw new InputError(
        `"${suspect.item}" has no scan here to check ${suspect.id} against. Add the scan, or edit the truth by hand.`,
      );
  }
  const replacing = chosen.map(({ suspect }) => suspect).filter(({ change }) => change !== "add");
  for (const [first, second] of groupBy(replacing, ({ item, field }) =>
    JSON.stringify([item, field]),
  ).values()) {
    if (first && second)
      throw new InputError(
        `${first.id} and ${second.id} change the same cell. Accept one, and run the audit again.`,
      );
  }
}

/** Writes suggestions into the truth, one logged edit for each top-level value. */
export async function acceptSuspects(chosen: Chosen[]): Promise<Accepted[]> {
  refuseRivals(chosen);
  const accepted: Accepted[] = [];
  for (const group of groupBy(chosen, ({ suspect }) =>
    JSON.stringify([suspect.item, fieldOf(suspect)]),
  ).values()) {
    const { board, suspect } = group[0] as Chosen;
    const { benchmark, fields } = board;
    const [item, field] = [suspect.item, fieldOf(suspect)];
    const suspects = group.map((one) => one.suspect);
    const seen = board.truth.values.get(item)?.[field];
    // Each edit changes the version of every value in its file.
    const truth = await currentTruth(benchmark, fields);
    if (!isDeepStrictEqual(truth.values.get(item)?.[field], seen))
      throw new InputError(`"${field}" of "${item}" has just been changed. Run the audit again.`);
    const { id, file } = await saveChange(board, {
      board: board.name,
      item,
      field,
      value: withSuggestions(seen, suspects),
      version: truth.version(item, field),
      reason: `audit: ${suspects.map((one) => one.id).join(", ")}`,
      origin: "audit",
    });
    accepted.push(...suspects.map((one) => ({ ...one, edit: id, file })));
  }
  return accepted;
}
