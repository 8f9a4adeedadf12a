import { InputError } from "../../support/problems.ts";
import { comparePage, fieldsPage, itemsPage } from "./breakdowns.ts";
import { editingOf } from "./editing.ts";
import { errorsPage } from "./error-tally.ts";
import { itemPage, type ScanAddress } from "./item.ts";
import type { PageOf, Pages } from "./page-data.ts";
import { queuesPage } from "./queues/queues.ts";
import { overviewPage, rankingPage } from "./rankings.ts";
import type { Shelf } from "./shelf.ts";
import { sitePage } from "./site.ts";

type Makers = { [K in keyof Pages]: (shelf: Shelf, ...chosen: Parameters<Pages[K]>) => Promise<PageOf<K>> };

const MAKERS: Makers = {
  site: sitePage,
  overview: overviewPage,
  ranking: (shelf, board, scoring, group) => rankingPage(shelf.board(board), scoring, group),
  fields: (shelf, board) => fieldsPage(shelf.board(board)),
  items: (shelf, board, scoring) => itemsPage(shelf.board(board), scoring),
  errors: (shelf, board) => errorsPage(shelf.board(board)),
  compare: (shelf, board, scoring, first, second) => comparePage(shelf.board(board), scoring, first, second),
  queues: (shelf, board) => queuesPage(shelf.board(board)),
  async item(shelf, board, id) {
    const open = shelf.board(board);
    // The digest lets a browser keep a scan for as long as the file stays the same.
    const addressOf: ScanAddress = (page, { pages }) =>
      `scan?${new URLSearchParams({ board, item: id, page: `${pages.indexOf(page)}`, digest: `${page.file.hash}-${page.index}` })}`;
    return { ...(await itemPage(open, id, addressOf)), ...editingOf(open.board, id) };
  },
};

/** The data of the page at an address: its kind, then what selects it. */
export function pageAt(shelf: Shelf, [kind = "", ...chosen]: string[]): Promise<unknown> {
  const make = Object.hasOwn(MAKERS, kind) ? MAKERS[kind as keyof Pages] : undefined;
  if (make?.length !== chosen.length + 1) throw new InputError(`There is no page "${kind}" like this.`);
  return (make as (shelf: Shelf, ...chosen: string[]) => Promise<unknown>)(shelf, ...chosen);
}
