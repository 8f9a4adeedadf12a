import type { JSX } from "preact";
import { groupBy } from "../../src/support/collections.ts";
import { scoreAxis } from "../charts/axes.ts";
import { Figure } from "../charts/figure.tsx";
import { type Point, Scatter } from "../charts/scatter.tsx";
import { type BoardProps, scoringOf } from "../data/context.ts";
import { scoreText } from "../data/format.ts";
import { linkTo } from "../data/route.ts";
import type { ItemsPage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Choice, ScoringChoice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { Gaps } from "./gaps.tsx";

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

function Pair(props: BoardProps & ItemsPage): JSX.Element {
  const { board, route, contenders, items } = props;
  const one = route.first || contenders[0] || "";
  const other = (route.second !== one && route.second) || contenders.find((id) => id !== one) || "";
  // The higher ranked goes first, so that a report holds each pair once.
  const [first, second] = contenders.indexOf(one) < contenders.indexOf(other) ? [one, other] : [other, one];
  const comparison = usePage<"compare">(["compare", board.name, scoringOf(props), first, second]);
  const shared = items.flatMap(({ id, scores }) => {
    const [y, x] = [scores[contenders.indexOf(first)], scores[contenders.indexOf(second)]];
    return typeof x === "number" && typeof y === "number" ? [{ id, x, y }] : [];
  });
  const points = [...groupBy(shared, ({ x, y }) => `${scoreText(y)} against ${scoreText(x)}`)].flatMap(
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
  const tally = comparison.data ? `${first} wins ${wins}, loses ${losses} and ties ${ties}. ` : "";
  return (
    <>
      <div class="filters">
        <Choice label="Compare" route={route} setting="first" options={contenders} fallback={one} />
        <Choice
          label="with"
          route={{ ...route, second: other }}
          setting="second"
          options={contenders.filter((id) => id !== one)}
        />
        {board.hasPublished && <ScoringChoice route={route} />}
      </div>
      <Wait for={comparison}>{(result) => <p class="verdict">{result.conclusion}</p>}</Wait>
      <div class="columns">
        <Figure
          title="Item by item"
          subject={board.name}
          note={`${tally}Above the line, it is the better. Items with the same scores share a point.`}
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
                <th scope="col">Item</th>
                {[first, second].map((id) => (
                  <th key={id} scope="col" class="number named">
                    <bdi>{id.replace(/^.*\//, "")}</bdi>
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
                  <td class={y > x ? "number score" : "number"}>{scoreText(y)}</td>
                  <td class={x > y ? "number score" : "number"}>{scoreText(x)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      </div>
      {comparison.data && <Gaps {...comparison.data} first={first} />}
    </>
  );
}
