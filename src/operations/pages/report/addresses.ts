import type { Address, BoardCard, SitePage } from "../page-data.ts";

export function scoringsOf(...boards: BoardCard[]): string[] {
  return boards.some(({ hasPublished }) => hasPublished) ? ["default", "published"] : ["default"];
}

export function overviewAddresses({ boards }: SitePage): Address[] {
  const tags = ["", ...new Set(boards.flatMap((board) => board.tags))];
  return scoringsOf(...boards).flatMap((scoring) => tags.map((tag): Address => ["overview", scoring, tag]));
}

export function rankingAddresses(board: BoardCard): Address[] {
  return scoringsOf(board).flatMap((scoring) =>
    ["", ...board.groups].map((group): Address => ["ranking", board.name, scoring, group]),
  );
}
