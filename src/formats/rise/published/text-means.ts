import { mean, round } from "./primitives.ts";
import { column, type Metrics, type Scorer } from "./scorer.ts";

export const UNMATCHED: Metrics = { fuzzy: 0, cer: 1 };

export function textMeans(parts: Metrics[], fuzzyPlaces = 3): Metrics {
  if (parts.length === 0) return { ...UNMATCHED };
  return {
    fuzzy: round(mean(column(parts, "fuzzy")), fuzzyPlaces),
    cer: round(mean(column(parts, "cer")), 3),
  };
}

export const rankedByCer: Omit<Scorer, "forItem"> = {
  run: (items) => textMeans(items),
  ranking: { metric: "cer", ascending: true, ofItem: (item) => 1 - (item.cer ?? 1) },
};
