import { isImage } from "../../run/request.ts";
import { InputError } from "../../support/problems.ts";
import { saveChange, undoChange } from "./editing.ts";
import { findItem } from "./item.ts";
import { LiveShelf } from "./live-shelf.ts";
import type { Pulse, SavedChange, TruthChange } from "./page-data.ts";
import { pageAt } from "./page-table.ts";
import { type ScanImage, scanImage } from "./scans.ts";

/** All that the viewer's server can do with a project. It sends no request to a model. */
export interface Viewing {
  page(address: string[]): Promise<unknown>;
  /** By item id and the page's place in the item: never by path. */
  scan(board: string, item: string, page: number): Promise<ScanImage>;
  edit(change: TruthChange): Promise<SavedChange>;
  undo(board: string, edit: string): Promise<SavedChange>;
  pulse(): Promise<Pulse>;
  close(): Promise<void>;
}

export function openViewing(folder: string): Viewing {
  const live = new LiveShelf(folder);
  return {
    page: async (address) => pageAt(await live.current(), address),
    async scan(board, id, at) {
      const open = (await live.current()).board(board);
      const page = (await findItem(open, id)).item.pages[at];
      if (!page || !isImage(page)) throw new InputError(`"${id}" has no such scan.`);
      return scanImage(open, page);
    },
    edit: (change) =>
      live.change(change.board, (shelf) => saveChange(shelf.board(change.board).board, change)),
    undo: (board, edit) => live.change(board, (shelf) => undoChange(shelf.board(board).board, edit)),
    pulse: () => live.pulse(),
    close: () => live.close(),
  };
}
