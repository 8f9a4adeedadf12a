import type { JSX } from "preact";
import { scoreAxis } from "../charts/axes.ts";
import { Figure } from "../charts/figure.tsx";
import { type Point, Scatter } from "../charts/scatter.tsx";
import { type BoardProps, scoringOf } from "../data/context.ts";
import { counted, grouped, interval, percent } from "../data/format.ts";
import { linkTo } from "../data/route.ts";
import type { ItemsPage, PageOf } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Choice, ScoringChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";

export function Compare(props: BoardProps): JSX.Element {
  const items = usePage<"items">(["items", props.board.name, scoringOf(props)]);
  return (
    <Wait for={items}>
      {(data) =>
        data.contenders.length < 2 ? (
          <Notice title="Nothing to compare yet">Run a second contender on this benchmark.</Notice>
        ) : (
          <Pair {...props} {...data} />
        )
      }
    </Wait>
  );
}

function verdictOf(result: PageOf<"compare">, first: string, second: string): string {
  const gap = `${((result.difference ?? 0) * 100).toFixed(1)} points (95% interval ${interval(result)})`;
  const caution = result.fragile ? " A rare total failure could still overturn this." : "";
  const needed = result.documentsNeeded
    ? ` About ${counted(result.documentsNeeded, "document")} would settle it.`
    : "";
  return {
    better: `${first} is better than ${second}. The difference is ${gap}.${caution}`,
    worse: `${first} is worse than ${second}. The difference is ${gap}.${caution}`,
    unclear: `The data cannot tell the two apart. The difference is ${gap}.${needed}`,
    identical: "The two score the same on every item that they share.",
    "one-document": "All shared items come from one document, which is too few to compare on.",
    "no-shared-items": "The two have no item in common.",
  }[result.verdict];
}

function Pair(props: BoardProps & ItemsPage): JSX.Element {
  const { board, route, contenders, items } = props;
  const [first, second] = [route.first || contenders[0] || "", route.second || contenders[1] || ""];
  const comparison = usePage<"compare">(["compare", board.name, scoringOf(props), first, second]);
  const shared = items.flatMap(({ id, scores }) => {
    const [y, x] = [scores[contenders.indexOf(first)], scores[contenders.indexOf(second)]];
    return typeof x === "number" && typeof y === "number" ? [{ id, x, y }] : [];
  });
  const points = [...grouped(shared, ({ x, y }) => `${percent(y)} against ${percent(x)}`)].flatMap(
    ([scores, [one, ...rest]]): Point[] => {
      if (!one) return [];
      const detail = `${one.id}${rest.length > 0 ? ` and ${rest.length} more` : ""}: ${scores}`;
      return [{ label: one.id, detail, x: one.x, y: one.y, isMarked: one.y > one.x }];
    },
  );
  const apart = shared
    .filter(({ x, y }) => x !== y)
    .sort((a, b) => Math.abs(b.x - b.y) - Math.abs(a.x - a.y));
  const { wins, losses, ties } = comparison.data ?? {};
  const tally = comparison.data ? `The first wins ${wins}, loses ${losses} and ties ${ties}. ` : "";
  return (
    <>
      <div class="filters">
        <Choice label="First" route={route} setting="first" options={contenders} fallback={first} />
        <Choice label="Second" route={route} setting="second" options={contenders} fallback={second} />
        {board.hasPublished && <ScoringChoice route={route} />}
      </div>
      <Wait for={comparison}>{(result) => <p class="verdict">{verdictOf(result, first, second)}</p>}</Wait>
      <div class="columns">
        <Figure
          title="Item by item"
          subject={board.name}
          note={`${tally}Above the line, the first is better. Items with the same scores share a point.`}
          chart={(width) => (
            <Scatter
              width={width}
              x={scoreAxis(second)}
              y={scoreAxis(first)}
              points={points}
              guide="diagonal"
            />
          )}
          table={() => [["item", first, second], ...shared.map(({ id, x, y }) => [id, y, x])]}
        />
        <section class="figure">
          <h2>Where they differ most</h2>
          <table>
            <thead>
              <tr>
                {["Item", "First", "Second"].map((heading, at) => (
                  <th key={heading} scope="col" class={at > 0 ? "number" : undefined}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {apart.slice(0, 10).map(({ id, x, y }) => (
                <tr key={id}>
                  <th scope="row">
                    <a href={linkTo("item", { item: id, contender: first, second })} dir="auto">
                      {id}
                    </a>
                  </th>
                  <td class={y > x ? "number score" : "number"}>{percent(y)}</td>
                  <td class={x > y ? "number score" : "number"}>{percent(x)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      </div>
    </>
  );
}
