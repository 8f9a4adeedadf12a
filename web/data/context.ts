import type { Route } from "./route.ts";
import type { BoardCard, SitePage } from "./types.ts";

export interface SiteProps {
  site: SitePage;
  route: Route;
}

export interface BoardProps extends SiteProps {
  board: BoardCard;
}

/** The scoring that was asked for, where the board has it. */
export function scoringOf({ route, board }: BoardProps): string {
  return route.scoring === "published" && board.hasPublished ? "published" : "default";
}
