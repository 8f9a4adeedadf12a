import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useChosenItems } from "../data/choose-items.ts";
import { type BoardProps, scoringOf } from "../data/context.ts";
import { changed, linkTo, set } from "../data/route.ts";
import { load } from "../data/source.ts";
import type { ItemPage, ItemsPage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { ShowChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { Answers } from "./answers.tsx";
import { Question } from "./question.tsx";
import { Scan } from "./scan.tsx";
import { TruthList } from "./truth-list.tsx";
import { useKeys } from "./use-keys.ts";

/** Loading the next item waits this long, so as not to compete with the scan that is being drawn. */
const PAINTING_MS = 100;

export function Item(props: BoardProps): JSX.Element {
  const { board, route } = props;
  const chosen = useChosenItems(props);
  const items = chosen.data?.items ?? [];
  const id = route.item || items[0]?.id;
  const page = usePage<"item">(id === undefined ? undefined : ["item", board.name, id]);
  const at = items.findIndex((item) => item.id === id);
  const [previous, next] = [items[at - 1]?.id, items[at + 1]?.id];
  const step = (item: string | undefined) => () => item !== undefined && set({ item, leaf: "" });
  useKeys({ ArrowLeft: step(previous), k: step(previous), ArrowRight: step(next), j: step(next) });
  useEffect(() => {
    // A correction may take the first item off the list, and must not take it off the screen.
    if (!route.item && id !== undefined) set({ item: id });
  }, [route.item, id]);
  useEffect(() => {
    if (next === undefined || page.isStale) return;
    const timer = setTimeout(preload, PAINTING_MS, board.name, next);
    return () => clearTimeout(timer);
  }, [board.name, next, page.isStale]);

  return (
    <>
      <header class="item-title">
        <div>
          <p class="crumbs">
            <a href={linkTo("ranking")} dir="auto">
              {board.title}
            </a>{" "}
            / <a href={changed({ page: "items", item: "", field: "", leaf: "" })}>Items</a>
          </p>
          <h1 dir="auto">{page.data?.id ?? id ?? "Items"}</h1>
        </div>
        <div class="filters">
          <ShowChoice route={route} />
          <button
            type="button"
            disabled={previous === undefined}
            onClick={step(previous)}
            title="Key: ← or k"
          >
            ← Previous
          </button>
          <span class="position" role="status">
            {chosen.data &&
              `${at < 0 ? "Not one" : (at + 1).toLocaleString("en")} of ${items.length.toLocaleString("en")}`}
          </span>
          <button type="button" disabled={next === undefined} onClick={step(next)} title="Key: → or j">
            Next →
          </button>
        </div>
      </header>
      {id === undefined && chosen.data ? (
        <Notice title="No item matches">Choose “All” above.</Notice>
      ) : (
        <Wait for={page}>{(item) => <Desk {...props} item={item} list={chosen.data} />}</Wait>
      )}
    </>
  );
}

async function preload(board: string, item: string): Promise<void> {
  const [first] = (await load<"item">(["item", board, item]).catch(() => undefined))?.pages ?? [];
  if (first?.kind === "image")
    await Object.assign(new Image(), { src: first.src })
      .decode()
      .catch(() => undefined);
}

function Desk(props: BoardProps & { item: ItemPage; list: ItemsPage | undefined }): JSX.Element {
  const { board, route, item, list } = props;
  const row = scoringOf(props) === "published" ? list?.items.find(({ id }) => id === item.id) : undefined;
  const published = row && new Map(list?.contenders.map((id, at) => [id, row.scores[at] ?? null]));
  return (
    <div class="desk">
      <Scan item={item} route={route} />
      <div class="readings">
        <Question item={item} />
        <TruthList key={item.id} board={board.name} item={item} route={route} />
        <Answers item={item} route={route} published={published} />
      </div>
    </div>
  );
}
