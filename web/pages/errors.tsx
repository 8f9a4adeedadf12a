import type { JSX } from "preact";
import { ERROR_KINDS, ErrorBars } from "../charts/error-bars.tsx";
import { Figure } from "../charts/figure.tsx";
import type { BoardProps } from "../data/context.ts";
import { scoreText } from "../data/format.ts";
import { linkTo } from "../data/route.ts";
import type { ErrorsPage, FieldsPage, ItemsPage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Wait } from "../parts/notice.tsx";
import { useShortened } from "../parts/use-shortened.tsx";

const REPLY_KINDS = ["refused", "truncated", "unparseable", "failed"] as const;
const MOST_LISTED = 12;

export function Errors({ board: { name } }: BoardProps): JSX.Element {
  const fields = usePage<"fields">(["fields", name]);
  const items = usePage<"items">(["items", name, "default"]);
  const errors = usePage<"errors">(["errors", name]);
  return (
    <>
      <Wait for={fields}>{({ rows }) => <Kinds board={name} rows={rows} />}</Wait>
      <div class="columns">
        <section class="figure">
          <h2>The hardest items</h2>
          <Wait for={items}>{(data) => <Hardest {...data} />}</Wait>
        </section>
        <section class="figure">
          <h2>The commonest confusions</h2>
          <Wait for={errors}>{(data) => <Confusions {...data} />}</Wait>
        </section>
      </div>
    </>
  );
}

function Kinds({ board, rows }: { board: string; rows: FieldsPage["rows"] }): JSX.Element {
  const [shown, more] = useShortened(
    rows.filter(({ scores }) => scores.some(({ score }) => score !== null)),
    15,
  );
  const totals = REPLY_KINDS.map((kind) => `${rows.reduce((sum, row) => sum + row[kind], 0)} ${kind}`);
  return (
    <Figure
      title="Errors by kind"
      subject={board}
      note={
        <>
          Replies of all contenders: {totals.join(", ")}. {more}
        </>
      }
      chart={(width) => <ErrorBars rows={shown} width={width} />}
      table={() => [
        ["contender", "right", ...ERROR_KINDS, ...REPLY_KINDS],
        ...rows.map((row) => [
          row.id,
          row.cells.right,
          ...ERROR_KINDS.map((kind) => row.cells[kind]),
          ...REPLY_KINDS.map((kind) => row[kind]),
        ]),
      ]}
    />
  );
}

function Hardest({ items }: ItemsPage): JSX.Element {
  const hardest = items.filter(({ mean }) => (mean ?? 1) < 1).sort((a, b) => (a.mean ?? 1) - (b.mean ?? 1));
  if (hardest.length === 0) return <p class="note">No item has a wrong answer.</p>;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Item</th>
          <th scope="col" class="number">
            Mean score
          </th>
        </tr>
      </thead>
      <tbody>
        {hardest.slice(0, MOST_LISTED).map(({ id, mean }) => (
          <tr key={id}>
            <th scope="row">
              <a href={linkTo("item", { item: id, order: "hardest" })} dir="auto">
                {id}
              </a>
            </th>
            <td class="number">{scoreText(mean)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Glyphs({ text }: { text: string }): JSX.Element {
  if (text === "") return <em class="muted">nothing</em>;
  return <bdi class="glyphs">{text.replaceAll(" ", "␣").replaceAll("\n", "↵")}</bdi>;
}

function Confusions({ confusions }: ErrorsPage): JSX.Element {
  if (confusions.length === 0) return <p class="note">No text was misread by a few characters.</p>;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Truth</th>
          <th scope="col">Read as</th>
          <th scope="col" class="number">
            Times
          </th>
        </tr>
      </thead>
      <tbody>
        {confusions.slice(0, MOST_LISTED).map(({ truth, answer, count, item, contender }) => (
          <tr key={JSON.stringify([truth, answer])}>
            <td>
              <Glyphs text={truth} />
            </td>
            <td>
              <Glyphs text={answer} />
            </td>
            <td class="number">
              <a href={linkTo("item", { item, contender })} title="See an example">
                {count.toLocaleString("en")}
              </a>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
