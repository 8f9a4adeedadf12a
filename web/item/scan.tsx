import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Route, set } from "../data/route.ts";
import type { ItemPage, ShownPage } from "../data/types.ts";
import { Notice } from "../parts/notice.tsx";
import { Scroller } from "../parts/scroller.tsx";
import { Boxes } from "./boxes.tsx";
import { Magnifier } from "./magnifier.tsx";
import { useKeys } from "./use-keys.ts";

const ZOOM_STEP = 1.4;
const MOST_ZOOM = 16;

/** An item's document, with its pages, zoom and rotation. */
export function Scan({
  item,
  route,
}: {
  item: Pick<ItemPage, "pages" | "answers">;
  route: Route;
}): JSX.Element {
  const [zoom, setZoom] = useState(1);
  const [turns, setTurns] = useState(0);
  const [broken, setBroken] = useState("");
  const { pages } = item;
  const at = Math.max(0, Math.min(pages.length, Number.parseInt(route.leaf, 10) || 1) - 1);
  const page = pages[at];
  const zoomBy = (factor: number): void => setZoom((now) => Math.min(MOST_ZOOM, Math.max(1, now * factor)));
  const leaf = (by: number) => () => pages[at + by] && set({ leaf: String(at + by + 1) });
  const isImage = page?.kind === "image" && broken !== page.src;
  const tools = [
    { key: "[", label: "Previous page", sign: "‹", act: leaf(-1), isShown: pages.length > 1 },
    { key: "]", label: "Next page", sign: "›", act: leaf(1), isShown: pages.length > 1 },
    { key: "-", label: "Zoom out", sign: "−", act: () => zoomBy(1 / ZOOM_STEP), isShown: isImage },
    { key: "+", label: "Zoom in", sign: "+", act: () => zoomBy(ZOOM_STEP), isShown: isImage },
    { key: "0", label: "Fit", sign: "Fit", act: () => setZoom(1), isShown: isImage },
    { key: "r", label: "Rotate", sign: "Rotate", act: () => setTurns((turns + 1) % 4), isShown: isImage },
  ].filter(({ isShown }) => isShown);
  useKeys(Object.fromEntries(tools.map(({ key, act }) => [key, act])));
  return (
    <section class={isImage ? "scan" : "scan plain"} aria-label="Document">
      {page && (
        <div class="tools">
          <span>
            {pages.length > 1 && `Page ${at + 1} of ${pages.length} · `}
            <bdi>{page.name}</bdi>
          </span>
          {tools.map(({ key, label, sign, act }) => (
            <button key={key} type="button" aria-label={label} title={`${label} (${key})`} onClick={act}>
              {sign}
            </button>
          ))}
        </div>
      )}
      {isImage ? (
        <Magnifier natural={page} zoom={zoom} turns={turns} onZoom={zoomBy}>
          <img
            key={page.src}
            src={page.src}
            alt={`Scan ${page.name}`}
            draggable={false}
            onError={() => setBroken(page.src)}
          />
          {at === 0 && <Boxes item={item} contender={route.contender} size={page} />}
        </Magnifier>
      ) : (
        <NoImage page={page} />
      )}
    </section>
  );
}

function NoImage({ page }: { page: ShownPage | undefined }): JSX.Element {
  if (page?.kind === "text")
    return (
      <Scroller label="Text of the document" class="pane">
        <pre dir="auto">{page.text}</pre>
      </Scroller>
    );
  if (!page)
    return (
      <Notice title="There is no scan for this item">
        If it has one, put it in the benchmark's documents folder under the item's name.
      </Notice>
    );
  if (page.kind === "missing")
    return (
      <Notice title="This scan is missing">
        Put <bdi>{page.name}</bdi> in the benchmark's documents folder.
      </Notice>
    );
  return page.kind === "withheld" ? (
    <Notice title="This report leaves the scans out">Its author can show them with “foliobench view”.</Notice>
  ) : (
    <Notice title="This scan cannot be shown">
      It may be damaged, or have been moved. Run <code>foliobench check</code> to find out.
    </Notice>
  );
}
