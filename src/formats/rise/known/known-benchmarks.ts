import { bibliographicData } from "./bibliographic-data.ts";
import { blacklistCards } from "./blacklist-cards.ts";
import { bookAdvertXml } from "./book-advert-xml.ts";
import { businessLetters } from "./business-letters.ts";
import { companyLists } from "./company-lists.ts";
import { frakturAdverts } from "./fraktur-adverts.ts";
import type { KnownBenchmark } from "./known-benchmark.ts";
import { libraryCards } from "./library-cards.ts";
import { medievalManuscripts } from "./medieval-manuscripts.ts";

const testBenchmark: KnownBenchmark = {
  declaration: `fields:
  persons_mentioned: { type: list, of: name }
`,
};

const testBenchmark2: KnownBenchmark = {
  declaration: `fields:
  persons_mentioned: { type: list, of: name }
  places_mentioned: { type: list, of: text }
  # The prompt and the truth call these by different names.
  dates_mentioned: { type: list, of: date, from: important_dates }
`,
};

export const KNOWN_BENCHMARKS = new Map<string, KnownBenchmark>([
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
