import { fold, groupKinds, valuesOfKind } from "../../benchmark/groups.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Board } from "../../run/board.ts";
import { obtain } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import { type Series, seriesOf } from "../ranking/series.ts";
import { type Candidate, listedCandidate } from "../recommending/candidate.ts";
import { type BoardRanking, rankBoard } from "../results/ranking.ts";
import { hasPublishedScoring } from "../results/scoring.ts";
import type { Workspace } from "../workspace.ts";

export interface EntryScores extends Candidate, Series {
  /** The places of the items that got no reply. */
  failed: Set<number>;
  date: string | undefined;
}

export interface ScoredBoard {
  board: Board;
  ranking: BoardRanking;
  entries: Map<string, EntryScores>;
}

/** Gives the groups that an item is in, each as `KIND=VALUE`. */
export async function groupsOn({ benchmark }: Board): Promise<(item: Item) => string[]> {
  const kinds = await Promise.all(
    groupKinds(benchmark).map(async (kind) => ({ kind, of: await valuesOfKind(benchmark, kind) })),
  );
  const spellings = new Map<string, string>();
  const named = (kind: string, value: string): string | string[] =>
    fold(value) ? obtain(spellings, `${kind}=${fold(value)}`, () => `${kind}=${value.trim()}`) : [];
  return (item) => kinds.flatMap(({ kind, of }) => of(item).flatMap((value) => named(kind, value)));
}

export async function scoreBoard(
  workspace: Workspace,
  whole: Board,
  rules: string,
  group: string,
): Promise<ScoredBoard> {
  if (rules !== "default" && rules !== "published") throw new InputError(`There is no scoring "${rules}".`);
  const groupsOf = group ? await groupsOn(whole) : undefined;
  const board = groupsOf
    ? { ...whole, items: whole.items.filter((item) => groupsOf(item).includes(group)) }
    : whole;
  const entries = new Map<string, EntryScores>();
  const scoring = hasPublishedScoring(board) ? rules : "default";
  const ranking = await rankBoard(workspace, board, { scoring }, (scored) => {
    const { entry, attempts } = scored;
    const failed = new Set<number>();
    let latest = "";
    for (const { index, outcome } of attempts) {
      if (outcome.state === "failed") failed.add(index);
      for (const { at } of outcome.spent) if (at > latest) latest = at;
    }
    entries.set(entry.id, {
      ...listedCandidate(board, scored),
      ...seriesOf(board, scored),
      failed,
      date: (entry.imported?.date ?? latest).slice(0, 10) || undefined,
    });
  });
  return { board, ranking, entries };
}
