import { isImage } from "../../run/request.ts";
import { InputError } from "../../support/problems.ts";
import { decideDrafted, draftedPicture } from "./drafted-questions.ts";
import { LiveShelf } from "./live-shelf.ts";
import type { Pulse, QuestionDecided, QuestionDecision, SavedChange, TruthChange } from "./page-data.ts";
import { pageAt } from "./page-table.ts";
import { decide, pagesOf, takeBack } from "./queues/reviewing.ts";
import { type ScanImage, scanImage } from "./scans.ts";

/** All that the viewer's server can do with a project. It sends no request to a model. */
export interface Viewing {
  page(address: string[]): Promise<unknown>;
  /** By item id and the page's place in the item: never by path. */
  scan(board: string, item: string, page: number, queue: string): Promise<ScanImage>;
  edit(change: TruthChange): Promise<SavedChange>;
  undo(board: string, edit: string, queue?: string): Promise<SavedChange>;
  /** The picture of a drafted question. */
  picture(version: string): Promise<ScanImage>;
  decide(decision: QuestionDecision): Promise<QuestionDecided>;
  pulse(): Promise<Pulse>;
  close(): Promise<void>;
}

export function openViewing(folder: string): Viewing {
  const live = new LiveShelf(folder);
  return {
    page: async (address) => pageAt(await live.current(), address),
    async scan(board, id, at, queue) {
      const open = (await live.current()).board(board);
      const page = (await pagesOf(open, id, queue))[at];
      if (!page || !isImage(page)) throw new InputError(`"${id}" has no such scan.`);
      return scanImage(open.workspace, page, open.board.benchmark.config.dpi);
    },
    edit: (change) => live.change(change.board, (shelf) => decide(shelf.board(change.board), change)),
    undo: (board, edit, queue) => live.change(board, (shelf) => takeBack(shelf.board(board), edit, queue)),
    async picture(version) {
      const { workspace } = await live.current();
      const page = await draftedPicture(workspace, version);
      if (!page) throw new InputError("This question has no picture.");
      return scanImage(workspace, page);
    },
    decide: (decision) => decideDrafted(folder, decision),
    pulse: () => live.pulse(),
    close: () => live.close(),
  };
}
