import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { rankOverall } from "../../analysis/overall.ts";
import { standardDeviation } from "../../analysis/spread.ts";
import { fold, groupKinds, valuesOfKind } from "../../benchmark/groups.ts";
import type { Board } from "../../run/board.ts";
import { isBlind } from "../../run/entry.ts";
import { groupBy, obtain } from "../../support/collections.ts";
import { documentsOf } from "../results/scored-entry.ts";
import type { PooledBenchmark } from "./overall-ranking.ts";
import { type BoardSeries, hasScores, knownMean, meanByItem, type Series } from "./series.ts";
import type { WrongAnswer, WrongAnswers } from "./wrong-answers.ts";

export interface SliceScore extends Pick<Estimate, "score" | "low" | "high"> {
  id: string;
}

/** One field, item, group, repeat, prompt, provider, benchmark or tag. Its own score is the contenders' mean. */
export interface Slice extends Pick<Estimate, "score" | "low" | "high" | "items"> {
  name: string;
  contenders: SliceScore[];
  /** How many of them the mean is of: a control without the scans is left out. */
  pooled: number;
  /** The mean over the answers whose cost is known. */
  costPerItemUsd: number | null;
  /** By field and by item, under default scoring. */
  wrongAnswers?: WrongAnswer[];
}

export interface Breakdown {
  by: string;
  /** The ranking that is broken down; null for one across benchmarks. */
  board: string | null;
  slices: Slice[];
  /** By repeat: each contender's standard deviation across repeats, on the items that have them all. */
  deviations?: { id: string; deviation: number | null; items: number; itemsChanged: number }[];
}

interface Row {
  id: string;
  scores: Float64Array;
  costs?: Float64Array;
  isBlind?: boolean;
}

function sliceOf(name: string, all: Row[], documents: ArrayLike<number>): Slice {
  const rows = all.filter(hasScores);
  const seeing = rows.filter((row) => !row.isBlind);
  const pooled = seeing.length > 0 ? seeing : rows;
  const mean = meanByItem(
    pooled.map(({ scores }) => scores),
    documents.length,
  );
  const { score, low, high, items } = estimateMean(mean, documents);
  return {
    name,
    score,
    low,
    high,
    items,
    costPerItemUsd: knownMean(pooled.flatMap(({ costs }) => (costs ? [...costs] : []))),
    pooled: pooled.length,
    contenders: rows.map(({ id, scores }) => {
      const { score, low, high } = estimateMean(scores, documents);
      return { id, score, low, high };
    }),
  };
}

const rowOf = ({ entry, scores, costs }: Series): Row => ({
  id: entry.id,
  scores,
  costs,
  isBlind: isBlind(entry),
});
const isScored = ({ score }: Slice): boolean => score !== null;
const byScore = (a: Slice, b: Slice): number => (b.score ?? 0) - (a.score ?? 0);

function itemSlice(name: string, places: number[], series: Series[], documents: Int32Array): Slice {
  const picked = (values: ArrayLike<number>): Float64Array =>
    Float64Array.from(places, (place) => values[place] as number);
  const rows = series.map(({ entry, scores, costs }) => ({
    id: entry.id,
    scores: picked(scores),
    costs: picked(costs),
    isBlind: isBlind(entry),
  }));
  return sliceOf(name, rows, picked(documents));
}

/** `fields` holds each entry's item scores by field. */
export function byField(
  board: Board,
  fields: Map<string, Map<string, Float64Array>>,
  wrong?: WrongAnswers,
): Breakdown {
  const documents = documentsOf(board);
  const blind = new Set(board.entries.filter(isBlind).map(({ id }) => id));
  const slices = Object.keys(board.fields).map((name) => {
    const rows = [...fields].flatMap(([id, own]) => {
      const scores = own.get(name);
      return scores ? [{ id, scores, isBlind: blind.has(id) }] : [];
    });
    return { ...sliceOf(name, rows, documents), wrongAnswers: wrong?.commonest(name) };
  });
  return { by: "field", board: board.name, slices: slices.filter(isScored) };
}

/** Hardest first. */
export function byItem({ board, series }: BoardSeries, wrong?: WrongAnswers): Breakdown {
  const documents = documentsOf(board);
  const slices = board.items.map(({ id }, place) => ({
    ...itemSlice(id, [place], series, documents),
    wrongAnswers: wrong?.commonest(id),
  }));
  return { by: "item", board: board.name, slices: slices.filter(isScored).sort((a, b) => byScore(b, a)) };
}

/** `kind` is a group, a variable or a column of the truth; `group` stands for every kind of group. */
export async function byGroup({ board, series }: BoardSeries, kind: string): Promise<Breakdown[]> {
  const documents = documentsOf(board);
  const breakdowns: Breakdown[] = [];
  for (const by of kind === "group" ? groupKinds(board.benchmark) : [kind]) {
    const valuesOf = await valuesOfKind(board.benchmark, by);
    const groups = new Map<string, { name: string; places: number[] }>();
    board.items.forEach((item, place) => {
      const values = valuesOf(item).filter((value) => value.trim());
      const names = new Map(values.map((value) => [fold(value), value.trim()]));
      for (const [key, name] of names.size > 0 ? names : new Map([["", "(none)"]]))
        obtain(groups, key, () => ({ name, places: [] })).places.push(place);
    });
    const slices = [...groups.values()].map(({ name, places }) => itemSlice(name, places, series, documents));
    slices.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    breakdowns.push({ by, board: board.name, slices: slices.filter(isScored) });
  }
  return breakdowns;
}

export function byRepeat({ board, series }: BoardSeries): Breakdown {
  const documents = documentsOf(board);
  const most = Math.max(0, ...series.map(({ repeats }) => repeats.length));
  const slices = Array.from({ length: most }, (_, repeat) => {
    const rows = series.flatMap(({ entry, repeats }) => {
      const scores = repeats[repeat];
      return scores ? [{ id: entry.id, scores, isBlind: isBlind(entry) }] : [];
    });
    return sliceOf(String(repeat + 1), rows, documents);
  });
  const deviations = series.filter(hasScores).map(({ entry, repeats }) => {
    const runs = repeats.filter((scores) => hasScores({ scores }));
    const shared = board.items
      .map((_, item) => runs.map((scores) => scores[item] as number))
      .filter((scores) => !scores.some(Number.isNaN));
    const means = runs.map(
      (_, run) => knownMean(shared.map((scores) => scores[run] as number)) ?? Number.NaN,
    );
    return {
      id: entry.id,
      deviation: standardDeviation(means),
      items: shared.length,
      itemsChanged: shared.filter((scores) => new Set(scores).size > 1).length,
    };
  });
  return { by: "repeat", board: board.name, slices: slices.filter(isScored), deviations };
}

export const providerOf = (model: string): string => model.split("/")[0] ?? "";

export function byProvider({ board, series }: BoardSeries): Breakdown {
  const documents = documentsOf(board);
  const slices = [...groupBy(series, ({ entry }) => providerOf(entry.model))].map(([name, own]) =>
    sliceOf(name, own.map(rowOf), documents),
  );
  return { by: "provider", board: board.name, slices: slices.filter(isScored).sort(byScore) };
}

/** A contender's several runs with one prompt are averaged. */
export function byPrompt({ board, series }: BoardSeries, identity: (one: Series) => string): Breakdown {
  const documents = documentsOf(board);
  const prompted = series.filter(({ entry }) => !entry.isOcrOnly);
  const slices = [...groupBy(prompted, ({ entry }) => entry.task.variant ?? "default")].map(([name, own]) => {
    const rows = [...groupBy(own, identity)].map(([id, runs]) => ({
      id,
      scores: meanByItem(
        runs.map(({ scores }) => scores),
        documents.length,
      ),
      costs: meanByItem(
        runs.map(({ costs }) => costs),
        documents.length,
      ),
      isBlind: runs.every(({ entry }) => isBlind(entry)),
    }));
    return sliceOf(name, rows, documents);
  });
  return { by: "prompt", board: board.name, slices: slices.filter(isScored) };
}

export function byBenchmark(benchmarks: PooledBenchmark[]): Breakdown {
  return { by: "benchmark", board: null, slices: benchmarks.map(benchmarkSlice).sort(byScore) };
}

function benchmarkSlice({ name, contenders, documents }: PooledBenchmark): Slice {
  const rows = contenders.map(({ id, scores }) => ({ id, scores: Float64Array.from(scores) }));
  const cost = knownMean(contenders.map(({ costUsd }) => costUsd ?? Number.NaN));
  return {
    ...sliceOf(name, rows, documents),
    costPerItemUsd: cost === null ? null : cost / documents.length,
  };
}

/** Each tag's scores are those of an overall ranking of its benchmarks. */
export function byTag(benchmarks: PooledBenchmark[]): Breakdown {
  const shown = benchmarks.filter(({ hidden }) => !hidden);
  const slices = [...new Set(shown.flatMap(({ tags }) => tags))].sort().map((tag): Slice => {
    const own = shown.filter(({ tags }) => tags.includes(tag));
    const everyone = own.map((benchmark) => {
      const rows = benchmark.contenders.map(({ scores }) => Float64Array.from(scores));
      const scores = meanByItem(rows, benchmark.documents.length);
      return { ...benchmark, contenders: [{ id: tag, scores, costUsd: null, secondsPerItem: null }] };
    });
    const [mean] = rankOverall(everyone).standings;
    const contenders = rankOverall(own)
      .standings.filter(({ rank }) => rank !== null)
      .map(({ id, score, low, high }) => ({ id, score, low, high }));
    return {
      name: tag,
      score: mean?.score ?? null,
      low: mean?.low ?? null,
      high: mean?.high ?? null,
      items: own.reduce((total, { documents }) => total + documents.length, 0),
      costPerItemUsd: null,
      contenders,
      pooled: contenders.length,
    };
  });
  return { by: "tag", board: null, slices };
}
