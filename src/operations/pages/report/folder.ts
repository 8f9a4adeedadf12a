import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { obtain } from "../../../support/collections.ts";
import { isFolder } from "../../../support/disk.ts";
import { InputError } from "../../../support/problems.ts";
import { itemsPage } from "../breakdowns.ts";
import { ErrorTally } from "../error-tally.ts";
import { itemPage, type ScanAddress } from "../item.ts";
import type { Address, BoardCard, SitePage } from "../page-data.ts";
import { pageAt } from "../page-table.ts";
import { scanImage } from "../scans.ts";
import type { OpenBoard, Shelf } from "../shelf.ts";
import { bundled, contentPolicy, linkedShell } from "../shell.ts";
import { overviewAddresses, rankingAddresses, scoringsOf } from "./addresses.ts";
import { providing } from "./provide.ts";

/** Marks a folder as a report, whose own files may be replaced. */
const MARK = "foliobench-report.js";
const DRAFT = ".foliobench-draft";
/** Each of this many leaders is compared with the others; the first, with every contender. */
const LEADERS_COMPARED = 8;
/** Small items share a file, so that a large benchmark does not make thousands. */
const ANSWERS_PER_FILE = 100;

type Provided = [string[], unknown];
/** The file that holds each page, by its address as JSON. */
type Listing = Record<string, string>;

class ReportFiles {
  readonly #folder: string;
  readonly #scans = new Map<string, Promise<string>>();
  #count = 0;
  /** Whether any document, scan or text, is in the report. */
  hasDocuments = false;

  constructor(folder: string) {
    this.#folder = folder;
    for (const name of ["data", "scans"]) mkdirSync(join(folder, name), { recursive: true });
  }

  write(name: string, content: string | Buffer): string {
    writeFileSync(join(this.#folder, name), content);
    return name;
  }

  add(listing: Listing, pages: Provided[]): void {
    if (pages.length === 0) return;
    const file = this.write(`data/${++this.#count}.js`, providing(pages));
    for (const [address] of pages) listing[JSON.stringify(address)] = file;
  }

  scansOf(open: OpenBoard): ScanAddress {
    return (page) => {
      const name = `${page.file.hash}-${page.index}`;
      return obtain(this.#scans, name, async () => {
        const { mediaType, bytes } = await scanImage(open.workspace, page, open.board.benchmark.config.dpi);
        return this.write(`scans/${name}.${mediaType.slice("image/".length)}`, bytes);
      });
    };
  }
}

async function writeItems(
  files: ReportFiles,
  listing: Listing,
  open: OpenBoard,
  withScans: boolean,
): Promise<void> {
  const { name, items } = open.board;
  const itemListing: Listing = {};
  const tally = new ErrorTally();
  const addressOf = withScans ? files.scansOf(open) : undefined;
  const step = Math.ceil(ANSWERS_PER_FILE / Math.max(1, open.board.entries.length));
  for (let from = 0; from < items.length; from += step) {
    const pages = await Promise.all(
      items.slice(from, from + step).map(({ id }) => itemPage(open, id, addressOf)),
    );
    for (const page of pages) {
      tally.add(page.id, page.answers);
      files.hasDocuments ||= page.pages.some(({ kind }) => kind === "image" || kind === "text");
    }
    files.add(
      itemListing,
      pages.map((page) => [["item", name, page.id], page]),
    );
  }
  files.add(listing, [[["files", "item", name], itemListing]]);
  files.add(listing, [[["errors", name], tally.page()]]);
}

async function comparisonAddresses(open: OpenBoard, scoring: string): Promise<Address[]> {
  const { contenders } = await itemsPage(open, scoring);
  return contenders.flatMap((first, a) =>
    contenders
      .filter((_, b) => a < b && (a === 0 || b < LEADERS_COMPARED))
      .map((second): Address => ["compare", open.board.name, scoring, first, second]),
  );
}

function boardAddresses(card: BoardCard): Address[] {
  const tables = scoringsOf(card).map((scoring): Address => ["items", card.name, scoring]);
  return [["fields", card.name], ...rankingAddresses(card), ...tables];
}

async function writePages(
  files: ReportFiles,
  shelf: Shelf,
  site: SitePage,
  withScans: boolean,
): Promise<void> {
  const listing: Listing = {};
  const writeTogether = async (list: Listing, addresses: Address[]): Promise<void> => {
    const pages: Provided[] = [];
    for (const address of addresses) pages.push([address, await pageAt(shelf, address)]);
    files.add(list, pages);
  };
  for (const address of [...overviewAddresses(site), ...site.boards.flatMap(boardAddresses)])
    await writeTogether(listing, [address]);
  for (const card of site.boards) {
    const [open, comparisons] = [shelf.board(card.name), {}];
    for (const scoring of scoringsOf(card))
      await writeTogether(comparisons, await comparisonAddresses(open, scoring));
    files.add(listing, [[["files", "compare", card.name], comparisons]]);
    await writeItems(files, listing, open, withScans);
  }
  const written = site.written && { ...site.written, hasScans: files.hasDocuments };
  files.write(
    MARK,
    providing([
      [["site"], { ...site, written }],
      [["files"], listing],
    ]),
  );
  // Not every browser takes a neighbouring file for 'self'.
  const own = "'self' file:";
  const policy = contentPolicy({ "script-src": own, "style-src": own, "img-src": `${own} data:` });
  files.write("index.html", linkedShell(policy, [MARK, "app.js"]));
  for (const name of ["app.js", "app.css"] as const) files.write(name, bundled(name));
}

/** Writes all pages, and says whether scans are among them. An earlier report stays until this one is whole. */
export async function writeFolder(
  folder: string,
  shelf: Shelf,
  site: SitePage,
  withScans: boolean,
): Promise<boolean> {
  const isFree = (): boolean => isFolder(folder) && readdirSync(folder).every((name) => name.startsWith("."));
  if (existsSync(folder) && !existsSync(join(folder, MARK)) && !isFree())
    throw new InputError("this is in use, and holds no earlier report. Name a new or empty folder.", {
      file: folder,
    });
  const draft = join(folder, DRAFT);
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
  remove(draft);
  try {
    const files = new ReportFiles(draft);
    await writePages(files, shelf, site, withScans);
    for (const name of new Set([MARK, ...readdirSync(draft)])) {
      remove(join(folder, name));
      renameSync(join(draft, name), join(folder, name));
    }
    return files.hasDocuments;
  } finally {
    remove(draft);
  }
}
