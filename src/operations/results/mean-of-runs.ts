import { sum } from "../../support/collections.ts";
import type { RunScore } from "./scoring.ts";

/** The mean score and metrics. A figure that any of them lacks is left out. */
export function meanOfRuns(runs: { score?: unknown; metrics?: object | null }[]): RunScore | undefined {
  const mean = (figures: unknown[]): number | undefined =>
    figures.every((figure) => typeof figure === "number") ? sum(figures) / figures.length : undefined;
  const [first] = runs;
  if (!first) return undefined;
  const metrics = Object.keys(first.metrics ?? {}).flatMap((name) => {
    const value = mean(runs.map((run) => run.metrics && Reflect.get(run.metrics, name)));
    return value === undefined ? [] : [[name, value] as const];
  });
  return {
    score: mean(runs.map(({ score }) => score)),
    metrics: metrics.length > 0 ? Object.fromEntries(metrics) : undefined,
  };
}
