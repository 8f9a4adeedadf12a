import type { JSX } from "preact";
import { type BoardProps, scoringOf } from "../data/context.ts";
import { money, perThousand } from "../data/format.ts";
import { changed } from "../data/route.ts";
import type { CombinationsPage } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Wait } from "../parts/notice.tsx";
import { ScoreCells, ScoreHeadings } from "./ranking-table.tsx";

/** What `recommend` adds to the ranking. The search takes seconds, and so waits to be asked for. */
export function Combinations(props: BoardProps): JSX.Element {
  const { site, board, route } = props;
  const isAsked = site.mode === "view" && route.show === "combinations";
  const found = usePage<"combinations">(isAsked ? ["combinations", board.name, scoringOf(props)] : undefined);
  if (isAsked)
    return (
      <section class="figure">
        <h2>Votes and cascades</h2>
        <Wait for={found}>{(data) => <Found {...data} />}</Wait>
      </section>
    );
  return (
    <p class="note">
      The recommendation weighs the contenders listed here. Several together may do better:{" "}
      {site.mode === "view" ? (
        <a href={changed({ show: "combinations" })}>look for votes and cascades</a>
      ) : (
        "“foliobench recommend” looks for votes and cascades"
      )}
      .
    </p>
  );
}

function Found({ recommendation, rows }: CombinationsPage): JSX.Element {
  if (rows.length === 0) return <p class="note">No vote or cascade was found among the stored answers.</p>;
  const lines = rows.flatMap(({ line }) => line ?? []);
  return (
    <>
      <p class="verdict">{recommendation}</p>
      <table class="ranking" aria-label="Votes and cascades">
        <thead>
          <tr>
            <th scope="col" class="rank">
              Kind
            </th>
            <th scope="col">Members</th>
            <ScoreHeadings />
            <th scope="col" class="number optional">
              Cost of 1,000
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <td class="rank">{row.kind}</td>
              <th scope="row">
                {row.id} <small>{row.members.join(", ")}</small>
              </th>
              <ScoreCells {...row} />
              <td class="number optional">{money(perThousand(row.costPerItemUsd))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        Each is scored on documents that played no part in choosing its members.
        {lines.length > 0 && " To rank one, add its line to foliobench.yaml:"}
      </p>
      {lines.length > 0 && <pre class="verbatim lines">{["models:", ...lines].join("\n")}</pre>}
    </>
  );
}
