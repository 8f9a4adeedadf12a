import type { Comparison } from "../../analysis/paired.ts";
import { sumCells } from "../../scoring/cell-rates.ts";
import { sum } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import { type Compared, compareScored } from "../comparing/board-comparison.ts";
import { attemptsOf } from "../results/attempts.ts";
import type { ComparePage, FieldsPage, Gap, ItemRow, ItemsPage } from "./page-data.ts";
import { groupsOn } from "./scored-board.ts";
import type { OpenBoard } from "./shelf.ts";

export async function fieldsPage(open: OpenBoard): Promise<FieldsPage> {
  const contenders = (await open.scored()).ranking.contenders.filter(
    ({ score, failed }) => score !== null || failed > 0,
  );
  const fields = Object.keys(open.board.fields).filter((name) =>
    contenders.some((contender) => Object.hasOwn(contender.fields, name)),
  );
  const rows = contenders.map(({ id, fields: results, refused, truncated, unparseable, failed }) => {
    const byName = new Map(Object.entries(results));
    const scores = fields.map((name) => {
      const { value = null, low = null, high = null } = byName.get(name)?.score ?? {};
      return { score: value, low, high };
    });
    const cells = sumCells([...byName.values()].map((result) => result.cells));
    return { id, scores, cells, refused, truncated, unparseable, failed };
  });
  return { fields, rows };
}

/** Five places keep a large table small. A score short of 1 stays short of it, and so counts as wrong. */
function shortened(score: number): number | null {
  if (Number.isNaN(score)) return null;
  return score > 1 - 1e-9 ? 1 : Math.min(0.99999, Math.round(score * 1e5) / 1e5);
}

export function itemsPage(open: OpenBoard, scoring: string): Promise<ItemsPage> {
  return open.keep(["items", scoring], async () => {
    const { board, ranking, entries } = await open.scored(scoring);
    const contenders = ranking.contenders.filter(({ score, failed }) => score !== null || failed > 0);
    const columns = contenders.flatMap(({ id }) => entries.get(id) ?? []);
    const groupsOf = await groupsOn(board);
    const items = board.items.map((item, index): ItemRow => {
      const scores = columns.map((column) => column.scores[index] ?? Number.NaN);
      const known = scores.filter((score) => !Number.isNaN(score));
      const failed = columns.flatMap((column, at) => (column.failed.has(index) ? at : []));
      const groups = groupsOf(item);
      return {
        id: item.id,
        scores: scores.map(shortened),
        mean: shortened(sum(known) / known.length),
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
