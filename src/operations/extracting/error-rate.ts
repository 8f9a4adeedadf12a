import { estimateRatio } from "../../analysis/interval.ts";
import type { Ledger } from "../../answers/answer.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import type { ExplainedCell } from "../../scoring/scorer.ts";
import { sum } from "../../support/collections.ts";
import { scorerOf } from "../results/default-scoring.ts";
import { type Figure, figureOf } from "../results/field-results.ts";
import { documentsOf } from "../results/scored-entry.ts";
import { type ExtractedCell, rowsOf } from "./cells.ts";
import { layoutOf } from "./layout.ts";
import { hasReply, type Path, readItem } from "./reading.ts";

/** How the flags did on the benchmark's labelled items. */
export interface FlagPerformance {
  items: number;
  cells: number;
  errors: number;
  /** Of all cells, those flagged. */
  flagged: Figure;
  /** Of the errors, those in flagged cells. */
  caught: Figure;
  /** Of the unflagged cells, those that are wrong. */
  unflaggedErrors: Figure;
}

interface Checked {
  isFlagged: boolean;
  isError: boolean;
}

/** Where a compared cell is in the answer. For a row that the answer lacks, that is its rows field. */
function answerPath({ path, rows }: ExplainedCell): Path {
  const found: Path = [];
  let level = 0;
  for (const step of path) {
    const own = typeof step === "number" ? rows[level++]?.answer : step;
    if (own === undefined) break;
    found.push(own);
  }
  return found;
}

/** A list is one cell, as in the output. Each value of a missed row is one, flagged if the number of rows is. */
function checkedCells(cells: ExtractedCell[], compared: ExplainedCell[]): Checked[] {
  const byPath = new Map(cells.map((cell) => [JSON.stringify(cell.path), cell]));
  const checked = new Map<ExtractedCell | ExplainedCell, Checked>();
  for (const one of compared.filter((cell) => cell.class !== "optional")) {
    const path = answerPath(one);
    while (path.length > 0 && !byPath.has(JSON.stringify(path))) path.pop();
    const cell = byPath.get(JSON.stringify(path));
    const key = cell && !cell.column.rows ? cell : one;
    const isError =
      (one.class !== "right" && one.class !== "rightlyEmpty") || checked.get(key)?.isError === true;
    checked.set(key, { isFlagged: cell !== undefined && cell.flags.length > 0, isError });
  }
  return [...checked.values()];
}

/** Flags the stored answers of a board's `entry` as an extraction would. Null if it has answered no item. */
export function measureFlags(board: Board, entry: Entry, ledger: Ledger): FlagPerformance | null {
  const layout = layoutOf(board.fields);
  const scorer = scorerOf(board);
  const byItem = board.items.map((item) => {
    const reading = board.absent.has(item) ? undefined : readItem(entry, item, ledger);
    if (!reading || !hasReply(reading)) return [];
    const cells = rowsOf(layout, reading, "").flatMap((row) => row.cells);
    return checkedCells(cells, scorer.explain(item, reading.values));
  });
  const items = byItem.filter(({ length }) => length > 0).length;
  if (items === 0) return null;
  const counts = (test: (cell: Checked) => boolean): number[] =>
    byItem.map((cells) => cells.filter(test).length);
  const share = (part: number[], whole: number[]): Figure =>
    figureOf(estimateRatio(part, whole, documentsOf(board)));
  const [all, errors] = [counts(() => true), counts(({ isError }) => isError)];
  return {
    items,
    cells: sum(all),
    errors: sum(errors),
    flagged: share(
      counts(({ isFlagged }) => isFlagged),
      all,
    ),
    caught: share(
      counts(({ isFlagged, isError }) => isFlagged && isError),
      errors,
    ),
    unflaggedErrors: share(
      counts(({ isFlagged, isError }) => !isFlagged && isError),
      counts(({ isFlagged }) => !isFlagged),
    ),
  };
}
