import type { Item, Page } from "../../benchmark/item.ts";
import { truthOf } from "../../run/board.ts";
import { declaredSize } from "../../run/declared-size.ts";
import { isImage } from "../../run/request.ts";
import { collecting, InputError } from "../../support/problems.ts";
import type { Workspace } from "../workspace.ts";
import { answersTo } from "./answers.ts";
import { optionsOf } from "./options.ts";
import type { ItemPage, ShownPage } from "./page-data.ts";
import { nameOf } from "./scans.ts";
import type { OpenBoard } from "./shelf.ts";

/** Where the browser finds one of an item's pages. */
export type ScanAddress = (page: Page, at: number) => string | Promise<string>;

export async function findItem(open: OpenBoard, id: string): Promise<{ item: Item; isLabelled: boolean }> {
  const { board } = open;
  const items = await open.keep(["items by id"], async () => {
    const listed = (all: Item[], isLabelled: boolean) =>
      all.map((item) => [item.id, { item, isLabelled }] as const);
    return new Map([...listed(board.benchmark.items, false), ...listed(board.items, true)]);
  });
  const found = items.get(id);
  if (found) return found;
  throw new InputError(`There is no item "${id}" in ${board.name}. It may have been renamed or removed.`);
}

/** Without `addressOf`, documents are left out, be they scans or texts. */
export function shownPages(
  workspace: Workspace,
  pages: Page[],
  addressOf?: ScanAddress,
  dpi?: number,
): Promise<ShownPage[]> {
  const show = async (page: Page, at: number): Promise<ShownPage> => {
    const name = nameOf(page);
    if (!addressOf) return { kind: "withheld", name };
    const shown = await collecting([], async (): Promise<ShownPage> => {
      if (!isImage(page)) return { kind: "text", name, text: workspace.media.text(page) };
      const size = declaredSize(page, { dpi });
      return { kind: "image", name, src: await addressOf(page, at), ...size };
    });
    return shown ?? { kind: "unreadable", name };
  };
  return Promise.all(pages.map(show));
}

export async function itemPage(open: OpenBoard, id: string, addressOf?: ScanAddress): Promise<ItemPage> {
  const { board } = open;
  const { item, isLabelled } = await findItem(open, id);
  return {
    id,
    pages: [
      ...(await shownPages(open.workspace, item.pages, addressOf, board.benchmark.config.dpi)),
      ...(item.missing ?? []).map((name): ShownPage => ({ kind: "missing", name })),
    ],
    variables: Object.fromEntries(Object.entries(item.variables ?? {}).filter(([name]) => name !== "id")),
    language: item.groups?.language?.find((code) => /^[a-z]{2}(-\w+)?$/.test(code)),
    options: optionsOf(board, item),
    fields: board.fields,
    truth: truthOf(board, item),
    ...(isLabelled ? await answersTo(open, item) : { answers: [], requests: [] }),
  };
}
