import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { type Benchmark, loadBenchmark } from "../../benchmark/benchmark.ts";
import { benchmarkFile } from "../../benchmark/benchmark-file.ts";
import { listFiles } from "../../benchmark/list-files.ts";
import { BENCHMARK_FILE } from "../../benchmark/project.ts";
import { createGuard, isWithin } from "../../benchmark/trust.ts";
import type { TruthSource } from "../../benchmark/truth/declaration.ts";
import { type Gathered, gather } from "../../benchmark/truth/gather.ts";
import { formatOf } from "../../benchmark/truth/read-source.ts";
import type { Media } from "../../media/media.ts";
import { isFolder } from "../../support/disk.ts";
import { error, InputError, throwOnErrors } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import type { InitOptions } from "./options.ts";
import { entriesIn } from "./records.ts";

/** Where the new benchmark and the user's files are. All absolute, with links resolved. */
export interface Site {
  root: string;
  name: string;
  folder: string;
  documents: string;
  truth: string | undefined;
}

export interface Survey {
  benchmark: Benchmark;
  sources: TruthSource[];
  gathered?: Gathered;
}

/** Above this, nobody wants a whole volume in one request. */
const MOST_PAGES_AS_ONE = 20;
const MOST_SHEETS_TRIED = 10;

/** Relative for files in or beside the project, which move with it. */
export function pathFrom({ root, folder }: Pick<Site, "root" | "folder">, path: string): string {
  const isNear = isWithin(resolve(root, ".."), path);
  return (isNear ? relative(folder, path) || "." : path).replaceAll(sep, "/");
}

function sourcesOf(site: Site, { sheet, column, skipUnmatched }: InitOptions): TruthSource[] {
  const { truth, documents, root } = site;
  if (truth === undefined) return [];
  // Nothing in a truth folder is taken for a document, so truth that lies beside its scans is named file by file.
  const paths =
    isFolder(truth) && isWithin(truth, documents)
      ? listFiles(
          truth,
          createGuard(root, () => {}),
          {},
        ).flatMap(({ path }) => (formatOf(path) ? [path] : []))
      : [truth];
  const unmatched = skipUnmatched ? "skip" : undefined;
  return paths.map((path) => ({ path: pathFrom(site, path), sheet, column, unmatched }));
}

function documentsAs(site: Site, media: Media, settings: object): Promise<Benchmark> {
  const declared = { documents: pathFrom(site, site.documents), fields: { text: "text" }, ...settings };
  const { data: config, error: fault } = benchmarkFile.safeParse(declared);
  if (!config)
    throw new InputError(fault.issues.map(({ path, message }) => error(`${path.join(".")}: ${message}`)));
  const file = join(site.folder, BENCHMARK_FILE);
  // What is read here is only surveyed. Approvals are given for the user's arguments alone.
  const guard = createGuard(site.root, () => {});
  const placeOf = (key?: PropertyKey): { file: string } => ({
    file: key === "documents" ? site.documents : file,
  });
  return loadBenchmark({ ...site, config, guard, placeOf }, (paths) => media.inspect(paths));
}

function gatherWith({ folder, items }: Benchmark, sources: TruthSource[]): Promise<Gathered> {
  // An xml field lets every kind of text be read, and a nameless one matches no column.
  return gather({ folder, sources, items, fields: { " ": { type: "xml" } }, declaredAt: {} });
}

/** One row that names a document's first page stands for all of it; rows for other pages are about pages. */
function isByPage(gathered: Gathered): boolean {
  return entriesIn(gathered).some(
    ({ matches: [match], content }) =>
      match?.page !== undefined && (match.page > 0 || content.kind === "text"),
  );
}

function refuseUnmatched(site: Site, { benchmark, gathered }: Required<Survey>): never {
  throwOnErrors(
    gathered.loading.problems.filter(({ message }) => !message.startsWith("no document")).slice(0, 5),
  );
  const names = listed(
    benchmark.items.flatMap((item) => item.names.slice(0, 1)),
    3,
  );
  throw new InputError(
    `nothing here names one of the documents (${names}). Give a table a column "file" with their names, or name each truth file after its document.`,
    { file: site.truth },
  );
}

/** Reads the documents, in the unit that the truth speaks of. */
export async function survey(site: Site, media: Media, options: InitOptions): Promise<Survey> {
  const sources = sourcesOf(site, options);
  const as = (item: InitOptions["item"]): Promise<Benchmark> =>
    documentsAs(site, media, { item, pages: options.pages, truth: sources });
  const benchmark = await as(options.item);
  if (benchmark.items.length === 0) throw new InputError(benchmark.problems);
  if (site.truth === undefined) {
    if (existsSync(join(site.folder, "truth.csv")))
      throw new InputError("this file is there already. Name it with --truth, or choose another name.", {
        file: join(site.folder, "truth.csv"),
      });
    const isLong = !options.item && benchmark.items.some(({ pages }) => pages.length > MOST_PAGES_AS_ONE);
    return { benchmark: isLong ? await as("page") : benchmark, sources };
  }

  const tried = async (one: Benchmark, from = sources): Promise<Required<Survey>> => ({
    benchmark: one,
    sources: from,
    gathered: await gatherWith(one, from),
  });
  const matches = ({ gathered }: Required<Survey>): number => entriesIn(gathered).length;
  let best = await tried(benchmark);
  // A workbook may open with a sheet of instructions.
  const sheets = !options.sheet && /\.xls[xm]$/i.test(site.truth) ? MOST_SHEETS_TRIED : 0;
  for (let sheet = 1; sheet <= sheets && matches(best) === 0; sheet++) {
    const other = await tried(
      benchmark,
      sources.map((source) => ({ ...source, sheet })),
    );
    if (matches(other) > 0) best = other;
  }
  if (!options.item && isByPage(best.gathered)) best = await tried(await as("page"), best.sources);
  else if (
    !options.item &&
    matches(best) < benchmark.items.length &&
    benchmark.items.some(({ groups }) => groups)
  ) {
    const byFolder = await tried(await as("folder"), best.sources);
    if (matches(byFolder) > matches(best)) best = byFolder;
  }
  return matches(best) > 0 ? best : refuseUnmatched(site, best);
}
