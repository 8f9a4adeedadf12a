import { setTimeout as sleep } from "node:timers/promises";
import { providerOf } from "../ranking/breakdown.ts";
import { overallOf, pooledBenchmarks } from "../ranking/overall-ranking.ts";
import { keptOrMade } from "../results/kept.ts";
import { hasPublishedScoring } from "../results/scoring.ts";
import type { OverviewPage, RankingPage } from "./page-data.ts";
import { rankingPage } from "./rankings.ts";
import type { OpenBoard, Shelf } from "./shelf.ts";

/** How long a reader waits for the whole overview before being shown what there is. */
const PATIENCE_MS = 150;
/** A partial overview is sent again and again, and so holds only the boards that fill a screen. */
const FIRST_SCREEN = 2;

function boardsTagged({ boards }: Shelf, tag: string): OpenBoard[] {
  return boards.filter(({ board }) => !tag || board.benchmark.config.tags.includes(tag));
}

/** As `rank`: under the published rules, only the benchmarks that have such rules count. */
async function overallOn(
  shelf: Shelf,
  chosen: OpenBoard[],
  scoring: string,
): Promise<OverviewPage["overall"]> {
  const counted = chosen.filter(({ board }) => scoring !== "published" || hasPublishedScoring(board));
  const scored = await Promise.all(counted.map((open) => open.scored(scoring)));
  const boards = scored.map(({ board, entries }) => ({ board, series: [...entries.values()] }));
  const overall = overallOf(pooledBenchmarks(shelf.workspace, boards));
  if (!overall) return null;
  const models = new Map(
    boards.flatMap(({ board }) => board.entries.map(({ contender, model }) => [contender?.id, model])),
  );
  const rows = overall.standings.map(({ id, rank, score, low, high, benchmarks }) => ({
    ...{ id, rank, score, low, high, benchmarks },
    provider: providerOf(models.get(id) ?? id),
  }));
  return { benchmarks: overall.benchmarks, rows };
}

async function workOut(shelf: Shelf, scoring: string, tag: string): Promise<OverviewPage> {
  const chosen = boardsTagged(shelf, tag);
  const boards: RankingPage[] = [];
  for (const open of chosen) {
    boards.push(await rankingPage(open, scoring, ""));
    // Lets the server answer meanwhile.
    if (shelf.revision !== undefined) await sleep(5);
  }
  return { boards, overall: await overallOn(shelf, chosen, scoring) };
}

export function overviewPage(shelf: Shelf, scoring: string, tag: string): Promise<OverviewPage> {
  const { workspace, revision } = shelf;
  return shelf.keep(["overview", scoring, tag], async () => {
    const make = async () => ({ revision, page: await workOut(shelf, scoring, tag) });
    if (
      revision === undefined ||
      shelf.boards.length === 0 ||
      shelf.problems.some(({ severity }) => severity === "error")
    )
      return (await make()).page;
    const kept = await keptOrMade(workspace, {}, ["overview", scoring, tag], make, { always: true });
    // A viewer that was behind the store may have kept it.
    return (kept.revision === revision ? kept : await make()).page;
  });
}

/** The whole overview if it is soon there, or else the first boards. */
export function overviewSoFar(shelf: Shelf, scoring: string, tag: string): Promise<OverviewPage> {
  const partial = async (): Promise<OverviewPage> => {
    await sleep(PATIENCE_MS);
    const boards = boardsTagged(shelf, tag).flatMap(
      (open) => open.atHand<RankingPage>(["ranking", scoring, ""]) ?? [],
    );
    return { boards: boards.slice(0, FIRST_SCREEN), overall: null, isPartial: true, scored: boards.length };
  };
  return Promise.race([overviewPage(shelf, scoring, tag), partial()]);
}
