import type { Comparison } from "../../analysis/paired.ts";
import { isBlind } from "../../run/entry.ts";
import { sumCells } from "../../scoring/cell-rates.ts";
import { InputError } from "../../support/problems.ts";
import { type Compared, compareScored } from "../comparing/board-comparison.ts";
import { byField } from "../ranking/breakdown.ts";
import { knownMean } from "../ranking/series.ts";
import { attemptsOf } from "../results/attempts.ts";
import type { RankedContender } from "../results/ranking.ts";
import type { ComparePage, FieldsPage, Gap, ItemRow, ItemsPage } from "./page-data.ts";
import { groupsOn, type ScoredBoard } from "./scored-board.ts";
import type { OpenBoard } from "./shelf.ts";

function answering({ ranking }: ScoredBoard): RankedContender[] {
  return ranking.contenders.filter(({ score, failed }) => score !== null || failed > 0);
}

/** The scores are those of `rank --by field`. */
export async function fieldsPage(open: OpenBoard): Promise<FieldsPage> {
  const scored = await open.scored();
  const { slices } = byField(
    open.board,
    new Map([...scored.entries].map(([id, { fields }]) => [id, fields])),
  );
  const rows = answering(scored).map(({ id, fields, refused, truncated, unparseable, failed }) => {
    const scores = slices.map(({ contenders }) => {
      const { score = null, low = null, high = null } = contenders.find((one) => one.id === id) ?? {};
      return { score, low, high };
    });
    const cells = sumCells(Object.values(fields).map((result) => result.cells));
    return { id, scores, cells, refused, truncated, unparseable, failed };
  });
  return { fields: slices.map(({ name }) => name), rows };
}

/** Nine places keep a large table small, and turn a 1 that lost a rounding error into 1. */
function shortened(score: number | null): number | null {
  return score === null || Number.isNaN(score) ? null : Math.round(score * 1e9) / 1e9;
}

export function itemsPage(open: OpenBoard, scoring: string): Promise<ItemsPage> {
  return open.keep(["items", scoring], async () => {
    const scored = await open.scored(scoring);
    const { board, entries } = scored;
    const contenders = answering(scored);
    const columns = contenders.flatMap(({ id }) => entries.get(id) ?? []);
    const isSeeing = columns.map(({ entry }) => !isBlind(entry));
    const groupsOf = await groupsOn(board);
    const items = board.items.map((item, index): ItemRow => {
      const scores = columns.map((column) => column.scores[index] ?? Number.NaN);
      // As in `rank --by item`, a control without the scans counts only where it is alone.
      const mean = knownMean(scores.filter((_, at) => isSeeing[at])) ?? knownMean(scores);
      const failed = columns.flatMap((column, at) => (column.failed.has(index) ? at : []));
      const groups = groupsOf(item);
      return {
        id: item.id,
        scores: scores.map(shortened),
        mean: shortened(mean),
        ...(failed.length > 0 && { failed }),
        ...(groups.length > 0 && { groups }),
      };
    });
    return { contenders: contenders.map(({ id }) => id), items };
  });
}

/** What `compare` finds. The items on which they differ are left out, as the items page has them. */
export async function comparePage(
  open: OpenBoard,
  scoring: string,
  first: string,
  second: string,
): Promise<ComparePage> {
  const { board, entries } = await open.scored(scoring);
  const ledger = await open.ledger();
  const side = async (id: string): Promise<Compared> => {
    const found = entries.get(id);
    if (!found) throw new InputError(`There is no contender "${id}". Choose another.`);
    const attempts = await open.keep(["attempts", id], async () => attemptsOf(board, found.entry, ledger));
    return { ...found, attempts };
  };
  const result = compareScored(board, await side(first), await side(second));
  const { conclusion, wins, losses, ties, fields } = result;
  const gapOf = (field: string, { difference, low, high, verdict }: Comparison): Gap => ({
    field,
    difference,
    low,
    high,
    verdict,
  });
  return {
    conclusion,
    wins,
    losses,
    ties,
    whole: gapOf("", result),
    fields: fields.map((one) => gapOf(one.field, one)),
  };
}
