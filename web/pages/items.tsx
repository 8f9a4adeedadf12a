import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count } from "../../src/support/words.ts";
import { Figure } from "../charts/figure.tsx";
import { type Grid, gridTable, HeatChart, HeatMap, MOST_DRAWN } from "../charts/heat-map.tsx";
import { useChosenItems } from "../data/choose-items.ts";
import type { BoardProps } from "../data/context.ts";
import { changed, set } from "../data/route.ts";
import type { ItemsPage } from "../data/types.ts";
import { Choice, GroupChoice, ScoringChoice, ShowChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { useShortened } from "../parts/use-shortened.tsx";

const MEAN = "Mean of all";
const ORDERS: [string, string][] = [
  ["", "By name"],
  ["hardest", "Hardest first"],
];

export function Items(props: BoardProps): JSX.Element {
  const { board, route } = props;
  const chosen = useChosenItems(props);
  const contenders = chosen.data?.contenders ?? [];
  return (
    <>
      <div class="filters">
        <ShowChoice route={route} />
        <Choice label="Contender" route={route} setting="contender" options={[["", "All"], ...contenders]} />
        <GroupChoice route={route} groups={board.groups} />
        <Choice label="Order" route={route} setting="order" options={ORDERS} />
        {board.hasPublished && <ScoringChoice route={route} />}
        <label class="choice">
          <span>Name</span>
          <input
            type="search"
            value={route.search}
            onInput={(event) => set({ search: event.currentTarget.value })}
          />
        </label>
      </div>
      <Wait for={chosen}>{(data) => <ItemMap {...props} {...data} />}</Wait>
    </>
  );
}

function ItemMap({ board, route, contenders, items }: BoardProps & ItemsPage): JSX.Element {
  const [shown, more] = useShortened(contenders, 20);
  const grid = useMemo((): Grid => {
    const columns = [...new Set([route.contender, ...shown])].filter((id) => contenders.includes(id));
    const places = columns.map((id) => contenders.indexOf(id));
    return {
      corner: "Item",
      columns: [MEAN, ...columns],
      rows: items.map(({ id, mean, scores }) => ({
        id,
        scores: [mean, ...places.map((at) => scores[at] ?? null)],
      })),
    };
  }, [items, contenders, shown.length, route.contender]);
  if (items.length === 0) return <Notice title="No item matches">Widen the filters above.</Notice>;
  const cut =
    items.length > MOST_DRAWN ? ` A saved picture has the first ${MOST_DRAWN} items, the CSV all.` : "";
  return (
    <Figure
      title={count(items.length, "item")}
      subject={board.name}
      note={`Scores from 0 to 1; the stronger the shade, the worse. Choose a cell to see the answer beside its scan.${cut}`}
      chart={() => <HeatChart {...grid} />}
      table={() => gridTable(grid)}
    >
      <HeatMap
        {...grid}
        linkOf={(item, column) =>
          changed({ page: "item", item, contender: column && column !== MEAN ? column : route.contender })
        }
      />
      {more && <p class="note">Contenders: {more}</p>}
    </Figure>
  );
}
