import { existsSync } from "node:fs";
import { join } from "node:path";
import { obtain } from "../../../support/collections.ts";
import { readJsonFile } from "../json-file.ts";
import { byCodePoint, type Value } from "../python-json.ts";
import { bibliographicData } from "./bibliographic-data.ts";
import { blacklistCards } from "./blacklist-cards.ts";
import { bookAdvertXml } from "./book-advert-xml.ts";
import { businessLetters } from "./business-letters.ts";
import { companyLists } from "./company-lists.ts";
import { frakturAdverts } from "./fraktur-adverts.ts";
import { libraryCards } from "./library-cards.ts";
import { medievalManuscripts } from "./medieval-manuscripts.ts";
import { type Recorded, scoredValue } from "./scored-value.ts";
import type { Metrics, ScoreAnswer, Scorer } from "./scorer.ts";
import { testBenchmark, testBenchmark2 } from "./test-benchmarks.ts";

const SCORERS = new Map<string, Scorer>([
  ["bibliographic_data", bibliographicData],
  ["blacklist_cards", blacklistCards],
  ["book_advert_xml", bookAdvertXml],
  ["business_letters", businessLetters],
  ["company_lists", companyLists],
  ["fraktur_adverts", frakturAdverts],
  ["library_cards", libraryCards],
  ["medieval_manuscripts", medievalManuscripts],
  ["test_benchmark", testBenchmark],
  ["test_benchmark2", testBenchmark2],
]);

export interface PublishedItem {
  item: string;
  /** Null where RISE's scorer stops with an error. */
  metrics: Metrics | null;
  /** In 0..1, higher is better; null where RISE ranks nothing. */
  score: number | null;
}

export interface PublishedRun {
  metrics: Record<string, number | string> | null;
  score: number | null;
}

export interface PublishedScoring {
  /** Undefined for an item without a truth file. */
  scoreItem(item: string, text: string, recorded?: Recorded): PublishedItem | undefined;
  scoreRun(items: PublishedItem[]): PublishedRun;
}

export function hasPublishedScoring(name: string): boolean {
  return SCORERS.has(name);
}

/** Where an imported benchmark keeps RISE's own truths: in rise/ if they had to be reshaped. */
export function originalTruthFolder(benchmarkFolder: string): string {
  const originals = join(benchmarkFolder, "rise");
  return existsSync(originals) ? originals : join(benchmarkFolder, "truth");
}

function normalisedRun(metrics: PublishedRun["metrics"], ranking: Scorer["ranking"]): number | null {
  const value = ranking && metrics?.[ranking.metric];
  if (typeof value !== "number") return null;
  const share = value > 1 ? value / 100 : value;
  return Math.min(1, Math.max(0, ranking?.ascending ? 1 - share : share));
}

/** RISE's scoring of the benchmark `name`, faults included, against the truth files in `truthFolder`. */
export function publishedScoring(name: string, truthFolder: string): PublishedScoring | undefined {
  const scorer = SCORERS.get(name);
  if (!scorer) return undefined;
  const files = new Map<string, Value>();
  const readFile = (file: string): Value => obtain(files, file, () => readJsonFile(join(truthFolder, file)));
  const prepared = new Map<string, ScoreAnswer | null>();
  const prepare = (item: string): ScoreAnswer | null => {
    const file = `${item}.json`;
    if (existsSync(join(truthFolder, file))) return scorer.forItem(readFile(file), { item, readFile });
    return scorer.ranking ? null : scorer.forItem(null, { item, readFile });
  };
  return {
    scoreItem(item, text, recorded) {
      const scoreAnswer = obtain(prepared, item, () => prepare(item));
      if (!scoreAnswer) return undefined;
      const metrics = scoreAnswer(scoredValue(text, recorded));
      return { item, metrics, score: (metrics && scorer.ranking?.ofItem(metrics)) ?? null };
    },
    scoreRun(items) {
      const scored = items
        .toSorted((a, b) => byCodePoint(a.item, b.item))
        .flatMap(({ metrics }) => (metrics ? [metrics] : []));
      const metrics = scored.length > 0 && scored.length === items.length ? scorer.run(scored) : null;
      return { metrics, score: normalisedRun(metrics, scorer.ranking) };
    },
  };
}
