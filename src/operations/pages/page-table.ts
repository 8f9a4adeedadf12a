import { InputError } from "../../support/problems.ts";
import { combinationsPage } from "./advice.ts";
import { comparePage, fieldsPage, itemsPage } from "./breakdowns.ts";
import { draftedPage } from "./drafted-questions.ts";
import { editingOf } from "./editing.ts";
import { errorsPage } from "./error-tally.ts";
import { itemPage, type ScanAddress, shownPages } from "./item.ts";
import { overviewPage, overviewSoFar } from "./overview.ts";
import type { PageOf, Pages } from "./page-data.ts";
import { queuesPage, subjectOf } from "./queues/reviewing.ts";
import { rankingPage } from "./rankings.ts";
import type { Shelf } from "./shelf.ts";
import { sitePage } from "./site.ts";

type Makers = { [K in keyof Pages]: (shelf: Shelf, ...chosen: Parameters<Pages[K]>) => Promise<PageOf<K>> };

/** The digest lets a browser keep a scan for as long as the file stays the same. */
function served(chosen: Record<string, string>, path = "scan"): ScanAddress {
  return ({ file, index }, at) =>
    `${path}?${new URLSearchParams({ ...chosen, page: `${at}`, digest: `${file.hash}-${index}` })}`;
}

const MAKERS: Makers = {
  site: sitePage,
  overview: (shelf, scoring, tag) =>
    (shelf.revision === undefined ? overviewPage : overviewSoFar)(shelf, scoring, tag),
  ranking: (shelf, board, scoring, group) => rankingPage(shelf.board(board), scoring, group),
  combinations: (shelf, board, scoring) => combinationsPage(shelf.board(board), scoring),
  fields: (shelf, board) => fieldsPage(shelf.board(board)),
  items: (shelf, board, scoring) => itemsPage(shelf.board(board), scoring),
  errors: (shelf, board) => errorsPage(shelf.board(board)),
  compare: (shelf, board, scoring, first, second) => comparePage(shelf.board(board), scoring, first, second),
  queues: (shelf, board) => queuesPage(shelf.board(board)),
  drafted: (shelf, skipped) =>
    draftedPage(shelf.workspace, Number(skipped), (version) => served({ version }, "picture")),
  async item(shelf, board, id) {
    const open = shelf.board(board);
    return { ...(await itemPage(open, id, served({ board, item: id }))), ...editingOf(open.board, id) };
  },
  async queued(shelf, board, queue, id) {
    const open = shelf.board(board);
    const { pages, values, fields = open.board.fields } = await subjectOf(open, queue, id);
    return {
      id,
      pages: await shownPages(
        open.workspace,
        pages,
        served({ board, queue, item: id }),
        open.board.benchmark.config.dpi,
      ),
      fields,
      truth: values,
      ...{ variables: {}, options: [], answers: [], requests: [] },
    };
  },
};

/** The data of the page at an address: its kind, then what selects it. */
export function pageAt(shelf: Shelf, [kind = "", ...chosen]: string[]): Promise<unknown> {
  const make = Object.hasOwn(MAKERS, kind) ? MAKERS[kind as keyof Pages] : undefined;
  if (make?.length !== chosen.length + 1) throw new InputError(`There is no page "${kind}" like this.`);
  return (make as (shelf: Shelf, ...chosen: string[]) => Promise<unknown>)(shelf, ...chosen);
}
