import { type BenchmarkResults, type Overall, rankOverall } from "../../analysis/overall.ts";
import type { Entry } from "../../run/entry.ts";
import { groupBy } from "../../support/collections.ts";
import { documentsOf } from "../results/scored-entry.ts";
import type { Workspace } from "../workspace.ts";
import { haveSameFields } from "./one-board.ts";
import { type BoardSeries, hasScores, knownMean, meanByItem } from "./series.ts";

export interface PooledBenchmark extends BenchmarkResults {
  tags: string[];
  hidden: boolean;
}

/** Who an entry is from one benchmark to the next. A test belongs to one benchmark, so it goes by its model. */
export function identityOf({ project }: Workspace, { contender, model }: Entry): string {
  return contender && !Object.hasOwn(project.config.tests, contender.id) ? contender.id : model;
}

/**
 * One result for each benchmark and contender. Its several tests or prompts are averaged item by item,
 * since taking the best would reward trying often. Prompts that ask for other fields are left out.
 */
export function pooledBenchmarks(workspace: Workspace, boards: BoardSeries[]): PooledBenchmark[] {
  const answered = boards.filter(({ series }) => series.some(hasScores));
  return [...groupBy(answered, ({ board }) => board.benchmark)].map(([{ name, config }, own]) => {
    const { board: main } = own[0] as BoardSeries;
    const alike = own.filter(({ board }) => haveSameFields(board, main));
    const items = [
      ...new Map(alike.flatMap(({ board }) => board.items.map((item) => [item.id, item] as const))).values(),
    ];
    const rows = alike.flatMap(({ board, series }) => {
      const places = new Map(board.items.map(({ id }, index) => [id, index]));
      const aligned = (values: Float64Array): Float64Array =>
        Float64Array.from(items, ({ id }) => values[places.get(id) ?? -1] ?? Number.NaN);
      return series.filter(hasScores).map(({ entry, scores, costs, seconds }) => ({
        id: identityOf(workspace, entry),
        scores: aligned(scores),
        costs: aligned(costs),
        seconds: aligned(seconds),
      }));
    });
    const contenders = [...groupBy(rows, ({ id }) => id)].map(([id, runs]) => {
      const pooled = (figure: "scores" | "costs" | "seconds"): Float64Array =>
        meanByItem(
          runs.map((run) => run[figure]),
          items.length,
        );
      const cost = knownMean(pooled("costs"));
      return {
        id,
        scores: pooled("scores"),
        costUsd: cost === null ? null : cost * items.length,
        secondsPerItem: knownMean(pooled("seconds")),
      };
    });
    const documents = documentsOf({ ...main, items });
    return { name, tags: config.tags ?? [], hidden: config.hidden === true, documents, contenders };
  });
}

/** Null unless two benchmarks or more can be compared. */
export function overallOf(benchmarks: PooledBenchmark[]): Overall | null {
  const overall = rankOverall(benchmarks.filter(({ hidden }) => !hidden));
  return overall.benchmarks.length > 1 ? overall : null;
}
