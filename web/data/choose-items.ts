import { useMemo } from "preact/hooks";
import { type BoardProps, scoringOf } from "./context.ts";
import type { ItemRow, ItemsPage } from "./types.ts";
import { type Loaded, usePage } from "./use-page.ts";

/** A board's items as the address filters and orders them: the list that the item page steps through. */
export function useChosenItems(props: BoardProps): Loaded<ItemsPage> {
  const { board } = props;
  const { show, order, search, group, contender } = props.route;
  const all = usePage<"items">(["items", board.name, scoringOf(props)]);
  const errors = usePage<"errors">(show === "disputed" ? ["errors", board.name] : undefined);
  const data = useMemo(() => {
    if (!all.data || (show === "disputed" && !errors.data)) return undefined;
    const column = all.data.contenders.indexOf(contender);
    const disputed = new Set(errors.data?.disputed);
    const scoreOf = (item: ItemRow): number | null =>
      column < 0 ? item.mean : (item.scores[column] ?? null);
    const isShown = (item: ItemRow): boolean => {
      if (show === "wrong") return (scoreOf(item) ?? 1) < 1;
      if (show === "failed") return item.failed?.some((at) => column < 0 || at === column) ?? false;
      return show !== "disputed" || disputed.has(item.id);
    };
    const sought = search.normalize("NFC").toLowerCase();
    const items = all.data.items.filter(
      (item) =>
        isShown(item) && item.id.toLowerCase().includes(sought) && (!group || item.groups?.includes(group)),
    );
    if (order === "hardest") items.sort((a, b) => (scoreOf(a) ?? 2) - (scoreOf(b) ?? 2));
    return { contenders: all.data.contenders, items };
  }, [all.data, errors.data, show, order, search, group, contender]);
  return { ...all, data, error: all.error ?? errors.error };
}
